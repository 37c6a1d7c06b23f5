"""Gold-only vectors, rotated onto the proxy's."""

import numpy as np

from gstl_cli.baselines.gold import both_views
from gstl_cli.model.penalty import row_lengths
from gstl_cli.model.problem import Problem
from gstl_cli.runtime.arrays import Floats


def score(problem: Problem) -> Floats:
    """The distance between each word's two rows."""
    return aligned_distances(*both_views(problem))


def aligned_distances(vectors: Floats, target: Floats) -> Floats:
    """(d,) row distances after the orthogonal map that brings `vectors` nearest to `target`."""
    left, _, right = np.linalg.svd(vectors.T @ target)
    return row_lengths(vectors @ (left @ right) - target)
