"""The paper's linear loss: ‖X − UUᵀ‖²_F over all cells of the table, with U = P + Δ."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.problem import Problem
from gstl_cli.model.protocols import HeldOutError
from gstl_cli.runtime.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# For a working set this small, a sparse product is mostly overhead.
_DENSE_ROWS = 100


@dataclass(frozen=True)
class LinearLoss:
    """The loss for a symmetric (d, d) table that is already on the scale of PPᵀ."""

    table: csr_array
    proxy: Floats
    noise: float = 1.0
    separable = False

    @property
    def origin(self) -> Floats:
        return np.zeros_like(self.proxy)

    @cached_property
    def weights(self) -> Floats:
        return np.ones(len(self.proxy), self.proxy.dtype)

    def value(self, shift: Floats) -> float:
        """‖X‖² − 2⟨U, XU⟩ + ‖UᵀU‖²"""
        vectors = self.proxy + shift
        cells, gram = self.table.data, vectors.T @ vectors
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
        return _LinearRows(
            block.toarray() if len(rows) <= _DENSE_ROWS else block,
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

    def steps(self, shift: Floats) -> Floats:
        vectors = self.proxy + shift
        # The Frobenius norm bounds the largest eigenvalue, and closely when one dominates.
        spread = np.linalg.norm(self.other_gram + 2 * vectors.T @ vectors)
        steps: Floats = 1 / (4 * (spread + np.sqrt((self.table**2).sum(axis=1))))
        return steps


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
        return LinearLoss(table / scale, proxy, noise=total**-0.5)

    def held_out(self, loss: LinearLoss, folds: Sequence[Fold]) -> HeldOutError:
        """The share of the held-out table's sum of squares that is left unexplained."""
        table = self.problem.observe(folds).table.astype(np.float64)
        table = table * (loss.table.sum() / (table.sum() or 1.0))
        held, squares = LinearLoss(table, loss.proxy), float(table.data @ table.data) or 1.0
        return lambda shift: held.value(shift) / squares

    def to_proxy(self, loss: LinearLoss, shift: Floats) -> Floats:
        return shift
