"""`Cells.gradient` for large tables: compiled, so that each cell reads its column's vector once.

Nothing is cached on disk, so it works alike in a read-only installation.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from multiprocessing import parent_process

import numba
import numpy as np
from scipy.sparse import csr_array

from gstl_cli.runtime.arrays import Floats, Ints

_PIECES = 16
# Rows padded to a multiple of this, known when compiling, leave no slow remainder to a loop.
_LANES = 32
_CACHE_LINE = 64


@cache
def _accumulator(width: int) -> Callable[..., None]:
    @numba.njit(nogil=True, fastmath={"reassoc", "contract"})
    def accumulate(
        starts: Ints, columns: Ints, weights: Floats, targets: Floats, right: Floats, rows: Floats
    ) -> None:
        """Replace each of `rows` with its gradient."""
        own, total = np.empty(width, rows.dtype), np.empty(width, rows.dtype)
        zero = rows.dtype.type(0)
        for row in range(len(rows)):
            for axis in range(width):
                own[axis], total[axis] = rows[row, axis], zero
            last = starts[row + 1] - 1
            # Four cells at a time share each load and store of the row's own two vectors.
            for i in range(starts[row], last + 1, 4):
                j, k, m = min(i + 1, last), min(i + 2, last), min(i + 3, last)
                a, b = right[columns[i]], right[columns[j]]
                c, d = right[columns[k]], right[columns[m]]
                p, q, r, s = -targets[i], -targets[j], -targets[k], -targets[m]
                for axis in range(width):
                    p += own[axis] * a[axis]
                    q += own[axis] * b[axis]
                    r += own[axis] * c[axis]
                    s += own[axis] * d[axis]
                # A cell that was repeated to make up the four counts once.
                p, q = p * weights[i], q * weights[j] if j > i else zero
                r, s = r * weights[k] if k > j else zero, s * weights[m] if m > k else zero
                for axis in range(width):
                    total[axis] += p * a[axis] + q * b[axis] + r * c[axis] + s * d[axis]
            for axis in range(width):
                rows[row, axis] = total[axis]

    return accumulate


def compiled_gradient(
    weights: csr_array, targets: Floats, left: Floats, right: Floats, threads: int | None
) -> Floats:
    """Each row is summed by one thread, so the result does not depend on how many there are."""
    rows, right = _padded(left), _padded(right)
    accumulate = _accumulator(rows.shape[1])
    # Unsigned, so that indexing needs no test for a place counted from the end.
    columns = weights.indices.view(f"u{weights.indices.itemsize}")
    cuts = np.searchsorted(weights.indptr, np.linspace(0, weights.nnz, _PIECES, endpoint=False))

    def run(piece: tuple[int, int]) -> None:
        top, bottom = piece
        accumulate(weights.indptr[top:], columns, weights.data, targets, right, rows[top:bottom])

    with ThreadPoolExecutor(threads or (1 if parent_process() else os.cpu_count())) as pool:
        list(pool.map(run, pairwise([*cuts, len(rows)])))
    return np.ascontiguousarray(rows[:, : left.shape[1]])


def _padded(rows: Floats) -> Floats:
    """A copy with zeros up to a multiple of `_LANES` columns, each row starting a cache line."""
    height, width = len(rows), -(-rows.shape[1] // _LANES) * _LANES
    space = np.empty(height * width + _CACHE_LINE, rows.dtype)
    first = -space.ctypes.data % _CACHE_LINE // space.itemsize
    padded = space[first : first + height * width].reshape(height, width)
    padded[:, : rows.shape[1]], padded[:, rows.shape[1] :] = rows, 0
    return padded
