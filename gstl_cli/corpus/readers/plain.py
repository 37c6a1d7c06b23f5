"""Plain text, in pieces that are cut only where a window ends anyway."""

import re
from collections.abc import Iterable, Iterator

from gstl_cli.corpus import limits
from gstl_cli.corpus.document import Document

# The leading `.*` makes each of these find its last match in a block.
_LINE_END = re.compile(r".*\n", re.DOTALL)
_BLANK_LINE = re.compile(r".*\n[ \t]*\n", re.DOTALL)
_SENTENCE_END = re.compile(r".*(?:\s(?:[^\W\d_]{7,}+)?[.!?]\s|。)", re.DOTALL)
"""Only the ends that leave no doubt: after a space, or a word too long to be an abbreviation."""
_SPACE = re.compile(r".*\s", re.DOTALL)
_TAIL = 1 << 15
"""Only so much of a block is searched, which keeps text with no punctuation quick."""


def read_plain(blocks: Iterable[str], source: str, *, pretokenized: bool) -> Iterator[Document]:
    """One document, in as many pieces as it takes."""
    line = 1
    for number, piece in enumerate(cut(blocks, source, pretokenized=pretokenized)):
        yield Document(source, piece, line, continues=number > 0)
        line += piece.count("\n")


def cut(blocks: Iterable[str], source: str, *, pretokenized: bool) -> Iterator[str]:
    """The same text again, with every break moved to the end of a window."""
    ends = (_LINE_END,) if pretokenized else (_BLANK_LINE, _SENTENCE_END)
    pending: list[str] = []
    size = 0
    for block in blocks:
        size += len(block)
        overdue = size > limits.RECORD
        tail = 0 if pretokenized else max(0, len(block) - _TAIL)
        matches = (end.match(block, tail) for end in ((*ends, _SPACE) if overdue else ends))
        if size >= limits.PIECE // 2 and (match := next(filter(None, matches), None)):
            yield "".join([*pending, block[: match.end()]])
            pending = [block[match.end() :]]
            size = len(pending[0])
        elif overdue:
            raise limits.oversized(f"{source}: a stretch of text with no break")
        else:
            pending.append(block)
    if size:
        yield "".join(pending)


def cut_text(text: str, source: str, *, pretokenized: bool) -> Iterable[str]:
    """Text that is already in memory, in pieces."""
    if len(text) <= limits.PIECE:
        return (text,)
    blocks = (text[start : start + limits.PIECE] for start in range(0, len(text), limits.PIECE))
    return cut(blocks, source, pretokenized=pretokenized)
