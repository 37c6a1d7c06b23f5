"""CSV and TSV as spreadsheets save them: any usual separator, titles above the header, gaps."""

import csv
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, dropwhile, islice

from gstl_cli.corpus import limits
from gstl_cli.corpus.readers.records import SAMPLE_ROWS, Record, plain_name
from gstl_cli.corpus.settings import ReadSettings
from gstl_cli.corpus.streams import split_lines
from gstl_cli.runtime.errors import InputError

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

_SEPARATORS = "\t,;|"


def table_records(blocks: Iterable[str], source: str, settings: ReadSettings) -> Iterator[Record]:
    """A record for each row under the header."""
    csv.field_size_limit(limits.RECORD)
    lines = split_lines(blocks, source)
    head = list(islice(lines, SAMPLE_ROWS))
    wanted = plain_name(settings.text_field or "text")
    separator = max(_SEPARATORS, key=lambda s: _plausibility(head, s, wanted))
    rows = _rows(chain(head, lines), separator, source)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return
    start = _header_position([cells for _, cells in sample], wanted)
    header = sample[start][1]
    headless = wanted not in map(plain_name, header) and any(map(_is_prose, header))
    names = _column_names([""] * len(header) if headless else header)
    for line, cells in chain(sample[start + (not headless) :], rows):
        if cells == header and not headless:  # Files that were joined end to end.
            continue
        if any(cell.strip() for cell in cells[len(names) :]):
            if len(names) > 1:
                raise InputError(
                    f"{source}: line {line} has {len(cells)} cells, and the header {len(names)}. "
                    f"Put double quotes round any text that holds {separator!r}."
                )
            cells = [separator.join(cells)]
        yield Record(line, dict(zip(names, cells, strict=False)), spans_lines=True)


def _rows(lines: Iterator[str], separator: str, source: str) -> Iterator[Row]:
    """The rows that are not empty."""
    taken: list[str] = []
    put_back: deque[str] = deque()

    def feed() -> Iterator[str]:
        while (text := put_back.popleft() if put_back else next(lines, None)) is not None:
            taken.append(text)
            yield text + "\n"

    line = 1
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, skipinitialspace=True, strict=True
            ):
                if any(map(str.strip, cells)):
                    yield line, cells
                line += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            if separator != "\t":
                raise InputError(
                    f"{source}: the row at line {line} has a stray or unclosed quote ({error}). "
                    'Inside a quoted cell, write a quote as "".'
                ) from error
            # TSV is often written with no quoting, and then a quote is just part of the text.
            yield line, taken[0].split(separator)
            put_back.extendleft(reversed(taken[1:]))
            line += 1
            taken.clear()


def _plausibility(head: Sequence[str], separator: str, wanted: str) -> tuple[bool, float]:
    """Whether the wanted field appears, then how evenly the separator divides the rows."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(csv.reader((line + "\n" for line in head), delimiter=separator))
    rows = [cells for cells in rows if any(map(str.strip, cells))]
    below = list(dropwhile(lambda cells: wanted not in map(plain_name, cells), rows))
    if below:
        return True, len(below[0])
    width, even = max(Counter(map(len, rows)).items(), key=lambda w: w[::-1], default=(1, 0))
    # Where nothing divides the rows evenly there is one column, and tabs leave it whole.
    return False, even / len(rows) if width > 1 else 0.5 * (separator == "\t")


def _header_position(rows: Sequence[list[str]], wanted: str) -> int:
    """The first row that is as full as any, or an earlier one that names the wanted field."""
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    # A title fills the first cell, and the header of an index column leaves it empty.
    filled = [sum(bool(cell.strip()) for cell in cells[1:width]) for cells in rows]
    fullest = filled.index(max(filled))
    searched = rows[: fullest + 1] if width > 1 else rows[:10]
    named = (n for n, cells in enumerate(searched) if wanted in map(plain_name, cells))
    return next(named, fullest)


def _is_prose(cell: str) -> bool:
    """Whether a cell cannot be a column's name. A survey's question can."""
    return len(cell.split()) > 6 and not cell.rstrip().endswith(("?", ":"))


def _column_names(header: Sequence[str]) -> list[str]:
    """A column with no name of its own goes by its number."""
    names: dict[str, None] = {}
    for number, name in enumerate(map(str.strip, header), 1):
        names[f"column {number}" if not name or name in names else name] = None
    return list(names)
