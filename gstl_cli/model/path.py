"""The choice of λ: the best held-out error along a warm-started geometric path."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.model.penalty import RowPenalty
from gstl_cli.model.problem import PathPoint
from gstl_cli.model.protocols import HeldOutError, Loss
from gstl_cli.model.solver import Solution, pulls, solve, unmoved


@dataclass(frozen=True)
class Search:
    """How the path is walked and how closely each fit is solved."""

    ratio: float = 0.6
    """Each λ over the one before."""
    depth: float = 1e-4
    """The smallest λ over λ_max."""
    patience: int = 2
    """The path ends after this many points in a row fail to improve on the best."""
    path_tolerance: float = 3e-2
    """The violation allowed along the path, over λ."""
    tolerance: float = 3e-3
    """The violation allowed in the final fit, over λ."""


DEFAULT_SEARCH = Search()


@dataclass(frozen=True)
class Split:
    """A loss on part of the data, and the error on the rest."""

    loss: Loss
    error: HeldOutError


@dataclass(frozen=True)
class Choice:
    """The best λ, each split's solution there, and every point that was tried."""

    strength: float
    solutions: tuple[Solution, ...]
    path: tuple[PathPoint, ...]


def choose_strength(
    splits: Sequence[Split],
    noise: float,
    max_strength: float = 0.0,
    radius: float | None = None,
    search: Search = DEFAULT_SEARCH,
) -> Choice:
    """Walk down from λ_max until the mean held-out error has turned.

    Every λ is stated for a loss with this `noise` and `max_strength`, the one to be fitted in the
    end, and is scaled to each split's smaller sample.
    """
    scales = [split.loss.noise / noise for split in splits]
    solutions = [unmoved(split.loss) for split in splits]
    first_move = max(
        float(pulls(split.loss, solution).max()) / scale
        for split, solution, scale in zip(splits, solutions, scales, strict=True)
    )
    strength = top = max(max_strength, first_move)
    path: list[PathPoint] = []
    best, best_error, failures = (strength, tuple(solutions)), np.inf, 0
    while failures < search.patience:
        for number, (split, scale) in enumerate(zip(splits, scales, strict=True)):
            penalty = RowPenalty(strength * scale, split.loss.weights, radius)
            tolerance = search.path_tolerance * penalty.strength
            solutions[number] = solve(split.loss, penalty, solutions[number], tolerance)
        errors = [s.error(at.shift) for s, at in zip(splits, solutions, strict=True)]
        moved = int(np.count_nonzero(solutions[0].shift.any(axis=1)))
        path.append(PathPoint(strength, sum(errors) / len(errors), moved))
        if path[-1].held_out_error < best_error:
            best, best_error, failures = (strength, tuple(solutions)), path[-1].held_out_error, 0
        elif moved:
            failures += 1
        strength *= search.ratio
        if strength <= top * search.depth:
            break
    return Choice(*best, tuple(path))
