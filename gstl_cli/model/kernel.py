"""`Cells.gradient` for large tables: compiled, so that each cell reads its column's vector once."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise

import numba
import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import ThreadpoolController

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
        for cell in range(starts[row], starts[row + 1]):
            other = right[columns[cell]]
            residual = -targets[cell]
            for axis in range(len(own)):
                residual += own[axis] * other[axis]
            residual *= weights[cell]
            for axis in range(len(own)):
                total[axis] += residual * other[axis]


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def compiled_gradient(weights: csr_array, targets: Floats, left: Floats, right: Floats) -> Floats:
    """Rows are shared among as many threads as BLAS may use. The result does not depend on it."""
    left, right = np.ascontiguousarray(left), np.ascontiguousarray(right)
    gradient = np.zeros_like(left)
    cuts = np.searchsorted(weights.indptr, np.linspace(0, weights.nnz, _PIECES + 1))

    def run(piece: tuple[int, int]) -> None:
        rows = slice(*piece)
        starts = weights.indptr[rows.start :]
        _accumulate(
            starts, weights.indices, weights.data, targets, left[rows], right, gradient[rows]
        )

    threads = min((library["num_threads"] for library in _blas().info()), default=None)
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(run, pairwise(cuts)))
    return gradient
