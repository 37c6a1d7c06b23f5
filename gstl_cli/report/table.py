"""The ranking as a table for people, laid out for the width of the terminal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeAlias

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from gstl_cli.analysis.hints import Hint
from gstl_cli.analysis.summary import Tally
from gstl_cli.report.listing import FLAG, Line, Listing, shared_folder
from gstl_cli.report.terminal import console, plain_table
from gstl_cli.runtime.text import printable

Columns: TypeAlias = dict[str, Sequence[str | Text]]
"""Cells by heading."""

_WORD = "  word"
_PLACE = "strongest in"

# Widths, in terminal cells.
_GAP = 2
_BASELINE = 10
_FORMS = 24
_HINT = 16
_STACKED = 24


def print_listings(listings: Iterable[Listing]) -> None:
    """Print each table as it comes."""
    out = console()
    for number, listing in enumerate(listings):
        with out:
            if number:
                out.print()
            out.print(printable(listing.source), style="bold", soft_wrap=True)
            for fact in listing.facts:
                out.print(printable(fact))
            for part in (*_tables(listing, out.width), *map(printable, listing.notes)):
                out.print()
                out.print(part)


def print_summary(tallies: Sequence[Tally], *, flags: bool) -> None:
    """Print a line for each word and its forms. `flags` is whether the method can flag any."""
    if not tallies:
        return
    sources = [str(tally.strongest["source"]) for tally in tallies]
    folder = shared_folder(sources)
    out, ranks = console(), _ranks(len(tallies))
    numbers: Columns = {"flagged in": [f"{len(t.flagged_in):,}" for t in tallies]} if flags else {}
    numbers |= {
        "found in": [f"{len(tally.found_in):,}" for tally in tallies],
        "count": [f"{tally.uses:,}" for tally in tallies],
        "score": _scores([float(tally.strongest["score"]) for tally in tallies]),
    }
    room = out.width - _total_width(ranks | numbers)
    names = [printable(source.removeprefix(folder)) for source in sources]
    width = max(_FORMS // 2, room // 3, room - _total_width({_PLACE: names}))
    forms = ([tally.word, *sorted(tally.forms - {tally.word})] for tally in tallies)
    words: Columns = {"word": [_some(each, width, rest=" +{}") for each in forms]}
    room = max(len(_PLACE), room - _total_width(words))
    columns = ranks | words | numbers | {_PLACE: [_cut(name, room) for name in names]}
    out.width = max(out.width, _total_width(columns))
    out.print(_table(columns, right=[*ranks, *numbers]))


def _tables(listing: Listing, width: int) -> Iterator[Table]:
    """The ranking with as many baselines beside it as fit, then any others."""
    lines = listing.lines
    ranks = _ranks(len(lines))
    numbers: Columns = {
        "score": _scores([line.score for line in lines]),
        "count": [f"{line.count:,}" for line in lines],
    }
    room = width - _total_width(ranks | numbers)
    baselines = [(name, list(map(printable, words))) for name, words in listing.baselines.items()]
    fitting = min(len(baselines), max(0, (room - _STACKED) // (_BASELINE + _GAP)))
    # Baselines' long words are cut only if the ranking would otherwise be squeezed.
    widest = (room - _STACKED) // max(1, fitting) - _GAP
    beside: Columns = {
        name: [_cut(word, widest) for word in words] for name, words in baselines[:fitting]
    }
    room -= _total_width(beside)
    if not any(line.hint for line in lines):
        middle: Columns = {_WORD: [_forms(line, room) for line in lines], **numbers}
    elif room >= _FORMS + 2 * (_HINT + _GAP):
        middle = _hints_beside(lines, numbers, room)
    else:
        middle = _hints_under(lines, numbers, room)
    yield _table(ranks | middle | beside, right=[*ranks, *numbers])
    if baselines[fitting:]:
        yield _table(ranks | dict(baselines[fitting:]), right=list(ranks))


def _ranks(count: int) -> Columns:
    return {"#": [Text(str(rank), "dim") for rank in range(1, count + 1)]}


def _scores(scores: Sequence[float]) -> list[str]:
    decimals = 2 if max(map(abs, scores)) < 100 else 0
    return [f"{score:,.{decimals}f}" for score in scores]


def _hints_beside(lines: Sequence[Line], numbers: Columns, room: int) -> Columns:
    words: Columns = {_WORD: [_forms(line, max(_FORMS, room // 3)) for line in lines]}
    each = (room - _total_width(words) - _GAP) // 2
    hints = [line.hint or Hint((), ()) for line in lines]
    return (
        words
        | numbers
        | {
            "usually": [Text(_some(hint.usually, each), "dim") for hint in hints],
            "here": [_some(hint.here, each) for hint in hints],
        }
    )


def _hints_under(lines: Sequence[Line], numbers: Columns, room: int) -> Columns:
    """A hint runs on under the numbers, and Rich cannot span columns, so these are made one."""
    widths = [_total_width({heading: cells}) for heading, cells in numbers.items()]

    def joined(word: Text, *figures: str | Text) -> Text:
        word.align("left", room)
        return Text.assemble(word, *map(str.rjust, map(str, figures), widths))

    cells = [
        Text.assemble(
            joined(_forms(line, room), *figures), (_hint(line, room + sum(widths)), "dim")
        )
        for line, *figures in zip(lines, *numbers.values(), strict=True)
    ]
    return {joined(Text(f"{_WORD} (usually / here)"), *numbers).plain: cells}


def _forms(line: Line, width: int) -> Text:
    mark = f"{FLAG} " if line.flagged else "  "
    forms = _some(line.forms, width - len(mark), rest=" +{}")
    return Text.assemble((mark + forms, "bold cyan" if line.flagged else ""))


def _hint(line: Line, width: int) -> str:
    if not line.hint or not line.hint.here:
        return ""
    start, stroke = "\n   ", " / "
    width -= len(start) - 1 + len(stroke)
    # The sense here is the news, so it takes what one usual word leaves.
    here = _some(
        line.hint.here[:2], max(width // 2, width - len(_some(line.hint.usually[:1], width)))
    )
    return f"{start}{_some(line.hint.usually[:2], width - cell_len(here))}{stroke}{here}"


def _some(words: Sequence[str], width: int, rest: str = "") -> str:
    """As many of the words as fit. `rest` is a template for the number left out."""
    for count in range(len(words), 0, -1):
        text = printable(", ".join(words[:count]))
        text += rest.format(len(words) - count) if count < len(words) else ""
        if cell_len(text) <= width:
            return text
    return _cut(printable(words[0]), width) if words else ""


def _cut(word: str, width: int) -> str:
    text = Text(word)
    text.truncate(max(1, width), overflow="ellipsis")
    return text.plain


def _total_width(columns: Columns) -> int:
    return sum(
        _GAP + max(cell_len(str(cell)) for cell in (heading, *cells))
        for heading, cells in columns.items()
    )


def _table(columns: Columns, right: Sequence[str]) -> Table:
    """Each column is one tall cell, which Rich lays out several times faster than many."""
    rows = list(zip_longest(*columns.values(), fillvalue=""))
    heights = [max(str(cell).count("\n") for cell in row) for row in rows]
    table, cells = plain_table(), []
    for heading, column in zip(columns, zip(*rows, strict=True), strict=True):
        table.add_column(heading, justify="right" if heading in right else "left", no_wrap=True)
        padded = (
            Text.assemble(cell, "\n" * (height - str(cell).count("\n")))
            for cell, height in zip(column, heights, strict=True)
        )
        cells.append(Text("\n").join(padded))
    table.add_row(*cells)
    return table
