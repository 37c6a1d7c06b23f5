"""Single options that mean the same in every command."""

from pathlib import Path
from typing import Annotated, Literal

import typer

DEFAULT_WORKDIR = Path(".gstl")
COUNTS_FILE = "counts.gstl"
FIT_FILE = "fit.gstl"

Workdir = Annotated[
    Path, typer.Option(metavar="FOLDER", help="Where the steps hand over their results.")
]
ProxyName = Annotated[
    str | None,
    typer.Option(
        "--proxy",
        envvar="GSTL_PROXY",
        metavar="FILE|NAME",
        help="Pretrained vectors: a file, or a name from 'gstl proxy list'.  [default: minilm]",
        show_default=False,
    ),
]
Seed = Annotated[
    int, typer.Option(min=0, metavar="N", help="Seed for whatever is drawn at random.")
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Workers to use.  [default: every core]"),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Run the work on this Dask cluster (extra: dask)."),
]
FormatName = Literal["table", "tsv", "csv", "json", "jsonl"]
Format = Annotated[
    FormatName, typer.Option("--format", help="A table for people, or rows for programs.")
]
