"""One draw of the Gaussian sensing problem, and the three estimates of it."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.analysis.experiments.outcome import Seed
from gstl_cli.baselines.procrustes import aligned_distances
from gstl_cli.model.debiasing import debiased_shift
from gstl_cli.model.fitting import fit_loss
from gstl_cli.model.losses.sensing import Measurements, SensingLoss, recover
from gstl_cli.model.path import Search
from gstl_cli.runtime.arrays import Floats

NOISE = 0.5
PROXY_MEASUREMENTS = 5000
SEARCH = Search(ratio=0.5, depth=1e-3, path_tolerance=0.1)


@dataclass(frozen=True)
class Setting:
    """The size of a problem."""

    words: int
    rank: int
    shifted: int
    measurements: int
    """Of the gold matrix."""


@dataclass(frozen=True)
class World:
    """The truth, and what the estimators may see of it."""

    shift: Floats
    truth: Floats
    """(d, r) the gold vectors."""
    proxy: Floats
    """(d, r) stage one's estimate of the unshifted vectors, in a rotation of its own."""
    gold: Measurements

    def error(self, vectors: Floats) -> float:
        """‖Θ − ÛÛᵀ‖_F"""
        return float(np.linalg.norm(self.truth @ self.truth.T - vectors @ vectors.T))

    def row_error(self, vectors: Floats) -> float:
        """What the theory bounds: the sum of row distances after the best rotation."""
        return float(aligned_distances(vectors, self.truth).sum())

    def gold_only(self) -> Floats:
        return recover(self.gold, self.proxy.shape[1])

    def transfer(self, debias: bool) -> Floats:
        """Stage two, with λ from cross-validation on the gold measurements."""
        loss = SensingLoss(self.gold, self.proxy)
        if not debias:
            return self.proxy + fit_loss(loss, loss.splits, search=SEARCH).shift
        # A refit needs clearly fewer unknowns than a split has measurements.
        most = int(0.7 * len(self.gold.values)) // self.proxy.shape[1]
        return self.proxy + debiased_shift(loss, loss.splits(), most, SEARCH)

    def estimates(self, debias: bool) -> tuple[Floats, Floats, Floats]:
        """Proxy-only, gold-only and transfer."""
        return self.proxy, self.gold_only(), self.transfer(debias)


def draw(setting: Setting, seed: Seed) -> World:
    """Standard normal vectors, of which a few rows are shifted by Uniform[−2, 2]."""
    random = np.random.default_rng(seed)
    general = random.standard_normal((setting.words, setting.rank))
    shift = np.zeros_like(general)
    rows = random.choice(setting.words, setting.shifted, replace=False)
    shift[rows] = random.uniform(-2, 2, (setting.shifted, setting.rank))
    truth = general + shift
    # Stage one reads its many designs at every step: single precision halves the time.
    plenty = _measure(general.astype(np.float32), PROXY_MEASUREMENTS, random)
    proxy = recover(plenty, setting.rank).astype(np.float64)
    return World(shift, truth, proxy, _measure(truth, setting.measurements, random))


def _measure(vectors: Floats, count: int, random: np.random.Generator) -> Measurements:
    designs = random.standard_normal((count, len(vectors), len(vectors)), vectors.dtype)
    values = np.tensordot(designs, vectors @ vectors.T) + random.normal(0, NOISE, count)
    return Measurements(designs, values.astype(vectors.dtype))
