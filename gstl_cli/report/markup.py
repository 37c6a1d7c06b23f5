"""Filling the page's templates. Every value is escaped, unless it is already `Markup`."""

from functools import cache
from pathlib import PurePath

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from gstl_cli.report.wording import counted
from gstl_cli.runtime.text import printable


@cache
def templates() -> Environment:
    """The templates, with the filters that they use."""
    environment = Environment(
        loader=PackageLoader("gstl_cli.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_spelt_out,
    )
    environment.globals["zip"] = zip
    environment.filters |= {
        "counted": counted,
        "whole": "{:,}".format,
        "figure": "{:.3g}".format,
        "score": lambda value: f"{value:z,.{2 if abs(value) < 1000 else 0}f}".replace("-", "−"),
        "last_part": lambda name: PurePath(name).name or name,
        "px": lambda value: round(float(value), 1),
    }
    return environment


def _spelt_out(value: object) -> object:
    # A browser, too, obeys direction overrides, and a lone surrogate cannot be saved.
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
