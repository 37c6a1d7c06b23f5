"""The default loss: a word's count and its company, as one likelihood in its shift.

With u a word's whitened vector at length 1, t the topic at length 1 and Δ the shift,

    count    n ~ Poisson(e · exp(γ Δ·t))                for over-used words only
    company  y ~ Normal(τ (u + Δ − ū), σ²/ω)            y is the vector read from its contexts

e, t, τ and σ² are fitted first, without penalty. Neither model gets better than its own error
however long the text is, so each word counts as at most n₀ uses: ω = n / (n + n₀). The weight of
company, τ²ω/σ², grows with the corpus as counts rise and contexts become readable.

Only Δ·t and the distance from Δ to one point enter the loss, and the penalty is the same in every
direction. So the best Δ lies in a plane, and the solver works on two numbers a word: the distance
along t, and the distance across it towards the word's own contexts.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.contexts import SATURATION, Company, reliability
from gstl_cli.model.penalty import row_dots, row_lengths
from gstl_cli.model.protocols import HeldOutError
from gstl_cli.model.usage import Expectation
from gstl_cli.proxy.background import Background
from gstl_cli.proxy.neighbours import unit_rows
from gstl_cli.runtime.arrays import Floats, Ints

GAIN = 5.0
"""γ: a shift as long as the vector itself, all along the topic, multiplies a count by e⁵."""
_HABIT = 5.0
"""The count at which half of a word's misfit in training is taken for habit."""
_TINY = 1e-9


@dataclass(frozen=True)
class Terms:
    """Σ (expected·exp(γΔ₁) − observed·γΔ₁) + Σ stiffness/2 · ‖Δ − target‖², over d rows."""

    observed: Floats
    expected: Floats
    stiffness: Floats
    target: Floats
    """(d, 2)"""

    def value(self, shift: Floats) -> float:
        lift = GAIN * shift[:, 0]
        usage = self.expected @ np.exp(lift) - self.observed @ lift
        return float(usage + self.stiffness @ row_lengths(shift - self.target) ** 2 / 2)

    def gradient(self, shift: Floats) -> Floats:
        gradient = self.stiffness[:, None] * (shift - self.target)
        gradient[:, 0] += GAIN * (self.expected * np.exp(GAIN * shift[:, 0]) - self.observed)
        return gradient

    def steps(self, shift: Floats) -> Floats:
        # At the solution the rate is near the observed count, and so is the curvature.
        return 1 / (GAIN**2 * self.observed + self.stiffness + _TINY)

    def restrict(self, rows: Ints) -> "Terms":
        return Terms(*(getattr(self, field.name)[rows] for field in fields(Terms)))


@dataclass(frozen=True)
class Sample:
    """What some folds of a corpus say of its d words."""

    counts: Floats
    """(d,)"""
    plain_counts: Floats
    """(d,) less the uses as a name or in repeated sentences."""
    size: float
    """Uses of all the background's words."""
    profiles: Floats
    """(d, p) see `contexts.profiles`."""


