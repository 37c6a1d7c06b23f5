"""FISTA with restarts and backtracking, at one gradient a step, on a fixed set of rows.

The line search compares gradients, which unlike values stay accurate near the solution. Each
function stops once no row's violation is above its `slack`, and returns the steps taken too.
"""

from collections.abc import Callable

import numpy as np

from gstl_cli.model.penalty import RowPenalty, row_dots
from gstl_cli.model.protocols import Metric, Smooth
from gstl_cli.runtime.arrays import Floats

_GROWTH = 1.1
# A trial step may overflow, and is then taken back.
_quietly = np.errstate(over="ignore", invalid="ignore", divide="ignore")


@_quietly
def descend_apart(
    loss: Smooth, penalty: RowPenalty, start: tuple[Floats, Floats], slack: Floats, max_steps: int
) -> tuple[Floats, int]:
    """From a shift and its gradient, with each row's own momentum and line search."""
    shift, gradient = start
    ahead = shift
    steps = _row_steps(loss.steps(shift)).astype(shift.dtype)
    run = np.zeros_like(steps)
    # Once most rows are done, a smaller working set is worth its cost.
    stragglers = len(shift) // 4 if shift.size > 2000 else 0
    for taken in range(1, max_steps + 1):
        stepped = penalty.shrink(ahead - steps[:, None] * gradient, steps)
        move = stepped - ahead
        unsettled = row_dots(move, move) > np.square(steps * slack)
        if taken > 1 and np.count_nonzero(unsettled) <= stragglers:
            return np.where(unsettled[:, None], shift, stepped), taken

        progress = stepped - shift
        run = (run + 1) * (row_dots(move, progress) > 0)
        progress *= (np.maximum(run - 1, 0) / (run + 2))[:, None]
        move += progress
        trial = stepped + progress
        trial_gradient = loss.gradient(trial)

        allowed = row_dots(move, move) / steps
        curvature = row_dots(trial_gradient - gradient, move)
        safe = np.isfinite(curvature) & (curvature <= 1.3 * allowed)
        if not safe.all():
            back = ~safe
            stepped[back], trial[back] = shift[back], ahead[back]
            trial_gradient[back] = gradient[back]
        roomy = (curvature < 0.5 * allowed) & unsettled
        steps *= np.where(safe, np.where(roomy, _GROWTH, 1), 0.5)
        shift, ahead, gradient = stepped, trial, trial_gradient
    return shift, max_steps


def descend_together(
    loss: Smooth, penalty: RowPenalty, start: tuple[Floats, Floats], slack: Floats, max_steps: int
) -> tuple[Floats, int]:
    """From a shift and its gradient, with one momentum and line search for all the rows."""
    shift, gradient = start
    metric = loss.steps(shift)
    if not isinstance(metric, Metric) or penalty.radius is not None:
        steps = _row_steps(metric)[:, None].astype(shift.dtype)
        return _descend(loss.gradient, penalty, start, steps, slack, max_steps)

    # The penalty is the same along any axes, so the descent can use the metric's.
    axes, steps = metric.axes.astype(shift.dtype), metric.steps.astype(shift.dtype)
    back = axes.T.copy()
    shift, taken = _descend(
        lambda turned: loss.gradient(turned @ back) @ axes,
        penalty,
        (shift @ axes, gradient @ axes),
        steps,
        slack,
        max_steps,
    )
    return shift @ back, taken


@_quietly
def _descend(
    gradient_at: Callable[[Floats], Floats],
    penalty: RowPenalty,
    start: tuple[Floats, Floats],
    steps: Floats,
    slack: Floats,
    max_steps: int,
) -> tuple[Floats, int]:
    shift, gradient = start
    ahead, run, limits = shift, 0, np.square(slack)
    for taken in range(1, max_steps + 1):
        point = ahead - steps * gradient
        if steps.shape[1] == 1:
            stepped = penalty.shrink(point, steps[:, 0])
        else:
            stepped = penalty.shrink_by_axis(point, steps, near=ahead)
        move = stepped - ahead
        force = move / steps
        if taken > 1 and not (row_dots(force, force) > limits).any():
            return stepped, taken

        progress = stepped - shift
        run = run + 1 if np.vdot(force, progress) > 0 else 0
        progress *= max(run - 1, 0) / (run + 2)
        move += progress
        trial = stepped + progress
        trial_gradient = gradient_at(trial)

        # Momentum along flat directions hides steep ones from this test, so its bounds are low.
        steepness = np.vdot(trial_gradient - gradient, move) / np.vdot(move, move / steps)
        if -np.inf < steepness <= 0.4 or not move.any():
            shift, ahead, gradient = stepped, trial, trial_gradient
            if steepness < 0.1:
                steps *= _GROWTH
        else:
            steps /= 2
    return shift, max_steps


def _row_steps(steps: Floats | Metric) -> Floats:
    return steps.steps.min(axis=1) if isinstance(steps, Metric) else steps
