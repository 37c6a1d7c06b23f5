"""GloVe and word2vec text: a word and its numbers on each line, with or without a header.

Arrow parses a block of regular lines at full speed. A block that it rejects is read again line
by line, which either understands it (a word with spaces inside) or names the line at fault.
"""

import itertools
import logging
import re
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
from pyarrow import csv

from gstl_cli.proxy.table import (
    FETCH_AGAIN,
    MAX_DIMENSIONS,
    MAX_MAGNITUDE,
    MAX_WORD_BYTES,
    Table,
    check_dimensions,
    decode_words,
    usable,
)
from gstl_cli.runtime.arrays import Floats
from gstl_cli.runtime.errors import InputError

log = logging.getLogger(__name__)

HEADER = re.compile(rb"[ \t\r\n]*(\d{1,12})[ \t]+(\d{1,12})[ \t\r]*\n")
NUMBER = re.compile(rb"[-+]?(?:(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?|nan|inf(?:inity)?)", re.I)

_MAX_LINE_BYTES = MAX_WORD_BYTES + 32 * MAX_DIMENSIONS
_MEND = "Mend or remove that line."

Rows = tuple[list[bytes], Floats]


class _BadLineError(Exception):
    """What is wrong with a line, and the remedy."""


def read_text(source: str, head: bytes, chunks: Iterable[bytes]) -> Table:
    """Read the file that starts with `head` and goes on with `chunks`."""
    header = HEADER.match(head)
    start = header.end() if header else 0
    first = head[start:].lstrip(b" \t\r\n").partition(b"\n")[0]
    tabbed = b"\t" in first
    dimensions = int(header[2]) if header else _count_numbers(source, first)
    check_dimensions(source, dimensions)

    line = 1 + head.count(b"\n", 0, start)
    words: list[str] = []
    values = bytearray()
    block = b""
    for block in _whole_lines(itertools.chain([head[start:]], chunks)):
        if tabbed:
            block = block.replace(b"\t", b" ")
        names, vectors = _parse_regular(block, dimensions) or _parse_lines(
            source, block, dimensions, line
        )
        words += decode_words(names)
        values += vectors.data
        line += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
    if header and len(words) != int(header[1]):
        cut = "it is cut off: " if len(words) < int(header[1]) else ""
        raise InputError(
            f"{source}: line {line}: {cut}the header promises {int(header[1]):,} words and there "
            f"are {len(words):,}. Download it again or, if you edited it, delete the header line."
        )
    if words and all("." in word and NUMBER.fullmatch(word.encode()) for word in words):
        raise InputError(
            f"{source}: has numbers where the words should be. Start each line with its word."
        )
    # Some writers end a whole file so, and nothing else tells it from one cut in a number.
    if not header and block[-1:].isdigit():
        log.warning(
            f"{source}: line {line} has no line end, so the file may be cut off. "
            f"If it should hold more than {len(words):,} words, download or copy it again."
        )
    return Table(words, np.frombuffer(values, np.float32).reshape(-1, dimensions))


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        if end := chunk.rfind(b"\n") + 1:
            yield rest + memoryview(chunk)[:end]
            rest = b""
        rest += chunk[end:]
        if len(rest) > _MAX_LINE_BYTES:
            break
    if rest:
        yield rest


def _fields(line: bytes) -> list[bytes]:
    # Not bytes.split(): a form feed or the like can be a word.
    return [field for field in line.rstrip(b" \t\r").split(b" ") if field]


def _count_numbers(source: str, first: bytes) -> int:
    """The dimensions of a file with no header: the fields of its first line, less the word."""
    fields = _fields(first.replace(b"\t", b" "))[1:]
    if not any(map(NUMBER.fullmatch, fields)):
        raise InputError(
            f"{source}: line 1: is not a word followed by numbers. Give a GloVe or word2vec "
            "file, with spaces between the fields and points as decimal marks."
        )
    return len(list(itertools.dropwhile(lambda field: not NUMBER.fullmatch(field), fields)))


def _parse_regular(block: bytes, dimensions: int) -> Rows | None:
    numbers = [str(column) for column in range(dimensions)]
    types = {"word": pa.binary()} | dict.fromkeys(numbers, pa.float32())
    # word2vec and fastText end each line with a space, which makes one more, empty, column.
    if block.endswith((b" \n", b" \r\n")):
        types["end"] = pa.binary(0)
    # Arrow's threads can outlive the call; holding Python's bytes, they abort an exiting process.
    copy = pa.allocate_buffer(len(block))
    memoryview(copy).cast("B")[:] = block
    try:
        table = csv.read_csv(
            pa.BufferReader(copy),
            csv.ReadOptions(column_names=list(types)),
            csv.ParseOptions(delimiter=" ", quote_char=False),
            csv.ConvertOptions(column_types=types, null_values=[]),
        )
    except pa.ArrowInvalid:
        return None
    if not table.num_rows:
        return None
    batches = table.select(numbers).to_batches()
    vectors = np.concatenate([np.asarray(batch.to_tensor()) for batch in batches])
    words = table["word"].to_pylist()
    return (words, vectors) if usable(vectors) and max(map(len, words)) <= MAX_WORD_BYTES else None


def _parse_lines(source: str, block: bytes, dimensions: int, first: int) -> Rows:
    words, rows = [], []
    lines = block.split(b"\n")
    for index, line in enumerate(lines):
        if not line.strip():
            continue
        try:
            word, row = _parse_line(line, dimensions)
        except _BadLineError as error:
            fields = _fields(line)
            short = len(fields) <= dimensions or not NUMBER.fullmatch(fields[-1])
            cut = short and index == len(lines) - 1 and len(line) <= _MAX_LINE_BYTES
            fault = f"the file is cut off in mid-line. {FETCH_AGAIN}" if cut else error
            raise InputError(f"{source}: line {first + index}: {fault}") from None
        words.append(word)
        rows.append(row)
    return words, np.array(rows, np.float32).reshape(-1)


def _parse_line(line: bytes, dimensions: int) -> tuple[bytes, Floats]:
    if len(line) > _MAX_LINE_BYTES:
        raise _BadLineError(f"is longer than the limit of {_MAX_LINE_BYTES:,} bytes. {_MEND}")
    fields = _fields(line)
    if len(fields) == dimensions and line.startswith(b" ") and NUMBER.fullmatch(fields[0]):
        fields.insert(0, b"")  # The word was white space.
    parts, numbers = fields[:-dimensions], fields[-dimensions:]
    # A word may have spaces inside, but a number there is one value too many.
    if not parts or any(NUMBER.fullmatch(part) for part in parts[1:]):
        raise _BadLineError(
            f"has {len(fields) - 1:,} values where {dimensions:,} are expected. {_MEND}"
        )
    word = b" ".join(parts)
    if len(word) > MAX_WORD_BYTES:
        raise _BadLineError(f"its word is past the limit of {MAX_WORD_BYTES:,} bytes. {_MEND}")
    if not all(map(NUMBER.fullmatch, numbers)):
        bad = next(field for field in numbers if not NUMBER.fullmatch(field))
        raise _BadLineError(f"'{bad[:40].decode(errors='replace')}' is not a number. {_MEND}")
    row = np.array(list(map(float, numbers)))
    if not usable(row):
        raise _BadLineError(f"holds NaN or a value past ±{MAX_MAGNITUDE:,.0f}. {_MEND}")
    return word, row
