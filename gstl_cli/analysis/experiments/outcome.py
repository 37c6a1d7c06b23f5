"""What an experiment takes, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from gstl_cli.runtime.executor import Executor
from gstl_cli.runtime.progress import track

Result = TypeVar("Result")
Seed = tuple[int, int]
"""The experiment's seed and the trial's number."""

ESTIMATORS = ("proxy", "gold", "transfer")


@dataclass(frozen=True)
class Trials:
    """How often an experiment is repeated, and where. Each trial has its own random stream."""

    count: int
    seed: int = 0
    executor: Executor = field(default_factory=Executor)

    def run(self, trial: Callable[[Seed], Result]) -> list[Result]:
        seeds = [(self.seed, number) for number in range(self.count)]
        return list(track(self.executor.map(trial, seeds), "Simulating", self.count, "trials"))


@dataclass(frozen=True)
class Panel:
    """One plot: some series against a shared x."""

    x_label: str
    y_label: str
    x: Sequence[float]
    series: Mapping[str, Sequence[float]]
    log_x: bool = False
    log_y: bool = False
    bars: bool = False


@dataclass(frozen=True)
class Outcome:
    """An experiment's results, for people and for programs."""

    title: str
    figures: Mapping[str, float]
    """The settings, and the results that are single numbers."""
    rows: Sequence[Mapping[str, str | float]]
    panels: Sequence[Panel]


def as_rows(columns: Mapping[str, Sequence[str | float]]) -> list[dict[str, str | float]]:
    """Turn named columns into named rows."""
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
