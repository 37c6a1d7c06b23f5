"""Three distances between two sets of points, none of which grows as the sets shrink."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gstl_cli.runtime.arrays import Floats

FOLDS = 5
RIDGE = 1.0
"""The classifier's penalty, beside a variance of about 1 in each coordinate."""


@dataclass(frozen=True)
class Cloud:
    """n points in k dimensions, and what each distance needs from them alone."""

    points: Floats
    """(n, k) in random order, each of length √k."""

    @cached_property
    def self_similarity(self) -> float:
        """The mean of the kernel over pairs of different points."""
        n = len(self.points)
        return (_kernel_sum(self.points, self.points) - n) / (n * (n - 1))

    @cached_property
    def covariance(self) -> Floats:
        """S, (k, k)."""
        return np.atleast_2d(np.cov(self.points, rowvar=False))

    @cached_property
    def covariance_square(self) -> float:
        """An unbiased estimate of ‖Σ‖²_F; ‖S‖²_F is too large by about k²/n."""
        n, s = len(self.points), self.covariance
        centred = self.points - self.points.mean(axis=0, dtype=np.float64)
        fourth = ((centred**2).sum(axis=1) ** 2).sum() / (n - 1)
        total = (n - 1) * (n - 2) * (s**2).sum() + np.trace(s) ** 2 - n * fourth
        return float(total * (n - 1) / (n * (n - 2) * (n - 3)))

    @cached_property
    def training_moments(self) -> tuple[Floats, Floats]:
        """The mean (FOLDS, k) and the covariance (FOLDS, k, k) without each fold in turn."""
        rest = [np.delete(self.points, slice(fold, None, FOLDS), axis=0) for fold in range(FOLDS)]
        return (
            np.array([points.mean(axis=0) for points in rest]),
            np.array([np.atleast_2d(np.cov(points, rowvar=False, bias=True)) for points in rest]),
        )


def mmd(a: Cloud, b: Cloud) -> float:
    """The unbiased squared maximum mean discrepancy, with the kernel exp(−‖x − y‖² / 2k)."""
    across = _kernel_sum(a.points, b.points) / (len(a.points) * len(b.points))
    return a.self_similarity + b.self_similarity - 2 * across


def coral(a: Cloud, b: Cloud) -> float:
    """An unbiased estimate of ‖Σ_a − Σ_b‖²_F / 4k²."""
    across = float((a.covariance * b.covariance).sum())
    return (a.covariance_square + b.covariance_square - 2 * across) / (4 * a.covariance.size)


def a_distance(a: Cloud, b: Cloud) -> float:
    """2(1 − 2ε), for the cross-validated error ε of a ridge classifier that weighs both alike."""
    (mean_a, spread_a), (mean_b, spread_b) = a.training_moments, b.training_moments
    spread = (spread_a + spread_b) / 2 + RIDGE * np.eye(mean_a.shape[1])
    normals = np.linalg.solve(spread, (mean_a - mean_b)[..., None])[..., 0]
    middles = (mean_a + mean_b) / 2

    def taken_for_a(points: Floats) -> float:
        fold = np.arange(len(points)) % FOLDS
        return float(np.mean(np.einsum("ij,ij->i", points - middles[fold], normals[fold]) > 0))

    error = (1 - taken_for_a(a.points) + taken_for_a(b.points)) / 2
    return 2 * (1 - 2 * error)


def _kernel_sum(x: Floats, y: Floats) -> float:
    # For points of length √k, −‖x − y‖² / 2k is x·y / k − 1.
    products = (x / x.shape[1]) @ y.T
    return float(np.exp(products, out=products).sum(axis=1).sum(dtype=np.float64) / np.e)
