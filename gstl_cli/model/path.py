"""The choice of λ: the best held-out error along a warm-started geometric path."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.model.penalty import RowPenalty
from gstl_cli.model.problem import PathPoint
from gstl_cli.model.protocols import HeldOutError, Loss
from gstl_cli.model.solver import Solution, pulls, solve, unmoved
from gstl_cli.runtime.arrays import Floats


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
    by_row: bool = False
    """Whether a row whose pull at Δ = 0 is above λ has its violation measured against that pull."""
    least_gain: float = 0.0
    """What counts as improving: this share of the gain so far, or of the error left if less."""

    @classmethod
    def suited_to(cls, loss: Loss) -> "Search":
        """The default.

        Where rows are coupled, the commonest words' pulls are hundreds of times the best λ, and the
        held-out error can creep down for as long as λ does. Chasing either takes minutes.
        """
        return cls() if loss.separable else cls(tolerance=1e-2, by_row=True, least_gain=0.02)

    def yardstick(self, strength: float, first_pulls: Floats) -> float | Floats:
        """What the tolerances are shares of, given each row's pull at Δ = 0."""
        return np.maximum(first_pulls, strength) if self.by_row else strength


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
    search: Search | None = None,
) -> Choice:
    """Walk down from λ_max until the mean held-out error has turned.

    Every λ is stated for a loss with this `noise` and `max_strength`, the one to be fitted in the
    end, and is scaled to each split's smaller sample.
    """
    search = search or Search.suited_to(splits[0].loss)
    scales = [split.loss.noise / noise for split in splits]
    solutions = [unmoved(split.loss) for split in splits]
    first_pulls = [pulls(s.loss, at) for s, at in zip(splits, solutions, strict=True)]
    first_move = max(float(p.max()) / scale for p, scale in zip(first_pulls, scales, strict=True))
    strength = top = max(max_strength, first_move)
    path: list[PathPoint] = []
    best, least_error, failures = (strength, tuple(solutions)), np.inf, 0
    while failures < search.patience:
        for number, (split, scale) in enumerate(zip(splits, scales, strict=True)):
            penalty = RowPenalty(strength * scale, split.loss.weights, radius)
            tolerance = search.path_tolerance * search.yardstick(
                penalty.strength, first_pulls[number]
            )
            solutions[number] = solve(split.loss, penalty, solutions[number], tolerance)
        errors = [s.error(at.shift) for s, at in zip(splits, solutions, strict=True)]
        moved = int(np.count_nonzero(solutions[0].shift.any(axis=1)))
        error = sum(errors) / len(errors)
        path.append(PathPoint(strength, error, moved))
        margin = search.least_gain * max(0, min(path[0].held_out_error - error, error))
        if error < least_error - margin:
            best, failures = (strength, tuple(solutions)), 0
        elif moved:
            failures += 1
        least_error = min(least_error, error)
        strength *= search.ratio
        if strength <= top * search.depth:
            break
    return Choice(*best, tuple(path))
