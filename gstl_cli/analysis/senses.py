"""The default method: a corpus read against a proxy's picture of general language."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold
from gstl_cli.corpus.forms import families
from gstl_cli.model import contexts
from gstl_cli.model.losses.counts import CountsEstimator, Sample
from gstl_cli.model.problem import Problem
from gstl_cli.model.usage import Expectation, expect
from gstl_cli.proxy.background import Background, background_of
from gstl_cli.proxy.neighbours import Neighbours, neighbours_of, unit_rows
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

ALL_FOLDS = tuple(Fold)


class Senses:
    """The evidence on the d words that both have. Each part is computed when first asked for."""

    def __init__(
        self, corpus: Cooccurrence, proxy: Proxy, corpus_rows: Ints, problem: Problem
    ) -> None:
        self.corpus, self.proxy, self.problem = corpus, proxy, problem
        self.corpus_rows = corpus_rows
        self.counts = corpus.counts[corpus_rows].astype(np.float64)
        self.words = [corpus.words[row] for row in corpus_rows]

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
        return unit_rows(self.points)

    @cached_property
    def proxy_rows(self) -> Ints:
        return self._all_proxy_rows[self.corpus_rows]

    @cached_property
    def neighbours(self) -> Neighbours:
        return neighbours_of(self.proxy, self.proxy_rows)

    @cached_property
    def name_share(self) -> Floats:
        """(d,) the share of a word's uses that are capitalised in mid-sentence."""
        usage = self.corpus.usage
        return usage.capitalised[self.corpus_rows] / (usage.mid_sentence[self.corpus_rows] + 0.5)

    @cached_property
    def plain_share(self) -> Floats:
        """(d,) the share of a word's uses that are neither a name nor in a repeated sentence."""
        return (1 - self.name_share) * self.corpus.distinct_share()[self.corpus_rows]

    @cached_property
    def whole(self) -> Expectation:
        """The counts that the topic of the whole corpus predicts."""
        return self._expect(ALL_FOLDS)

    @property
    def expected(self) -> Floats:
        return self.whole.words

    def estimator(self) -> CountsEstimator:
        """The `counts` loss, for `fit_shift`."""
        return CountsEstimator(
            self.problem.proxy,
            self.background,
            self._sample,
            lambda folds: self.whole if tuple(folds) == ALL_FOLDS else self._expect(folds),
        )

    def table(self, folds: Sequence[Fold] = ALL_FOLDS) -> csr_array:
        """(d, d) co-occurrence."""
        return self.problem.observe(folds).table

    def company(self, folds: Sequence[Fold] = ALL_FOLDS) -> csr_array:
        """(d, d) each word's contexts, as shares."""
        return contexts.company(self.table(folds), self.families)

    def slots(self, folds: Sequence[Fold] = ALL_FOLDS) -> Floats:
        """(d, 2 · len(Slot)) counts of what stands before each word, then after it."""
        sides = self.corpus.usage.before, self.corpus.usage.after
        by_side = [side[self.corpus_rows][:, list(folds)].sum(axis=1) for side in sides]
        return np.hstack(by_side, dtype=np.float64)

    def background_counts(self, folds: Sequence[Fold] = ALL_FOLDS) -> Floats:
        """(n,) uses of each word of the background, the corpus's rare words included."""
        corpus, rows = self.corpus, self._all_proxy_rows
        counts = np.hstack([corpus.fold_counts, corpus.rare_fold_counts])[list(folds)].sum(axis=0)
        positions = np.where(rows >= 0, self.background.positions[rows], -1)
        known = positions >= 0
        return np.bincount(positions[known], counts[known], len(self.background.rows)).astype(float)

    def family_sum(self, values: Floats) -> Floats:
        """(d,) the sum of `values` over each word's forms."""
        return np.bincount(self.families, values)[self.families]

    def family_mean(self, values: Floats, weights: Floats) -> Floats:
        """(d,) the weighted mean of `values` over each word's forms."""
        return self.family_sum(values * weights) / self.family_sum(weights)

    def from_background(self, values: Floats, otherwise: Floats) -> Floats:
        """Each word's entry in the background's `values`, or in `otherwise` if it has none."""
        positions = self.background.positions[self.proxy_rows]
        return np.where(positions >= 0, values[positions].T, otherwise.T).T

    @cached_property
    def _all_proxy_rows(self) -> Ints:
        return self.proxy.rows([*self.corpus.words, *self.corpus.rare_words])

    def _expect(self, folds: Sequence[Fold]) -> Expectation:
        return expect(
            self.background,
            self.background_counts(folds),
            self.points,
            self.problem.frequencies,
            self.neighbours.positions,
        )

    def _sample(self, folds: Sequence[Fold]) -> Sample:
        counts = self.problem.observe(folds).counts
        return Sample(
            counts=counts,
            plain_counts=counts * self.plain_share,
            background_counts=self.background_counts(folds),
            profiles=contexts.profiles(self.company(folds), self.units, self.slots(folds), counts),
        )
