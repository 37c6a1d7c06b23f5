"""The options that say what to fit and which words to show."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

import typer

from gstl_cli.analysis.settings import BASELINES, DEFAULT_BASELINES, LOSSES, METHODS, FitSettings
from gstl_cli.cli.groups import Group
from gstl_cli.cli.options import Seed

DEFAULT_TOP = 20
_DEFAULT_BASELINES = ",".join(DEFAULT_BASELINES)


def _names_option(flags: str, names: Sequence[str], metavar: str, text: str) -> Any:
    return typer.Option(
        *flags.split(),
        metavar=metavar,
        help=f"{text} {', '.join(names)}.",
        autocompletion=lambda: names,
    )


def _known(name: str, names: Sequence[str], flag: str) -> str:
    if name not in names:
        raise typer.BadParameter(f"{name!r} is not one of {', '.join(names)}.", param_hint=flag)
    return name


def listed(text: str, names: Sequence[str], flag: str) -> tuple[str, ...]:
    """The distinct names in a comma-separated list, or in `none`."""
    words = [] if text == "none" else text.replace(",", " ").split()
    return tuple(dict.fromkeys(_known(word, names, flag) for word in words))


def _strength(text: str) -> float | None:
    if text == "auto":
        return None
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise typer.BadParameter(
        f"{text!r} is not 'auto' or a number from 0 up.", param_hint="--lambda"
    )


Loss = Annotated[str, _names_option("--loss", LOSSES, "NAME", "What the shift is fitted to:")]
Baselines = Annotated[
    str,
    _names_option("--baselines", BASELINES, "LIST|none", "Other methods to rank by, any of:"),
]
Strength = Annotated[
    str,
    typer.Option(
        "--lambda",
        metavar="auto|NUMBER",
        help="The charge for moving a word. 'auto' picks it by held-out loss.",
    ),
]


def _fitting(
    loss: Loss = "counts",
    strength: Strength = "auto",
    baselines: Baselines = _DEFAULT_BASELINES,
    seed: Seed = 0,
) -> FitSettings:
    names = listed(baselines, BASELINES, "--baselines")
    return FitSettings(_known(loss, LOSSES, "--loss"), _strength(strength), names, seed)


def _scanning(
    method: Annotated[
        str, _names_option("--method --loss", METHODS, "NAME", "What to rank by:")
    ] = "counts",
    strength: Strength = "auto",
    baselines: Baselines = "none",
    seed: Seed = 0,
) -> FitSettings:
    if _known(method, METHODS, "--method") not in LOSSES and _strength(strength) is not None:
        raise typer.BadParameter(f"--method {method} has no λ.", param_hint="--lambda")
    names = listed(baselines, BASELINES, "--baselines")
    return FitSettings.for_method(method, names, _strength(strength), seed)


def _stored_method(
    method: Annotated[
        str | None,
        _names_option("--method", METHODS, "NAME", "What to rank by, if not the fitted loss:"),
    ] = None,
) -> str | None:
    return method if method is None else _known(method, METHODS, "--method")


def _top(
    top: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help=f"Words to list.  [default: {DEFAULT_TOP}]"),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="List every word that was scored.")
    ] = False,
) -> int | None:
    if everything and top:
        raise typer.BadParameter("give --top or --all, not both.")
    return None if everything else top or DEFAULT_TOP


Fitting = Annotated[FitSettings, Group(_fitting)]
Scanning = Annotated[FitSettings, Group(_scanning)]
StoredMethod = Annotated[str | None, Group(_stored_method)]
Top = Annotated[int | None, Group(_top)]
NewTerms = Annotated[
    bool, typer.Option("--new-terms", help="List the frequent words that the proxy lacks instead.")
]
