"""Stage two: fit a row-sparse shift, and judge it on text that played no part in the fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.path import Search, Split, choose_strength
from gstl_cli.model.penalty import RowPenalty, row_lengths
from gstl_cli.model.problem import Fit, PathPoint
from gstl_cli.model.protocols import Estimator, Loss, LossT
from gstl_cli.model.solver import pulls, solve, start_at, unmoved

GOLD_ONLY_STEPS = 300
_CEILING = 10
"""A λ beyond this many times λ_max moves nothing either, but would round every score to −1."""


def fit_shift(
    estimator: Estimator[LossT],
    strength: float | None = None,
    radius: float | None = None,
    search: Search | None = None,
) -> Fit:
    """Fit the whole corpus at λ = `strength`, or with None at the λ of least held-out error."""
    loss, fit = fit_whole(estimator, strength, radius, search)
    return replace(fit, shift=estimator.to_proxy(loss, fit.shift))


def fit_whole(
    estimator: Estimator[LossT],
    strength: float | None = None,
    radius: float | None = None,
    search: Search | None = None,
) -> tuple[LossT, Fit]:
    """The whole corpus's loss, and `fit_shift`'s result in that loss's own coordinates."""

    def splits() -> list[Split]:
        training = estimator.loss([Fold.TRAIN])
        return [Split(training, estimator.held_out(training, [Fold.VALIDATION, Fold.TEST]))]

    loss = estimator.loss(tuple(Fold))
    return loss, fit_loss(loss, splits, strength, radius, search)


def fit_loss(
    loss: Loss,
    splits: Callable[[], Sequence[Split]],
    strength: float | None = None,
    radius: float | None = None,
    search: Search | None = None,
) -> Fit:
    """`fit_shift` for data that is split some other way. The shift is in the loss's coordinates."""
    if strength is not None and not 0 <= strength < np.inf:
        raise ValueError(f"λ must be a number from 0 up, not {strength}.")
    if radius is not None and not radius > 0:
        raise ValueError(f"The radius must be above 0, not {radius}.")
    search = search or Search.suited_to(loss)
    start = unmoved(loss)
    first_pulls = pulls(loss, start)
    max_strength = float(first_pulls.max())
    path: tuple[PathPoint, ...] = ()
    if strength is None:
        choice = choose_strength(splits(), loss.noise, max_strength, radius, search)
        strength, path = choice.strength, choice.path
        if strength < max_strength:
            start = start_at(loss, choice.solutions[0].shift)
    penalty = RowPenalty(min(strength, _CEILING * max_strength), loss.weights, radius)
    yardstick = search.yardstick(max(penalty.strength, search.depth * max_strength), first_pulls)
    solution = solve(loss, penalty, start, search.tolerance * yardstick)

    lengths = row_lengths(solution.shift) * loss.weights
    binding = penalty.binding_strength(solution.shift, solution.gradient) or 1.0
    threshold = max(binding, float(np.finfo(np.float32).tiny))
    nearness = np.minimum(pulls(loss, solution), threshold) / threshold - 1
    return Fit(
        shift=solution.shift,
        scores=np.where(lengths > 0, lengths, nearness),
        strength=strength,
        max_strength=max_strength,
        path=path,
        converged=solution.converged,
        violation=solution.violation / (max_strength or 1.0),
    )


@dataclass(frozen=True)
class HeldOutErrors:
    """Errors on the test fold of three estimates that were fitted to the training fold."""

    proxy: float
    """Δ = 0"""
    gold: float
    """λ = 0, stopped after `GOLD_ONLY_STEPS` if it has not converged."""
    transfer: float
    strength: float
    """The λ of `transfer`, chosen on the validation fold."""


def held_out_errors(estimator: Estimator[LossT], search: Search | None = None) -> HeldOutErrors:
    """Compare proxy-only, gold-only and transfer on text that none of them has seen."""
    loss = estimator.loss([Fold.TRAIN])
    search = search or Search.suited_to(loss)
    split = Split(loss, estimator.held_out(loss, [Fold.VALIDATION]))
    choice = choose_strength([split], loss.noise, search=search)
    tolerance = search.depth * choice.path[0].strength
    gold = solve(
        loss, RowPenalty(0.0, loss.weights), choice.solutions[0], tolerance, GOLD_ONLY_STEPS
    )
    error = estimator.held_out(loss, [Fold.TEST])
    return HeldOutErrors(
        error(loss.origin), error(gold.shift), error(choice.solutions[0].shift), choice.strength
    )
