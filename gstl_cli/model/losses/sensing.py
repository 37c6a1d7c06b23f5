"""The loss of the paper's theory: (1/n) ‖x − A(UUᵀ)‖², for n measurements x_i ≈ ⟨A_i, UUᵀ⟩."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gstl_cli.model.losses.factorised import FactorisedLoss
from gstl_cli.model.path import Split
from gstl_cli.model.solver import minimise
from gstl_cli.model.spectral import leading_factor
from gstl_cli.runtime.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Measurements:
    """Noisy linear measurements of a (d, d) matrix."""

    designs: Floats
    """(n, d, d) A_i"""
    values: Floats
    """(n,) x_i"""

    def select(self, wanted: Bools | slice) -> Measurements:
        return Measurements(self.designs[wanted], self.values[wanted])

    def residuals(self, vectors: Floats) -> Floats:
        """(n,) ⟨A_i, UUᵀ⟩ − x_i"""
        return self._flat @ (vectors @ vectors.T).ravel() - self.values

    def combine(self, coefficients: Floats) -> Floats:
        """(d, d) the symmetric part of Σ c_i A_i / n."""
        total = (coefficients @ self._flat).reshape(self.designs.shape[1:])
        return (total + total.T) / (2 * len(self.values))

    @cached_property
    def _flat(self) -> Floats:
        return self.designs.reshape(len(self.designs), -1)


@dataclass(frozen=True)
class SensingLoss(FactorisedLoss):
    """The loss at U = P + Δ."""

    measurements: Measurements
    proxy: Floats

    @property
    def noise(self) -> float:
        return float(len(self.measurements.values) ** -0.5)

    def value(self, shift: Floats) -> float:
        return float(np.mean(self.measurements.residuals(self.proxy + shift) ** 2))

    def gradient(self, shift: Floats) -> Floats:
        """(2/n)(G + Gᵀ)U, with G = Σ residual_i A_i."""
        vectors = self.proxy + shift
        return 4 * self.measurements.combine(self.measurements.residuals(vectors)) @ vectors

    def restrict(self, rows: Ints) -> _SensingRows:
        return _SensingRows(self, rows)

    def splits(self, folds: int = 5) -> list[Split]:
        """Cross-validation over the measurements: there are too few to hold out just once."""
        fold_of = np.arange(len(self.measurements.values)) % folds

        def part(wanted: Bools) -> SensingLoss:
            return SensingLoss(self.measurements.select(wanted), self.proxy)

        return [Split(part(fold_of != fold), part(fold_of == fold).value) for fold in range(folds)]


@dataclass(frozen=True)
class _SensingRows:
    loss: SensingLoss
    rows: Ints

    def gradient(self, shift: Floats) -> Floats:
        whole = self.loss.origin
        whole[self.rows] = shift
        return self.loss.gradient(whole)[self.rows]

    def steps(self, shift: Floats) -> Floats:
        spread = np.linalg.norm(self.loss.proxy.T @ self.loss.proxy)
        crowding = 1 + shift.size / len(self.loss.measurements.values)
        return np.full(len(shift), 1 / (4 * spread * crowding))


def recover(measurements: Measurements, rank: int) -> Floats:
    """(d, r) stage one, or the gold-only estimate: no penalty, from the spectral start."""
    start = leading_factor(measurements.combine(measurements.values), rank)
    loss = SensingLoss(measurements, start)
    return start + minimise(loss.restrict(np.arange(len(start))), loss.origin, 1e-4, 1000)
