"""The one solver: accelerated proximal gradient on a working set of rows."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.model.descent import descend_apart, descend_together
from gstl_cli.model.penalty import RowPenalty, row_lengths
from gstl_cli.model.protocols import Loss, Smooth
from gstl_cli.runtime.arrays import Bools, Floats

MAX_STEPS = 5000
_SPARE_ROWS = 40


@dataclass(frozen=True)
class Solution:
    """A shift with its gradient: all that the next solve needs for a warm start."""

    shift: Floats
    gradient: Floats
    violation: float = 0.0
    """The largest row's distance from optimality, in units of λ."""
    converged: bool = True


def unmoved(loss: Loss) -> Solution:
    """Δ = 0, the solution for every λ from λ_max up."""
    return start_at(loss, loss.origin)


def start_at(loss: Loss, shift: Floats) -> Solution:
    """A warm start from any shift."""
    return Solution(shift, loss.gradient(shift))


def pulls(loss: Loss, solution: Solution) -> Floats:
    """(d,) ‖∇_j‖/w_j. At Δ = 0, the largest is λ_max."""
    return row_lengths(solution.gradient) / loss.weights


def solve(
    loss: Loss,
    penalty: RowPenalty,
    start: Solution,
    tolerance: float | Floats,
    max_steps: int = MAX_STEPS,
) -> Solution:
    """Minimise loss + penalty until no row's violation is above `tolerance`, or steps run out.

    The tolerance is one number, or one for each row.
    """
    shift, gradient = start.shift.copy(), start.gradient.copy()
    apart = loss.separable and penalty.radius is None
    descend = descend_apart if apart else descend_together
    # The descent judges violations by an estimate, so it aims a little lower.
    slack = tolerance * (0.5 if apart else 0.8) * penalty.weights
    while True:
        violations = penalty.violations(shift, gradient)
        working = violations > tolerance
        if not working.any() or max_steps <= 0:
            converged = bool((violations <= tolerance).all())
            return Solution(shift, gradient, float(violations.max(initial=0)), converged)
        if not apart:
            working = _with_likely_rows(working | shift.any(axis=1), gradient, penalty)
        rows = np.flatnonzero(working)
        part = loss.restrict(rows)
        here = shift[rows], gradient[rows]
        shift[rows], taken = descend(part, penalty.restrict(rows), here, slack[rows], max_steps)
        max_steps -= taken
        if apart:
            gradient[rows] = part.gradient(shift[rows])
        else:
            gradient = loss.gradient(shift)


def _with_likely_rows(working: Bools, gradient: Floats, penalty: RowPenalty) -> Bools:
    """Rows that move set others moving. Taking in the most pulled now saves starting again."""
    count = int(working.sum() * 1.1) + _SPARE_ROWS
    order = np.argsort(np.where(working, -np.inf, -row_lengths(gradient) / penalty.weights))
    working[order[:count]] = True
    return working


def minimise(loss: Smooth, start: Floats, reduction: float, max_steps: int) -> Floats:
    """Descend with no penalty until the gradient falls to `reduction` of what it was at `start`."""
    gradient = loss.gradient(start)
    free = RowPenalty(0.0, np.ones(len(start), start.dtype))
    slack = reduction * row_lengths(gradient).max() * free.weights
    return descend_together(loss, free, (start, gradient), slack, max_steps)[0]
