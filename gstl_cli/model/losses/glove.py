"""The paper's GloVe loss, tied: Σ f(X_ij)(U_i·U_j + b_i + b_j − log X_ij)², U = (P + Δ)/2.

The paper has word and context vectors and penalises their sum. Their difference is then free, and
can absorb a small corpus whole. The table is symmetric, so here they are equal.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.sparse.linalg import cg

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.cells import Cells
from gstl_cli.model.losses.factorised import FactorisedLoss
from gstl_cli.model.problem import Problem
from gstl_cli.model.protocols import HeldOutError, Metric
from gstl_cli.runtime.arrays import Floats, Ints

# Keeps the biases defined for a word with no cells, or for two words that meet only each other.
_BIAS_RIDGE = 1e-6


@dataclass(frozen=True)
class GloveLoss(FactorisedLoss):
    """The loss with its biases fitted to the proxy, and then held."""

    cells: Cells
    """With targets log X_ij − b_i − b_j."""
    proxy: Floats
    biases: Floats

    @classmethod
    def of(cls, table: csr_array, proxy: Floats) -> GloveLoss:
        """Fit the biases by least squares at Δ = 0."""
        cells = Cells.of(table, proxy.dtype.type)
        misfit = cells.residuals(proxy / 2, proxy / 2).astype(np.float64)
        weights = cells.weights.astype(np.float64)
        offset = -(weights.data @ misfit) / (weights.sum() or 1.0)
        totals = weights.sum(axis=1) + _BIAS_RIDGE
        deviations, _ = cg(
            weights + diags_array(totals),
            -cells.weighted(misfit + offset).sum(axis=1),
            rtol=1e-8,
            M=diags_array(1 / totals),
        )
        biases = (deviations + offset / 2).astype(proxy.dtype)
        return cls(_without_biases(cells, biases), proxy, biases)

    @property
    def noise(self) -> float:
        return float(np.linalg.norm(self.cells.weights.data)) or 1.0

    def residuals(self, shift: Floats) -> Floats:
        """U_i·U_j + b_i + b_j − log X_ij for each cell."""
        halves = (self.proxy + shift) / 2
        return self.cells.residuals(halves, halves)

    def value(self, shift: Floats) -> float:
        return float(self.cells.weights.data @ self.residuals(shift).astype(np.float64) ** 2)

    def gradient(self, shift: Floats) -> Floats:
        """2 Σ_j f_ij · residual_ij · U_j"""
        halves = (self.proxy + shift) / 2
        return 2 * self.cells.gradient(halves, halves)

    def restrict(self, rows: Ints) -> _GloveRows:
        return _GloveRows(self.cells.restrict(rows), self.proxy[rows], rows, self.proxy / 2)


@dataclass(frozen=True)
class _GloveRows:
    cells: Cells
    proxy: Floats
    rows: Ints
    halves: Floats
    """(d, r) U, whose working rows are overwritten at each call."""

    def gradient(self, shift: Floats) -> Floats:
        self.halves[self.rows] = own = (self.proxy + shift) / 2
        return 2 * self.cells.gradient(own, self.halves)

    def steps(self, shift: Floats) -> Metric:
        """A row's curvature is Σ_j f_ij U_j U_jᵀ, and in any direction some of its residuals."""
        self.halves[self.rows] = own = (self.proxy + shift) / 2
        halves, weights = self.halves, self.cells.weights
        spreads, axes = np.linalg.eigh((halves.T * weights.sum(axis=0)) @ halves)
        spreads = np.maximum(spreads, 1e-3 * spreads[-1] or 1.0)
        # Each row is taken to have the shape of their sum. One with few cells strays further.
        sizes = weights @ (np.square(halves @ axes) / spreads).mean(axis=1)
        cells = weights.sum(axis=1) ** 2 / ((weights**2).sum(axis=1) + _BIAS_RIDGE)
        sizes *= np.square(1 + np.sqrt(len(axes) / np.maximum(cells, 1)))
        pulls = self.cells.weighted(self.cells.residuals(own, halves))[:, self.rows]
        misfits = 4 * np.sqrt((pulls**2).sum(axis=1)) + _BIAS_RIDGE
        return Metric(axes, 1 / (np.outer(sizes, spreads) + misfits[:, None]))


def _without_biases(cells: Cells, biases: Floats) -> Cells:
    return Cells(cells.weights, cells.targets - biases[cells.rows] - biases[cells.weights.indices])


@dataclass(frozen=True)
class GloveEstimator:
    """The tied GloVe loss on a corpus."""

    problem: Problem

    def loss(self, folds: Sequence[Fold]) -> GloveLoss:
        table = self.problem.observe(folds).table
        return GloveLoss.of(table, self.problem.proxy.astype(np.float32))

    def held_out(self, loss: GloveLoss, folds: Sequence[Fold]) -> HeldOutError:
        """The weighted variance of the residuals: their mean reflects the size of the sample."""
        cells = _without_biases(Cells.of(self.problem.observe(folds).table), loss.biases)
        held = GloveLoss(cells, loss.proxy, loss.biases)
        shares = cells.weights.data / cells.weights.data.sum(dtype=np.float64)

        def error(shift: Floats) -> float:
            residuals = held.residuals(shift)
            return float(shares @ (residuals - shares @ residuals) ** 2)

        return error

    def to_proxy(self, loss: GloveLoss, shift: Floats) -> Floats:
        return shift
