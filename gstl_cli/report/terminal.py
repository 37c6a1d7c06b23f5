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


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with the status that means bad input.
        raise BrokenPipeError


def console() -> Console:
    """A console on standard output that prints text as it is given."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    return _Console(file=sys.stdout, markup=False, emoji=False, highlight=False)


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
    values = [[row[name] for name in columns] for row in rows]
    table = plain_table()
    for number, name in enumerate(columns):
        text = any(isinstance(row[number], str | bool) for row in values)
        heading = printable(name).replace("_", " ") if name.isidentifier() else printable(name)
        table.add_column(heading, justify="left" if text else "right", overflow="fold")
    for row in values:
        table.add_row(*map(cell, row))
    console().print(table)


def cell(value: str | float | bool | None) -> str:
    """A value as people read it."""
    if isinstance(value, str):
        return printable(value)
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 1000 else f"{value:.4g}"
