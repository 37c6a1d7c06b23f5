"""An unpenalised refit of the rows that moved most, which undoes the penalty's shrinkage."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from gstl_cli.model.fitting import fit_loss
from gstl_cli.model.path import Search, Split, choose_strength
from gstl_cli.model.penalty import row_lengths
from gstl_cli.model.protocols import Loss
from gstl_cli.model.solver import minimise
from gstl_cli.runtime.arrays import Floats


def debiased_shift(loss: Loss, splits: Sequence[Split], most: int, search: Search) -> Floats:
    """Refit as many rows, up to `most`, as held-out error favours: perhaps none."""
    choice = choose_strength(splits, loss.noise, search=search)
    shift = fit_loss(loss, lambda: splits, choice.strength, search=search).shift
    errors = [min(point.held_out_error for point in choice.path)]
    errors += [
        fmean(
            split.error(refit_longest(split.loss, solution.shift, count))
            for split, solution in zip(splits, choice.solutions, strict=True)
        )
        for count in range(1, min(most, int(shift.any(axis=1).sum())) + 1)
    ]
    count = int(np.argmin(errors))
    return refit_longest(loss, shift, count) if count else shift


def refit_longest(loss: Loss, shift: Floats, count: int) -> Floats:
    """Minimise the bare loss over the `count` longest rows of `shift`, with the rest at zero."""
    rows = np.sort(np.argsort(-row_lengths(shift) * loss.weights)[:count])
    refitted = loss.origin
    refitted[rows] = minimise(loss.restrict(rows), shift[rows], 1e-3, 200)
    return refitted
