"""Documents packed into blocks of bytes, each a task of about the same size."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gstl_cli.corpus.document import Document
from gstl_cli.runtime.arrays import Bools, Ints

BATCH_BYTES = 2_000_000
PIECE_CHARACTERS = 4_000_000
MOVED_BREAK = "\v"
"""A line break that was taken out of a hyphenated word: it counts as a line and ends nothing."""

# Spaces that can part every word of a text. Rarer ones are left inside chunks.
_GAPS = dict.fromkeys("\v\xa0\u202f\u3000", " ") | {"\u2029": "\n\n", "。": "。 "}
# "well-\nknown" is one word, but "short-\nand long-term" is not.
_WRAPPED_HYPHEN = re.compile(r"-(?<=\w-)\n[ \t]*+(?!(?i:and|or|to)\s)(\w(?:\S|(?<=\w-)\n(?=\w))*+)")
_EDITORS_MARK = re.compile(r"\[(?:(?:citation|clarification|verification)\s+needed|note\s+\d+)\]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_SPACE = re.compile(r"(?<![ \t\n])[ \t\n]")


class Batch(NamedTuple):
    """The UTF-8 text of several pieces of documents; the arrays have one entry a piece."""

    text: Ints
    starts: Ints
    documents: Ints
    """Documents are numbered through the corpus."""
    sources: Ints
    lines: Ints
    spans_lines: Bools


def clean(text: str) -> str:
    """Mend what moves the gaps between words. The rest waits until chunks are distinct."""
    for gap, plain in _GAPS.items():
        # Looking is many times quicker than replacing nothing.
        text = text.replace(gap, plain) if gap in text else text
    if "\xad" in text:
        text = re.sub("\xad\n(\\S*)", rf"\1{MOVED_BREAK}", text)
    text = _COLOUR_CODE.sub("", text) if "\x1b" in text else text
    text = _WRAPPED_HYPHEN.sub(
        lambda match: "-" + match[1].replace("\n", "") + MOVED_BREAK * match[0].count("\n"), text
    )
    return _EDITORS_MARK.sub(lambda match: MOVED_BREAK * match[0].count("\n"), text)


class Batcher:
    """Packs documents, and keeps the tally of them."""

    def __init__(self, pretokenized: bool) -> None:
        self.documents = 0
        self.sources: dict[str, int] = {}
        self._pretokenized = pretokenized
        self._texts: list[bytes] = []
        self._rows: list[tuple[int, int, int, int, bool]] = []
        self._size = 0

    def pack(self, documents: Iterable[Document]) -> Iterator[Batch]:
        """A batch ends with a blank line, unless its last window runs on into the next one."""
        for document in documents:
            self.documents += not document.continues or not self.documents
            if not self._pretokenized:
                document = replace(document, text=clean(document.text))
            start, text = 0, document.text
            while len(text) - start > PIECE_CHARACTERS:
                stop = _cut(text, start + PIECE_CHARACTERS)
                self._add(document, text[start:stop])
                yield self._flush()
                breaks = text.count("\n", start, stop) + text.count(MOVED_BREAK, start, stop)
                document = replace(document, line=document.line + breaks * document.spans_lines)
                start = stop
            self._add(document, text[start:] + "\n\n")
            if self._size >= BATCH_BYTES:
                yield self._flush()
        if self._rows:
            yield self._flush()

    def _add(self, document: Document, text: str) -> None:
        source = self.sources.setdefault(document.source, len(self.sources))
        self._rows.append(
            (self._size, self.documents - 1, source, document.line, document.spans_lines)
        )
        self._texts.append(text.encode(errors="replace"))
        self._size += len(self._texts[-1])

    def _flush(self) -> Batch:
        starts, documents, sources, lines, spans_lines = np.array(self._rows, np.int64).T
        text = np.frombuffer(b"".join(self._texts), np.uint8)
        self._texts, self._rows, self._size = [], [], 0
        return Batch(text, starts, documents, sources, lines, spans_lines > 0)


def _cut(text: str, near: int) -> int:
    """The end of a chunk, if one is near."""
    gap = _SPACE.search(text, near, near + PIECE_CHARACTERS)
    return gap.start() if gap else near
