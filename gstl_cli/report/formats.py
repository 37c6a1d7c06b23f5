"""Rows as TSV, CSV, JSON or JSON Lines, in UTF-8, written as they come."""

import csv
import io
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import BinaryIO, Literal, TypeAlias

from gstl_cli.runtime.text import printable

Row: TypeAlias = Mapping[str, str | float | bool | None]
MachineFormat: TypeAlias = Literal["tsv", "csv", "json", "jsonl"]

# A spreadsheet drops spaces and quotes before it looks for a formula. A lone "-" is none.
_FORMULA = re.compile(r'[\s"]*[=+\-@].')


def write_rows(
    columns: Sequence[str], rows: Iterable[Row], form: MachineFormat, stream: BinaryIO | None = None
) -> None:
    """Write those columns of each row to `stream`, or to standard output.

    Numbers keep six significant digits. None and NaN are an empty cell, or null.
    """
    write_batches(columns, [rows], form, stream)


def write_batches(
    columns: Sequence[str],
    batches: Iterable[Iterable[Row]],
    form: MachineFormat,
    stream: BinaryIO | None = None,
) -> None:
    """Write one table, as `write_rows` does, and flush it after each batch."""
    stream = stream or sys.stdout.buffer
    encode = _as_json if form in ("json", "jsonl") else _as_cells
    for text in encode(columns, batches, form):
        stream.write(text.encode())
        stream.flush()


def to_json(value: object, indent: int | None = None) -> str:
    """JSON that keeps accents readable, unless it holds something a terminal would act on."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return text if text.replace("\n", "").isprintable() else json.dumps(value, indent=indent)


def _as_json(
    columns: Sequence[str], batches: Iterable[Iterable[Row]], form: MachineFormat
) -> Iterator[str]:
    opening = "[\n"
    for rows in batches:
        lines = [to_json({name: _rounded(row[name]) for name in columns}) for row in rows]
        if form == "jsonl":
            yield "".join(f"{line}\n" for line in lines)
        elif lines:
            yield opening + ",\n".join(lines)
            opening = ",\n"
    if form == "json":
        yield "\n]\n" if opening == ",\n" else "[]\n"


def _as_cells(
    columns: Sequence[str], batches: Iterable[Iterable[Row]], form: MachineFormat
) -> Iterator[str]:
    # The header waits for the first batch, so that a failure before it prints nothing.
    header = [[_cell(name) for name in columns]]
    for rows in batches:
        yield _lines(header + [[_cell(row[name]) for name in columns] for row in rows], form)
        header = []
    yield _lines(header, form)


def _lines(rows: list[list[str]], form: MachineFormat) -> str:
    if form == "tsv":
        return "".join("\t".join(cells) + "\n" for cells in rows)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _rounded(value: str | float | bool | None) -> str | float | bool | None:
    if not isinstance(value, float):
        return value
    return float(f"{value:.6g}") + 0.0 if math.isfinite(value) else None  # -0.0 becomes 0.0


def _cell(value: str | float | bool | None) -> str:
    if isinstance(value, str):
        return "'" + printable(value) if _FORMULA.match(value) else printable(value)
    value = _rounded(value)
    return "" if value is None else str(value).lower()
