"""The default method: a corpus read against a proxy's picture of general language."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gstl_cli.analysis.alignment import Alignment
from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold
from gstl_cli.corpus.forms import families
from gstl_cli.model import contexts
from gstl_cli.model.losses.counts import CountsEstimator, Sample
from gstl_cli.model.usage import Expectation, Words, expect
from gstl_cli.proxy.background import Background, background_of
from gstl_cli.proxy.neighbours import Neighbours, neighbours_of, unit_rows
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

ALL_FOLDS = tuple(Fold)


class Senses:
    """The evidence on the d words that both have. Each part is computed when first asked for."""

    def __init__(self, corpus: Cooccurrence, proxy: Proxy, aligned: Alignment) -> None:
        self.corpus, self.proxy, self._aligned = corpus, proxy, aligned
        self.problem, self.corpus_rows = aligned.problem, aligned.corpus_rows
        self.counts = corpus.counts[self.corpus_rows].astype(np.float64)
        self.words = [corpus.words[row] for row in self.corpus_rows.tolist()]

    @cached_property
    def families(self) -> Ints:
        """(d,) the number of each word's commonest form."""
        return np.array(families(self.words))

    @cached_property
    def background(self) -> Background:
        return background_of(self.proxy)

    @cached_property
    def points(self) -> Floats:
        """(d, k) whitened vectors."""
        return self.background.whiten(self.problem.proxy)

    @cached_property
    def units(self) -> Floats:
        """(d, k) the same at length 1."""
        return unit_rows(self.points)

    @cached_property
    def neighbours(self) -> Neighbours:
        return neighbours_of(self.proxy, self._aligned.proxy_rows)

    @cached_property
    def name_share(self) -> Floats:
        """(d,) the share of a word's uses that are capitalised in mid-sentence."""
        usage, rows = self.corpus.usage, self.corpus_rows
        share: Floats = usage.capitalised[rows] / (usage.mid_sentence[rows] + 0.5)
        return share

    @cached_property
    def plain_share(self) -> Floats:
        """(d,) the share of a word's uses that are neither a name nor in a repeated sentence."""
        share: Floats = (1 - self.name_share) * self.corpus.distinct_share()[self.corpus_rows]
        return share

    @cached_property
    def company(self) -> csr_array:
        """(d, d) each word's contexts in the whole corpus, as shares."""
        return self._company(ALL_FOLDS)

    @cached_property
    def expectation(self) -> Expectation:
        """The counts that the topic of the whole corpus predicts."""
        return self._expect(ALL_FOLDS, None)

    def estimator(self) -> CountsEstimator:
        """The `counts` loss, for `fit_shift`."""
        return CountsEstimator(self.problem.proxy, self.background, self._sample, self._expected_in)

    def slots(self, folds: Sequence[Fold] = ALL_FOLDS) -> Floats:
        """(d, 2 · len(Slot)) counts of what stands before each word, then after it."""
        sides = self.corpus.usage.before, self.corpus.usage.after
        by_side = [
            sum(side[self.corpus_rows, fold].astype(float) for fold in folds) for side in sides
        ]
        return np.hstack(by_side)

    def background_counts(self, folds: Sequence[Fold] = ALL_FOLDS) -> Floats:
        """(n,) uses of each word of the background, the corpus's rare words included."""
        positions, counts = self._in_background
        uses = np.zeros(len(self.background.rows))
        np.add.at(uses, positions, counts[list(folds)].sum(axis=0, dtype=float))
        return uses

    def family_sum(self, values: Floats) -> Floats:
        """(d,) the sum of `values` over each word's forms."""
        return np.bincount(self.families, values)[self.families].astype(np.float64)

    def family_mean(self, values: Floats, weights: Floats) -> Floats:
        """(d,) the weighted mean of `values` over each word's forms."""
        return self.family_sum(values * weights) / self.family_sum(weights)

    def from_background(self, values: Floats, otherwise: Floats) -> Floats:
        """Each word's entry in the background's `values`, or in `otherwise` if it has none."""
        positions = self.background.positions[self._aligned.proxy_rows]
        return np.where(positions >= 0, values[positions].T, otherwise.T).T

    @cached_property
    def _in_background(self) -> tuple[Ints, Ints]:
        """The positions of the counted words that the background has, and their counts by fold."""
        rows = self._aligned.every_proxy_row
        positions = np.where(rows >= 0, self.background.positions[rows], -1)
        counts = np.hstack([self.corpus.fold_counts, self.corpus.rare_fold_counts])
        return positions[positions >= 0], counts[:, positions >= 0]

    def _company(self, folds: Sequence[Fold]) -> csr_array:
        return contexts.company(self.problem.observe(folds).table, self.families)

    def _expected_in(self, folds: Sequence[Fold]) -> Expectation:
        whole = self.expectation
        return whole if tuple(folds) == ALL_FOLDS else self._expect(folds, whole.topic)

    def _expect(self, folds: Sequence[Fold], guess: Floats | None) -> Expectation:
        words = Words(self.points, self.problem.frequencies, self.neighbours.positions)
        return expect(self.background, self.background_counts(folds), words, guess)

    def _sample(self, folds: Sequence[Fold]) -> Sample:
        counts = self.problem.observe(folds).counts
        company = self.company if tuple(folds) == ALL_FOLDS else self._company(folds)
        return Sample(
            counts=counts,
            plain_counts=counts * self.plain_share,
            size=float(self._in_background[1][list(folds)].sum()),
            profiles=contexts.profiles(company, self.units, self.slots(folds), counts),
        )
