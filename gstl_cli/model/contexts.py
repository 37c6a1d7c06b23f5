"""Context evidence: the vector that a word's company suggests.

A word's profile is the mean vector of the words around it, and how often each kind of function
word stands just before and after it. Most words keep their meaning, so a linear map from profiles
to vectors can be learned from the corpus itself. Each word is read by the map fitted without it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from gstl_cli.model.penalty import row_dots
from gstl_cli.proxy.neighbours import unit_rows
from gstl_cli.runtime.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SATURATION = 30.0
"""The count at which sampling noise falls to the size of the model's own error."""

_COMPANY_SCALE = 4.0
_RIDGE = 1.5
_PRIOR_SLOPE = 0.5
"""With little data the map falls back on this multiple of the mean context."""
_LEAST_SLOPE = 0.1
"""A shift is a misfit divided by τ, which must not vanish where contexts say little."""
_FREEDOM = 50
"""The most dimensions of a reading that count as independent."""
_TINY = 1e-9


def reliability(counts: Floats) -> Floats:
    """n / (n + SATURATION): the precision of what n uses say, as a share of its limit."""
    return counts / (counts + SATURATION)


def company(table: csr_array, families: Ints) -> csr_array:
    """The table with each row summing to 1, a word's own forms left out and set phrases damped."""
    weights: csr_array = table.astype(np.float32)
    own = np.repeat(families, np.diff(table.indptr)) == families[table.indices]
    weights.data = np.where(own, 0, np.minimum(weights.data, np.sqrt(weights.data)))
    weights.data /= np.repeat(np.maximum(weights.sum(axis=1), 1e-9), np.diff(table.indptr))
    return weights


def profiles(company: csr_array, units: Floats, slots: Floats, counts: Floats) -> Floats:
    """(d, k + s) from (d, k) unit vectors and (d, s) counts of the slots around each word."""
    shares = slots / np.maximum(counts, 1)[:, None]
    return np.hstack([_COMPANY_SCALE * (company @ units), shares])


class Company:
    """The reading y of each word's contexts, modelled as Normal(τ (u − ū), σ²/ω).

    y comes from a ridge regression of u − ū on the profiles, weighted by the reliability ω.
    """

    def __init__(self, profiles: Floats, units: Floats, counts: Floats) -> None:
        weights = reliability(counts)
        shares = weights / max(weights.sum(), _TINY)
        self.mean = shares @ units
        self.centred = units - self.mean
        self._centre = shares @ profiles
        inputs = profiles - self._centre
        weighted = inputs * weights[:, None]
        inverse = np.linalg.inv(weighted.T @ inputs + _RIDGE * np.eye(inputs.shape[1]))
        prior = _PRIOR_SLOPE * np.eye(inputs.shape[1], units.shape[1])
        self._map = inverse @ (weighted.T @ self.centred + _RIDGE * prior)
        self._influence = weighted @ inverse
        leverage = row_dots(self._influence, inputs)[:, None]
        self._surprise = (self.centred - inputs @ self._map) / (1 - leverage)
        self.readings = self.read(profiles)

        spread = float(shares @ row_dots(self.centred, self.centred)) + _TINY
        self.slope = max(
            _LEAST_SLOPE, float(shares @ row_dots(self.readings, self.centred)) / spread
        )
        misfit = self.readings - self.slope * self.centred
        cells = max(int(np.count_nonzero(counts)) * min(units.shape[1], _FREEDOM), 1)
        self.variance = float(weights @ row_dots(misfit, misfit)) / cells + _TINY

        self.agreement = row_dots(unit_rows(self.readings), unit_rows(self.centred))
        root = np.sqrt(weights)
        shortfall = root * (root @ self.agreement) / max(weights.sum(), _TINY) - self.agreement
        self.estrangement: Floats = shortfall / np.sqrt(shares @ shortfall**2 + _TINY)
        """(d,) how far the agreement falls short of that usual at the word's count: a z-score."""

    def read(self, profiles: Floats) -> Floats:
        """(d, k) y from profiles in this or other text, each by the map without its word."""
        inputs = profiles - self._centre
        own_part = row_dots(self._influence, inputs)[:, None] * self._surprise
        readings: Floats = inputs @ self._map - own_part
        return readings

    def misfit(self, profiles: Floats) -> Floats:
        """(d, k) y − τ (u − ū)"""
        misfit: Floats = self.read(profiles) - self.slope * self.centred
        return misfit
