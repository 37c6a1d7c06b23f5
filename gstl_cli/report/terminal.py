"""Tables for people. Nothing that comes from a user's text is read as markup."""

import io
import sys
from collections.abc import Iterable, Sequence
from typing import Literal

from rich import box
from rich.console import Console
from rich.table import Table

from gstl_cli.report.formats import MachineFormat, Row, write_rows
from gstl_cli.runtime.text import printable

_NARROWEST = 40
"""In fewer columns Rich would cut the words out of a table, so the terminal is left to wrap it."""


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with the status that means bad input.
        raise BrokenPipeError


def console() -> Console:
    """A console on standard output that prints text as it is given."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    out = _Console(file=sys.stdout, markup=False, emoji=False, highlight=False)
    out.width = max(out.width, _NARROWEST)
    return out


def plain_table() -> Table:
    """An empty table in gstl's style: a rule under the header, and no frame."""
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))


def print_rows(
    columns: Sequence[str], rows: Iterable[Row], form: MachineFormat | Literal["table"]
) -> None:
    """Print those columns of each row in any of the five formats."""
    if form != "table":
        write_rows(columns, rows, form)
        return
    rows = list(rows)
    values = [[row[name] for row in rows] for name in columns]
    table = plain_table()
    for name, column in zip(columns, values, strict=True):
        text = any(isinstance(value, str | bool) for value in column)
        heading = printable(name).replace("_", " ") if name.isidentifier() else printable(name)
        table.add_column(heading, justify="left" if text else "right", overflow="fold")
    for cells in zip(*map(_cells, values), strict=True):
        table.add_row(*cells)
    console().print(table)


def _cells(column: Sequence[str | float | bool | None]) -> list[str]:
    """Decimal points line up, unless the numbers are too small or too large for that."""
    sizes = [abs(value) for value in column if isinstance(value, float) and value]
    if not all(0.005 < size < 1000 for size in sizes):
        return list(map(cell, column))
    return [f"{value:.3f}" if isinstance(value, float) else cell(value) for value in column]


def cell(value: str | float | bool | None) -> str:
    """A value as people read it."""
    if isinstance(value, str):
        return printable(value)
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 1000 else f"{value:.4g}"
