"""Regularised canonical correlation between gold-only vectors and the proxy (Sarma et al. 2018)."""

import numpy as np

from gstl_cli.baselines.gold import both_views
from gstl_cli.model.penalty import row_lengths
from gstl_cli.model.problem import Problem
from gstl_cli.runtime.arrays import Floats

RIDGE = 1e-3
"""Added to each view's covariance, as a share of its mean variance."""


def score(problem: Problem) -> Floats:
    """The distance between each word's two projections."""
    gold, proxy = projections(*both_views(problem))
    return row_lengths(gold - proxy)


def projections(first: Floats, second: Floats, ridge: float = RIDGE) -> tuple[Floats, Floats]:
    """Both views in their canonical coordinates, the most correlated first."""
    first, second = _whitened(first, ridge), _whitened(second, ridge)
    left, _, right = np.linalg.svd(first.T @ second, full_matrices=False)
    return first @ left, second @ right.T


def _whitened(view: Floats, ridge: float) -> Floats:
    centred = view - view.mean(axis=0, dtype=np.float64)
    variances, axes = np.linalg.eigh(centred.T @ centred / len(view))
    whitened: Floats = centred @ (axes / np.sqrt(variances + (ridge * variances.mean() or 1.0)))
    return whitened
