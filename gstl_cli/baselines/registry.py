"""The baselines by name. Each is a module here with `score(problem)`, imported on first use."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # --help reads the names, and must not wait for numpy.
    from gstl_cli.model.problem import Problem
    from gstl_cli.runtime.arrays import Floats

NAMES = ("procrustes", "cca", "mittens", "kcca", "keyness", "frequency")


def score(name: str, problem: Problem) -> Floats:
    """(d,) that baseline's score for each word; higher is more shifted."""
    if name not in NAMES:
        raise ValueError(f"There is no baseline {name!r}. Choose from {', '.join(NAMES)}.")
    scores: Floats = import_module(f"gstl_cli.baselines.{name}").score(problem)
    return scores
