"""Options that several commands share, declared once.

A parameter annotated `Annotated[Settings, Group(build)]` stands for all the options in the
signature of `build`, and receives what `build` makes of them.
"""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Command = Callable[..., None]


@dataclass(frozen=True)
class Group:
    """Marks a parameter that is built from several options."""

    build: Callable[..., object]


def expand_groups(command: Command) -> Command:
    """Give `command` the flat signature that typer reads."""
    groups: dict[str, Group] = {}
    flat: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        marks = getattr(parameter.annotation, "__metadata__", ())
        if marks and isinstance(marks[0], Group):
            groups[name] = marks[0]
            flat += inspect.signature(marks[0].build).parameters.values()
        else:
            flat.append(parameter)

    @functools.wraps(command)
    def expanded(**options: Any) -> None:
        built = {
            name: group.build(
                **{p: options.pop(p) for p in inspect.signature(group.build).parameters}
            )
            for name, group in groups.items()
        }
        command(**options, **built)

    keywords = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in flat]
    expanded.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return expanded
