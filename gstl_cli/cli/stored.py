"""Finding the fit that a command is to work on."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gstl_cli.cli.options import COUNTS_FILE, FIT_FILE
from gstl_cli.runtime.errors import InputError

if TYPE_CHECKING:
    from gstl_cli.analysis.result import Analysis

FitFile = Annotated[
    str | None,
    typer.Argument(
        metavar="[FIT]",
        help="A file from 'gstl fit', or - for standard input.  [default: the work folder's]",
    ),
]
MovedProxy = Annotated[
    str | None,
    typer.Option("--proxy", metavar="FILE|NAME", help="Where the fit's proxy is, if it has moved."),
]


def fit_path(fit: str | None, workdir: Path) -> str:
    """The file that `open_fit` reads."""
    return fit or str(workdir / FIT_FILE)


def open_fit(fit: str | None, workdir: Path) -> "Analysis":
    """Load the fit in that file, or else the work folder's, unless that one is stale."""
    from gstl_cli.store.fits import load_fit

    if fit:
        return load_fit(fit)
    if not (workdir / FIT_FILE).exists():
        steps = "" if (workdir / COUNTS_FILE).exists() else "'gstl cooccur TEXT' and then "
        raise InputError(f"{workdir}: holds no fit yet. Run {steps}'gstl fit'.")
    return load_fit(workdir / FIT_FILE, beside=workdir / COUNTS_FILE)
