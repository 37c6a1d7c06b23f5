"""Kernel CCA between gold-only vectors and the proxy, with Gaussian kernels (Sarma et al. 2018)."""

import numpy as np

from gstl_cli.baselines.cca import projections
from gstl_cli.baselines.gold import both_views
from gstl_cli.model.penalty import row_dots, row_lengths
from gstl_cli.model.problem import Problem
from gstl_cli.runtime.arrays import Floats

LANDMARKS = 300
"""Past this many words, the kernel is Nyström's approximation from a sample of them."""
RIDGE = 1.0


def score(problem: Problem) -> Floats:
    """The distance between each word's two projections, in the proxy's number of dimensions."""
    size, dimensions = problem.proxy.shape
    landmarks = np.random.default_rng(problem.seed).permutation(size)[:LANDMARKS]
    views = both_views(problem)
    first, second = (kernel_features(view, view[landmarks]) for view in views)
    gold, proxy = projections(first, second, RIDGE)
    return row_lengths((gold - proxy)[:, :dimensions])


def kernel_features(points: Floats, landmarks: Floats) -> Floats:
    """Rows whose dot products are the kernel. Its width is the landmarks' median distance."""
    among = _squared_distances(landmarks, landmarks)
    width = 2 * (float(np.median(among)) or 1.0)
    values, axes = np.linalg.eigh(np.exp(-among / width))
    kept = values > 1e-8 * values[-1]
    similarities = np.exp(-_squared_distances(points, landmarks) / width)
    features: Floats = similarities @ (axes[:, kept] / np.sqrt(values[kept]))
    return features


def _squared_distances(left: Floats, right: Floats) -> Floats:
    left, right = left.astype(np.float64), right.astype(np.float64)
    squares = row_dots(left, left)[:, None] + row_dots(right, right) - 2 * left @ right.T
    distances: Floats = np.maximum(squares, 0)
    return distances
