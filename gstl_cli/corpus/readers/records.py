"""Rows of a table or of JSON lines, as documents."""

import html
import logging
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from gstl_cli.corpus.document import Document
from gstl_cli.corpus.readers.html import html_paragraphs
from gstl_cli.corpus.readers.plain import cut_text
from gstl_cli.corpus.settings import ReadSettings
from gstl_cli.runtime.errors import InputError

log = logging.getLogger(__name__)

SAMPLE_ROWS = 200
NO_GROUP = "(none)"
# A field is obviously the text when it has this many times the words of any other.
_DOMINANCE = 3
# Tags and entities that prose, formulas and addresses do not spell by chance.
_TAG = re.compile(r"<(?i:br ?/?|p|/(?:p|div|span|a|b|i|em|strong|li|td|h[1-6]))>")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[\da-fA-F]{1,6});")


@dataclass(frozen=True, slots=True)
class Record:
    """One row, and the line on which it starts."""

    line: int
    fields: Mapping[str, str]
    spans_lines: bool = False


def plain_name(name: str) -> str:
    """A field's name without the case and spacing that people type differently."""
    return " ".join(name.casefold().split())


def read_records(
    records: Iterator[Record], source: str, settings: ReadSettings, *, pretokenized: bool
) -> Iterator[Document]:
    """A document for each row that has text."""
    sample = list(islice(records, SAMPLE_ROWS))
    if not sample:
        return
    names = list(dict.fromkeys(name for record in sample for name in record.fields))
    if settings.text_field is None:
        field = _obvious_field(sample, names, source)
    else:
        field = _find_field(settings.text_field, names, source, "--text-field")
    grouping = settings.group_by and _find_field(settings.group_by, names, source, "--group-by")
    lacking = 0
    for record in chain(sample, records):
        lacking += field not in record.fields
        text = record.fields.get(field, "")
        line, spans_lines = record.line, record.spans_lines
        if not pretokenized and "<" in text and _TAG.search(text):
            paragraphs = html_paragraphs([text.replace("\n\n", "<p>")], source, line)
            text, spans_lines = "\n\n".join(paragraph for _, paragraph in paragraphs), False
        elif not pretokenized and "&" in text:
            text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        if not text or text.isspace():
            continue
        group = (record.fields.get(grouping, "").strip() or NO_GROUP) if grouping else None
        for number, piece in enumerate(cut_text(text, source, pretokenized=pretokenized)):
            yield Document(source, piece, line, spans_lines, number > 0, group)
            line += piece.count("\n") if spans_lines else 0
    if lacking:
        log.warning(f"{source}: skipped {lacking:,} of the rows, which have no field '{field}'.")


def _find_field(wanted: str, names: Sequence[str], source: str, option: str) -> str:
    alike = [name for name in names if plain_name(name) == plain_name(wanted)]
    if not alike:
        raise InputError(f"{source}: no field '{wanted}'. Give {option} one of: {_list(names)}.")
    return wanted if wanted in alike else alike[0]


def _obvious_field(sample: Sequence[Record], names: Sequence[str], source: str) -> str:
    """The field called `text`, or else the one that holds nearly all the words."""
    for name in names:
        if plain_name(name) == "text":
            return name
    words: Counter[str] = Counter()
    for record in sample:
        for name, value in record.fields.items():
            words[name] += value.count(" ")
    (best, most), (_, second), *_ = [*words.most_common(2), ("", 0), ("", 0)]
    if len(names) == 1 or most > _DOMINANCE * second:
        return best
    raise InputError(
        f"{source}: it is not clear which field holds the text. "
        f"Give --text-field one of: {_list([name for name, _ in words.most_common()])}."
    )


def _list(names: Sequence[str]) -> str:
    return ", ".join(name[:40] for name in names[:20]) + ", …" * (len(names) > 20)
