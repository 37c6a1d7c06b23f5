"""The estimator for any symmetric table of counts: a network as well as a text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import coo_array, csr_array, sparray, triu

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.fitting import fit_shift
from gstl_cli.model.losses.glove import GloveEstimator
from gstl_cli.model.losses.linear import LinearEstimator
from gstl_cli.model.pretraining import factorise
from gstl_cli.model.problem import Fit, Observations, Problem
from gstl_cli.model.protocols import Estimator
from gstl_cli.runtime.arrays import Floats
from gstl_cli.runtime.errors import InputError

MatrixLoss = Literal["linear", "glove"]
_FOLD_SHARES = (0.8, 0.1, 0.1)


@dataclass(frozen=True)
class MatrixFit:
    """A shift for the rows that the proxy has. The arrays in `fit` follow `names`."""

    names: Sequence[str]
    fit: Fit
    vectors: Floats
    """(d, r) P + Δ"""

    def ranking(self) -> list[tuple[str, float]]:
        """Each name with its score, most shifted first. A score above 0 is the distance moved."""
        scored = zip(self.names, self.fit.scores.tolist(), strict=True)
        return sorted(scored, key=lambda pair: (-pair[1], pair[0]))


def embed_matrix(
    matrix: ArrayLike | sparray,
    names: Sequence[str],
    dimensions: int,
    *,
    loss: MatrixLoss = "linear",
    seed: int = 0,
) -> dict[str, Floats]:
    """Stage one: a vector for each row of a symmetric, non-negative matrix, dense or sparse."""
    vectors = factorise(_checked(matrix, names, loss), dimensions, loss, seed=seed)
    return dict(zip(names, vectors, strict=True))


def fit_matrix(
    matrix: ArrayLike | sparray,
    names: Sequence[str],
    proxy: Mapping[str, ArrayLike],
    *,
    loss: MatrixLoss = "linear",
    strength: float | None = None,
    radius: float | None = None,
    seed: int = 0,
) -> MatrixFit:
    """Stage two: find the few rows of the matrix that their proxy vectors do not explain.

    Rows that the proxy lacks are left out. With no `strength`, λ is chosen on a fifth of the
    counts, drawn at random. `radius` caps the sum of the distances moved.
    """
    table = _checked(matrix, names, loss)
    shared = [row for row, name in enumerate(names) if name in proxy]
    if not shared:
        raise InputError("matrix: the proxy has none of its names. Give vectors by the same names.")
    kept = [names[row] for row in shared]
    rows = [np.asarray(proxy[name], np.float64) for name in kept]
    if any(row.shape != (rows[0].size,) or not np.isfinite(row).all() for row in rows):
        raise InputError("proxy: its vectors differ in length or are not finite. Mend them.")
    problem = thinned_problem(table[shared][:, shared], np.array(rows), seed)
    estimator: Estimator[Any] = (LinearEstimator if loss == "linear" else GloveEstimator)(problem)
    fit = fit_shift(estimator, strength, radius)
    return MatrixFit(kept, fit, problem.proxy + fit.shift)


def thinned_problem(table: csr_array, proxy: Floats, seed: int) -> Problem:
    """Deal each count to a fold at random. A fraction left over goes whole to one fold."""
    random = np.random.default_rng(seed)
    upper = triu(table, format="coo")
    fractions, wholes = np.modf(upper.data)
    dealt = random.multinomial(wholes.astype(np.int64), _FOLD_SHARES)
    parts = dealt + fractions[:, None] * random.multinomial(1, _FOLD_SHARES, upper.nnz)

    def observe(folds: Sequence[Fold]) -> Observations:
        half = coo_array((parts[:, list(folds)].sum(axis=1), upper.coords), upper.shape)
        whole: csr_array = csr_array(half + triu(half, 1).T)
        return Observations(whole, whole.sum(axis=1))

    return Problem(proxy, np.full(len(proxy), 1 / len(proxy)), round(table.sum()), observe, seed)


def _checked(matrix: Any, names: Sequence[str], loss: str) -> csr_array:
    table: csr_array = csr_array(matrix, dtype=np.float64, copy=True)
    table.sum_duplicates()
    table.eliminate_zeros()
    if loss not in ("linear", "glove"):
        raise InputError(f"matrix: there is no loss {loss!r} for it. Choose linear or glove.")
    if table.shape != (len(names), len(names)) or len(set(names)) < len(names):
        raise InputError(
            f"matrix: its shape is {table.shape}, with {len(set(names))} distinct names. "
            "Give a square matrix and a different name for each row."
        )
    if not (table.nnz and np.isfinite(table.data).all() and table.data.min() > 0):
        raise InputError("matrix: it is empty, or has negative or missing values. Give counts.")
    if abs(table - table.T).max() > 1e-6 * table.max():
        raise InputError("matrix: it is not symmetric. Add its transpose to it.")
    return table
