"""Distances between corpora as a table for people."""

import re
from collections.abc import Mapping, Sequence

from gstl_cli.analysis.distance.comparison import GENERAL
from gstl_cli.report.terminal import console, plain_table
from gstl_cli.runtime.text import printable


def print_distances(rows: Sequence[Mapping[str, str | float]]) -> None:
    """The nearest pair first, and the distances to general usage last."""
    sources = {str(row["source"]) for row in rows}
    # The folder that all the names share is left out, as it would crowd the table.
    folders = re.finditer(r"[/\\](?=.)", min(sources))
    prefixes = (slash.string[: slash.end()] for slash in folders)
    folder = max((p for p in prefixes if all(s.startswith(p) for s in sources)), default="")
    table = plain_table()
    for heading in ("source", "other"):
        table.add_column(heading, overflow="fold")
    for heading in ("MMD²", "CORAL", "A-distance"):
        table.add_column(heading, justify="right", no_wrap=True)
    for row in sorted(rows, key=lambda row: (row["other"] == GENERAL, row["mmd"])):
        names = (printable(str(row[side]).removeprefix(folder)) for side in ("source", "other"))
        table.add_row(
            *names, f"{row['mmd']:.4f}", f"{row['coral']:.4f}", f"{row['a_distance']:.2f}"
        )
    out = console()
    out.print(table)
    out.print("\n0 means alike. At an A-distance of 2, every sentence gives its corpus away.")
