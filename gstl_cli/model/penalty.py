"""The row penalty: λ Σ_j w_j ‖Δ_j‖, optionally subject to Σ_j w_j ‖Δ_j‖ ≤ radius."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.runtime.arrays import Floats, Ints

# Small enough to vanish beside any length, large enough to divide by in single precision.
_TINY = 1e-30


def row_dots(left: Floats, right: Floats) -> Floats:
    """(k,) the dot product of each pair of rows."""
    dots: Floats = np.vecdot(left, right)
    return dots


def row_lengths(rows: Floats) -> Floats:
    """(k,) the Euclidean length of each row."""
    return np.sqrt(row_dots(rows, rows))


@dataclass(frozen=True)
class RowPenalty:
    """Charges for each row that moves, so that most rows stay exactly at zero."""

    strength: float
    weights: Floats
    radius: float | None = None

    def restrict(self, rows: Ints) -> "RowPenalty":
        """The penalty on those rows, with the others at zero."""
        return RowPenalty(self.strength, self.weights[rows], self.radius)

    def value(self, shift: Floats) -> float:
        """λ Σ_j w_j ‖Δ_j‖"""
        return self.strength * float(self.weights @ row_lengths(shift))

    def shrink(self, point: Floats, steps: Floats) -> Floats:
        """The proximal step: row z becomes max(0, 1 − η w λ/‖z‖)·z, with η its step size."""
        lengths = row_lengths(point)
        rates = steps * self.weights
        strength = self.strength
        if self.radius is not None:
            # The weighted length left at a given λ is the largest of these linear functions of
            # it, one for each number of rows kept. All of them must be within the radius.
            order = np.argsort(-lengths / rates)
            excess = np.cumsum((self.weights * lengths)[order]) - self.radius
            strength = max(strength, (excess / np.cumsum((self.weights * rates)[order])).max())
        kept: Floats = np.maximum(lengths - strength * rates, 0) / (lengths + _TINY)
        return point * kept[:, None]

    def shrink_by_axis(self, point: Floats, steps: Floats, near: Floats) -> Floats:
        """The proximal step with (k, r) step sizes and no radius: z_a becomes z_a t/(t + η_a w λ).

        t is the row's new length. One Newton step finds it from the length of the row in `near`,
        exactly so if that row is the answer.
        """
        if not self.strength:
            return point
        rates = steps * (self.strength * self.weights)[:, None]
        # Starting above zero keeps a tiny λ from overflowing.
        lengths = np.maximum(row_lengths(near), 1e-6 * row_lengths(point))
        spans = rates + lengths[:, None]
        direction = point / spans
        squares = row_dots(direction, direction)
        slopes = row_dots(direction / spans, direction)
        lengths += (squares * (np.sqrt(squares) - 1) - _TINY) / slopes
        kept = np.maximum(lengths, 0)[:, None]
        rates += kept
        shrunk: Floats = point * kept / rates
        return shrunk

    def violations(self, shift: Floats, gradient: Floats) -> Floats:
        """(k,) each row's distance from −gradient to the subdifferential, in units of λ."""
        lengths = row_lengths(shift)
        strength = self.binding_strength(shift, gradient)
        # The direction comes first: λ over a length of nearly 0 overflows single precision.
        charge = shift / (lengths + _TINY)[:, None] * (strength * self.weights)[:, None]
        pulls = row_lengths(gradient + charge) / self.weights
        return np.where(lengths > 0, pulls, np.maximum(pulls - strength, 0))

    def binding_strength(self, shift: Floats, gradient: Floats) -> float:
        """λ, plus the radius's Lagrange multiplier if the shift has reached it."""
        if self.radius is None:
            return self.strength
        length = float(self.weights @ row_lengths(shift))
        if length < self.radius * (1 - 1e-5):
            return self.strength
        return max(self.strength, -float(np.vdot(gradient, shift)) / length)