class CountsLoss:
    """The loss on one sample, with its unpenalised parts fitted."""

    separable = True
    noise = 1.0

    def __init__(self, units: Floats, sample: Sample, expectation: Expectation) -> None:
        self.sample, self.expectation = sample, expectation
        self.company = Company(sample.profiles, units, sample.counts)
        misfit = self.company.misfit(sample.profiles)
        self.origin = np.zeros((len(units), 2))
        self.along = unit_rows(expectation.topic.astype(np.float64))
        self.across = unit_rows(misfit - np.outer(misfit @ self.along, self.along))

        precision = reliability(sample.counts)
        self._discount = 1 - precision
        self.over_used = sample.plain_counts > expectation.words
        self._terms = self._terms_of(sample, expectation.words, misfit, precision)

        # As in the adaptive lasso, a word that looks shifted before the fit pays less to move.
        over_use = self._discount * poisson_misfit(sample.plain_counts, expectation.words)
        estrangement = precision * np.maximum(self.company.estrangement, 0) ** 2
        suspicion = 0.05 + 0.3 * over_use * self.over_used + estrangement
        self.weights = np.sqrt(
            SATURATION * reliability(np.maximum(sample.counts, 1)) / np.sqrt(suspicion)
        )

    def value(self, shift: Floats) -> float:
        return self._terms.value(shift)

    def gradient(self, shift: Floats) -> Floats:
        return self._terms.gradient(shift)

    def restrict(self, rows: Ints) -> Terms:
        return self._terms.restrict(rows)

    def whitened(self, shift: Floats) -> Floats:
        """The (d, k) shift that the (d, 2) one stands for."""
        return np.outer(shift[:, 0], self.along) + shift[:, 1:] * self.across

    def error_on(self, sample: Sample) -> HeldOutError:
        """Another sample's negative log-likelihood above a perfect fit's, for each use of a word.

        Every word has habits in a text that are no change of meaning, and held-out sentences share
        them. So the habit seen in training is predicted under any Δ, and earns a shift no credit.
        """
        growth = sample.size / max(self.sample.size, 1)
        expected = self.expectation.words * max(growth, _TINY)
        fresh = _HABIT / (self.sample.counts + _HABIT)
        habit = (1 - fresh)[:, None] * self.company.misfit(self.sample.profiles)
        misfit = (self.company.misfit(sample.profiles) - habit) / fresh[:, None]
        precision = fresh**2 * sample.counts / (SATURATION + fresh * sample.counts)
        terms = self._terms_of(sample, expected, misfit, precision)

        usage = self._discount @ poisson_misfit(sample.plain_counts, expected)
        context = precision @ row_dots(misfit, misfit) / (2 * self.company.variance)
        offset = usage + context - terms.value(self.origin)
        return lambda shift: float((terms.value(shift) + offset) / max(sample.counts.sum(), 1))

    def _terms_of(
        self, sample: Sample, expected: Floats, misfit: Floats, precision: Floats
    ) -> Terms:
        discount, slope = self._discount * self.over_used, self.company.slope
        return Terms(
            observed=discount * sample.plain_counts,
            expected=discount * expected,
            stiffness=precision * slope**2 / self.company.variance,
            target=np.column_stack([misfit @ self.along, row_dots(misfit, self.across)]) / slope,
        )


def poisson_misfit(observed: Floats, expected: Floats) -> Floats:
    """Half the Poisson deviance."""
    misfit: Floats = observed * np.log(np.maximum(observed, _TINY) / expected) - observed + expected
    return np.maximum(misfit, 0)


@dataclass(frozen=True)
class CountsEstimator:
    """The `counts` loss for any folds of one corpus."""

    vectors: Floats
    """(d, r) the proxy's rows."""
    background: Background
    sample: Callable[[Sequence[Fold]], Sample]
    expectation: Callable[[Sequence[Fold]], Expectation]

    def loss(self, folds: Sequence[Fold]) -> CountsLoss:
        units = unit_rows(self.background.whiten(self.vectors))
        return CountsLoss(units, self.sample(folds), self.expectation(folds))

    def held_out(self, loss: CountsLoss, folds: Sequence[Fold]) -> HeldOutError:
        return loss.error_on(self.sample(folds))

    def to_proxy(self, loss: CountsLoss, shift: Floats) -> Floats:
        """Turn each vector towards u + Δ, at its old whitened length, and undo the whitening."""
        background = self.background
        points = background.whiten(self.vectors)
        units = unit_rows(points)
        turned = unit_rows(units + loss.whitened(shift))
        change = (turned - units) * np.linalg.norm(points, axis=1, keepdims=True)
        # The dimensions that whitening cut off hold the old sense too, and fade as it does.
        rest = self.vectors - background.mean - points @ background.colouring
        faded = 1 - np.maximum(np.vecdot(turned, units), 0)
        moved: Floats = change @ background.colouring - faded[:, None] * rest
        return moved * shift.any(axis=1, keepdims=True)
