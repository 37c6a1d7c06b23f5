"""The everyday words that lie nearest to a vector."""

import numpy as np

from gstl_cli.proxy.background import Background
from gstl_cli.runtime.arrays import Floats, Ints

EVERYDAY = 20_000
_BATCH = 256


def unit_rows(vectors: Floats) -> Floats:
    """Each row at length 1; a zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    units: Floats = vectors / np.maximum(lengths, 1e-30)
    return units


def nearest(background: Background, points: Floats, count: int) -> tuple[Ints, Floats]:
    """For (m, k) whitened points: (m, count) positions in the background, and their cosines.

    Nearest first, among the commonest `EVERYDAY` words. A word is its own nearest neighbour.
    """
    candidates = unit_rows(background.points[:EVERYDAY])
    count = min(count, len(candidates))
    queries = unit_rows(points).astype(np.float32)
    positions = np.empty((len(points), count), dtype=np.intp)
    cosines = np.empty((len(points), count), dtype=np.float32)
    for start in range(0, len(points), _BATCH):
        batch = slice(start, start + _BATCH)
        similarity = queries[batch] @ candidates.T
        best = np.argpartition(-similarity, count - 1, axis=1)[:, :count]
        values = np.take_along_axis(similarity, best, axis=1)
        order = np.argsort(-values, axis=1, kind="stable")
        positions[batch] = np.take_along_axis(best, order, axis=1)
        cosines[batch] = np.take_along_axis(values, order, axis=1)
    return positions, cosines
