"""`Cells.gradient` for large tables: compiled, so that each cell reads its column's vector once."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from multiprocessing import parent_process

import numba
import numpy as np
from scipy.sparse import csr_array

from gstl_cli.runtime.arrays import Floats, Ints

_PIECES = 64


@numba.njit(nogil=True, fastmath={"reassoc", "contract"})
def _accumulate(
    starts: Ints,
    columns: Ints,
    weights: Floats,
    targets: Floats,
    left: Floats,
    right: Floats,
    gradient: Floats,
) -> None:
    for row in range(len(left)):
        own, total = left[row], gradient[row]
        first, stop = starts[row], starts[row + 1]
        # Four cells at a time share each load and store of the row's own two vectors.
        for cell in range(first, stop - 3, 4):
            a, b = right[columns[cell]], right[columns[cell + 1]]
            c, d = right[columns[cell + 2]], right[columns[cell + 3]]
            p, q, r, s = -targets[cell], -targets[cell + 1], -targets[cell + 2], -targets[cell + 3]
            for axis in range(len(own)):
                p += own[axis] * a[axis]
                q += own[axis] * b[axis]
                r += own[axis] * c[axis]
                s += own[axis] * d[axis]
            p, q = p * weights[cell], q * weights[cell + 1]
            r, s = r * weights[cell + 2], s * weights[cell + 3]
            for axis in range(len(own)):
                total[axis] += p * a[axis] + q * b[axis] + r * c[axis] + s * d[axis]
        for cell in range(stop - (stop - first) % 4, stop):
            a, p = right[columns[cell]], -targets[cell]
            for axis in range(len(own)):
                p += own[axis] * a[axis]
            p *= weights[cell]
            for axis in range(len(own)):
                total[axis] += p * a[axis]


def compiled_gradient(
    weights: csr_array, targets: Floats, left: Floats, right: Floats, threads: int | None
) -> Floats:
    """Each row is summed by one thread, so the result does not depend on how many there are."""
    left, right = np.ascontiguousarray(left), np.ascontiguousarray(right)
    gradient = np.zeros_like(left)
    cuts = np.searchsorted(weights.indptr, np.linspace(0, weights.nnz, _PIECES + 1))

    def run(piece: tuple[int, int]) -> None:
        rows = slice(*piece)
        starts = weights.indptr[rows.start :]
        _accumulate(
            starts, weights.indices, weights.data, targets, left[rows], right, gradient[rows]
        )

    with ThreadPoolExecutor(threads or (1 if parent_process() else os.cpu_count())) as pool:
        list(pool.map(run, pairwise(cuts)))
    return gradient
