"""The best factor UUᵀ of a symmetric table, from its leading eigenpairs."""

import numpy as np
from scipy.sparse import csr_array

from gstl_cli.runtime.arrays import Floats

_BLOCKS = 6
_SPARE_COLUMNS = 10


def leading_factor(table: csr_array | Floats, dimensions: int, seed: int = 0) -> Floats:
    """The (d, r) U that minimises ‖X − UUᵀ‖. Columns past the positive eigenvalues are zero.

    It is exact for a table of up to about 6r rows. For a larger one it is the best within a block
    Krylov space of that size, which takes a few products with the table and no d×d array.
    """
    size, width = table.shape[0], dimensions + _SPARE_COLUMNS
    if size <= _BLOCKS * width:
        basis = np.eye(size, dtype=table.dtype)
        reduced = table @ basis
    else:
        start = np.random.default_rng(seed).standard_normal((size, width), table.dtype)
        basis, reduced = _krylov_space(table, start)
    values, axes = np.linalg.eigh(reduced)
    kept = np.argsort(-values)[:dimensions]
    factor = np.zeros((size, dimensions), table.dtype)
    factor[:, : len(kept)] = basis @ (axes[:, kept] * np.sqrt(np.maximum(values[kept], 0)))
    return factor


def _krylov_space(table: csr_array | Floats, start: Floats) -> tuple[Floats, Floats]:
    """An orthonormal basis Q of XS, X²S and so on, and the lower triangle of QᵀXQ."""
    most = _BLOCKS * start.shape[1]
    basis = np.zeros((len(start), most), start.dtype, order="F")
    reduced = np.zeros((most, most), start.dtype)
    block, used = table @ start, 0
    for _ in range(_BLOCKS):
        # Twice, since the first pass leaves rounding error that normalising magnifies.
        for _ in range(2):
            block = _orthonormal(block - basis[:, :used] @ (basis[:, :used].T @ block))
        first, used = used, used + block.shape[1]
        basis[:, first:used] = block
        block = table @ block
        reduced[first:used, :used] = block.T @ basis[:, :used]
    return basis[:, :used], reduced[:used, :used]


def _orthonormal(block: Floats) -> Floats:
    precise = block.astype(np.float64)
    squares, axes = np.linalg.eigh(precise.T @ precise)
    kept = squares > 1e-12 * squares.max(initial=0)
    columns: Floats = precise @ (axes[:, kept] / np.sqrt(squares[kept]))
    return columns.astype(block.dtype)


def positive_pmi(table: csr_array) -> csr_array:
    """max(0, log(X_ij X_·· / X_i· X_·j)), which is zero wherever the table is."""
    totals = table.sum(axis=1)
    expected = (
        np.repeat(totals / (totals.sum() or 1), np.diff(table.indptr)) * totals[table.indices]
    )
    ratios = np.maximum(table.data / expected, 1).astype(np.float32)
    association = csr_array((np.log(ratios), table.indices, table.indptr), table.shape, copy=True)
    association.eliminate_zeros()
    return association
