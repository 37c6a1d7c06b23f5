"""The paper's linear loss: ‖X − UUᵀ‖²_F over all cells of the table, with U = P + Δ."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.losses.factorised import FactorisedLoss
from gstl_cli.model.penalty import row_dots
from gstl_cli.model.problem import Problem
from gstl_cli.model.protocols import HeldOutError, Metric
from gstl_cli.runtime.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# A working set this small, or with this share of its cells filled, multiplies faster if dense.
_DENSE_ROWS, _DENSE_SHARE = 100, 0.1


@dataclass(frozen=True)
class LinearLoss(FactorisedLoss):
    """The loss for a symmetric (d, d) table that is already on the scale of PPᵀ."""

    table: csr_array
    proxy: Floats
    noise: float = 1.0

    def value(self, shift: Floats) -> float:
        """‖X‖² − 2⟨U, XU⟩ + ‖UᵀU‖²"""
        vectors = np.add(self.proxy, shift, dtype=np.float64)
        cells, gram = self.table.data.astype(np.float64), vectors.T @ vectors
        return float(
            cells @ cells - 2 * np.vdot(vectors, self.table @ vectors) + np.vdot(gram, gram)
        )

    def gradient(self, shift: Floats) -> Floats:
        """4(U(UᵀU) − XU)"""
        vectors = self.proxy + shift
        gradient: Floats = 4 * (vectors @ (vectors.T @ vectors) - self.table @ vectors)
        return gradient

    def restrict(self, rows: Ints) -> _LinearRows:
        others = self.proxy.copy()
        others[rows] = 0
        table = self.table[rows]
        block = table[:, rows]
        dense = len(rows) <= _DENSE_ROWS or block.nnz >= _DENSE_SHARE * len(rows) ** 2
        return _LinearRows(
            block.toarray() if dense else block,
            self.proxy[rows],
            others.T @ others,
            table @ others,
        )


@dataclass(frozen=True)
class _LinearRows:
    """The rows that stay put matter only through their share of UᵀU and of XU."""

    table: csr_array | Floats
    proxy: Floats
    other_gram: Floats
    other_pull: Floats

    def gradient(self, shift: Floats) -> Floats:
        vectors = self.proxy + shift
        gram = self.other_gram + vectors.T @ vectors
        gradient: Floats = 4 * (vectors @ gram - self.table @ vectors - self.other_pull)
        return gradient

    def steps(self, shift: Floats) -> Metric:
        """A row's curvature is about 4(UᵀU + the length of its row of X − UUᵀ)."""
        vectors = self.proxy + shift
        gram = vectors.T @ vectors
        spreads, axes = np.linalg.eigh(self.other_gram + 2 * gram)
        squares = (self.table**2).sum(axis=1)
        misfits = squares + row_dots(vectors, vectors @ gram - 2 * (self.table @ vectors))
        # Rounding error decides both terms once they are far below the largest.
        floor = 1e-6 * spreads[-1] or 1.0
        curvatures = np.maximum(spreads, floor) + 1.5 * np.sqrt(np.maximum(misfits, 0))[:, None]
        return Metric(axes, 1 / (4 * curvatures))


def fitted_scale(table: csr_array, proxy: Floats) -> float:
    """The s that brings s·PPᵀ nearest the table: ⟨P, XP⟩ / ‖PᵀP‖²."""
    size = float(np.linalg.norm(proxy.T @ proxy)) or 1.0
    scale = float(np.vdot(proxy, table @ proxy)) / size**2
    # A proxy that says nothing of the table has no best positive scale: match their sizes.
    return scale if scale > 0 else float(np.linalg.norm(table.data)) / size or 1.0


@dataclass(frozen=True)
class LinearEstimator:
    """Divides the table by the fitted scale, which leaves Δ on the proxy's own."""

    problem: Problem
    rescale: bool = True
    """False for a proxy that was fitted with this loss to a table that sums to 1."""

    def loss(self, folds: Sequence[Fold]) -> LinearLoss:
        table = self.problem.observe(folds).table.astype(np.float64)
        proxy = self.problem.proxy.astype(np.float64)
        total = float(table.sum()) or 1.0
        scale = fitted_scale(table, proxy) if self.rescale else total
        return LinearLoss((table / scale).astype(np.float32), proxy.astype(np.float32), total**-0.5)

    def held_out(self, loss: LinearLoss, folds: Sequence[Fold]) -> HeldOutError:
        """The share of the held-out table's sum of squares that is left unexplained."""
        table = self.problem.observe(folds).table.astype(np.float64)
        table = table * (float(loss.table.sum()) / (table.sum() or 1.0))
        held, squares = LinearLoss(table, loss.proxy), float(table.data @ table.data) or 1.0
        return lambda shift: held.value(shift) / squares

    def to_proxy(self, loss: LinearLoss, shift: Floats) -> Floats:
        return shift
