"""The one solver: accelerated proximal gradient on a working set of rows."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.model.penalty import RowPenalty, row_dots, row_lengths
from gstl_cli.model.protocols import Loss, Smooth
from gstl_cli.runtime.arrays import Floats

MAX_STEPS = 5000
_GROWTH = 1.1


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
    loss: Loss, penalty: RowPenalty, start: Solution, tolerance: float, max_steps: int = MAX_STEPS
) -> Solution:
    """Minimise loss + penalty until no row's violation is above `tolerance`, or steps run out."""
    shift, gradient = start.shift.copy(), start.gradient.copy()
    apart = loss.separable and penalty.radius is None
    while True:
        violations = penalty.violations(shift, gradient)
        worst = float(violations.max(initial=0))
        if not worst > tolerance or max_steps <= 0:
            return Solution(shift, gradient, worst, worst <= tolerance)
        working = violations > tolerance
        if not apart:
            working |= shift.any(axis=1)
        rows = np.flatnonzero(working)
        part = loss.restrict(rows)
        here = Solution(shift[rows], gradient[rows])
        shift[rows], taken = _descend(
            part, penalty.restrict(rows), here, tolerance / 2, max_steps, apart=apart
        )
        max_steps -= taken
        if apart:
            gradient[rows] = part.gradient(shift[rows])
        else:
            gradient = loss.gradient(shift)


def minimise(loss: Smooth, start: Floats, reduction: float, max_steps: int) -> Floats:
    """Descend with no penalty until the gradient falls to `reduction` of what it was at `start`."""
    here = Solution(start, loss.gradient(start))
    free = RowPenalty(0.0, np.ones(len(start), start.dtype))
    tolerance = reduction * float(row_lengths(here.gradient).max())
    return _descend(loss, free, here, tolerance, max_steps, apart=False)[0]


# A trial step may overflow, and is then taken back.
@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def _descend(
    loss: Smooth,
    penalty: RowPenalty,
    start: Solution,
    tolerance: float,
    max_steps: int,
    *,
    apart: bool,
) -> tuple[Floats, int]:
    """FISTA with restarts and backtracking, at one gradient a step. Returns the steps taken too.

    The line search compares gradients, which unlike values stay accurate near the solution. If
    the rows are `apart`, each has its own momentum and line search.
    """

    def pooled(by_row: Floats) -> Floats:
        return by_row if apart else by_row.sum(keepdims=True)

    shift = ahead = start.shift
    gradient = start.gradient
    steps = loss.steps(shift).astype(shift.dtype)
    slack = tolerance * penalty.weights
    run = pooled(np.zeros_like(steps))
    # Momentum along flat directions hides steep ones from a test that pools all rows.
    steepest, flattest = (1.3, 0.5) if apart else (0.4, 0.1)
    # Once most separate rows are done, a smaller working set is worth its cost.
    stragglers = len(shift) // 4 if apart and shift.size > 2000 else 0
    for taken in range(1, max_steps + 1):
        stepped = penalty.shrink(ahead - steps[:, None] * gradient, steps)
        move = stepped - ahead
        unsettled = row_dots(move, move) > np.square(steps * slack)
        if taken > 1 and np.count_nonzero(unsettled) <= stragglers:
            return np.where(unsettled[:, None], shift, stepped), taken

        progress = stepped - shift
        run = (run + 1) * (pooled(row_dots(move, progress) / steps) > 0)
        progress *= (np.maximum(run - 1, 0) / (run + 2))[:, None]
        move += progress
        trial = stepped + progress
        trial_gradient = loss.gradient(trial)

        allowed = pooled(row_dots(move, move) / steps)
        curvature = pooled(row_dots(trial_gradient - gradient, move))
        safe = np.isfinite(curvature) & (curvature <= steepest * allowed)
        if not safe.all():
            back = np.broadcast_to(~safe, len(shift))
            stepped[back], trial[back] = shift[back], ahead[back]
            trial_gradient[back] = gradient[back]
        roomy = (curvature < flattest * allowed) & (unsettled if apart else True)
        steps *= np.where(safe, np.where(roomy, _GROWTH, 1), 0.5)
        shift, ahead, gradient = stepped, trial, trial_gradient
    return shift, max_steps
