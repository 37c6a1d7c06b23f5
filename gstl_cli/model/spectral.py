"""The best factor UUᵀ of a symmetric table, from its leading eigenpairs."""

import numpy as np
from scipy.sparse import csr_array

from gstl_cli.runtime.arrays import Floats

# Up to this many rows for each dimension, a dense decomposition is the smaller job.
_DENSE_ROWS = 4


def leading_factor(table: csr_array | Floats, dimensions: int, seed: int = 0) -> Floats:
    """The (d, r) U that minimises ‖X − UUᵀ‖. Columns past the positive eigenvalues are zero."""
    size = table.shape[0]
    factor = np.zeros((size, dimensions), table.dtype)
    if not abs(table).sum():
        return factor
    if size <= _DENSE_ROWS * dimensions:
        values, vectors = np.linalg.eigh(table.toarray() if isinstance(table, csr_array) else table)
    else:
        from scipy.sparse.linalg import eigsh

        values, vectors = eigsh(table, dimensions, which="LA", tol=1e-4, rng=seed)
    kept = np.argsort(-values)[:dimensions]
    factor[:, : len(kept)] = vectors[:, kept] * np.sqrt(np.maximum(values[kept], 0))
    return factor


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
