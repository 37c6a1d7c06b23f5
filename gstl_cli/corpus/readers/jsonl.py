"""JSON records: one to a line, or in one array."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from gstl_cli.corpus import limits
from gstl_cli.corpus.readers.records import Record
from gstl_cli.corpus.streams import split_lines
from gstl_cli.runtime.errors import InputError

# Numbers stay as they were written, since they serve only as the names of groups.
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")


def jsonl_records(blocks: Iterable[str], source: str) -> Iterator[Record]:
    """A record for each line."""
    for line, text in enumerate(split_lines(blocks, source), 1):
        yield from _records(text, source, line)


def json_records(blocks: Iterable[str], source: str) -> Iterator[Record]:
    """A record for each item of an array, however it is laid out."""
    return _records("".join(limits.gather(blocks, source)), source, 1)


def _records(text: str, source: str, first_line: int) -> Iterator[Record]:
    line, counted, end = first_line, 0, 0
    while (gap := _BETWEEN_RECORDS.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
            fields = _flatten(value if isinstance(value, dict) else {"text": value})
        except json.JSONDecodeError as error:
            raise InputError(
                f"{source}: line {first_line + error.lineno - 1} is not valid JSON ({error.msg}: "
                f"column {error.colno}). Mend it; JSONL takes one whole record a line."
            ) from error
        except RecursionError as error:
            raise InputError(f"{source}: line {line} is nested too deeply. Flatten it.") from error
        yield Record(line, fields)


def _flatten(record: dict[str, Any]) -> dict[str, str]:
    """Nested fields get dotted names, and the items of a list become paragraphs."""
    found: dict[str, list[str]] = {}
    _gather(record, "", found)
    return {name: "\n\n".join(texts) for name, texts in found.items()}


def _gather(value: object, name: str, found: dict[str, list[str]]) -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            _gather(item, f"{name}.{key}" if name else key, found)
    elif isinstance(value, list) and value:
        for item in value:
            _gather(item, name, found)
    else:
        found.setdefault(name, []).append(_text(value))


def _text(value: object) -> str:
    if not isinstance(value, str):
        return "" if value in (None, []) else json.dumps(value)
    if "\r" in value:
        value = value.replace("\r\n", "\n").replace("\r", "\n")
    # An escape can spell half an emoji, which is not Unicode and cannot be stored.
    return value if value.isascii() else value.encode(errors="ignore").decode()
