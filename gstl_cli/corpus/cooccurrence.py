"""Everything that later steps need to know about a corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gstl_cli.corpus.pairs import Pairs
from gstl_cli.corpus.quotes import Quote as Quote
from gstl_cli.corpus.quotes import Quotes
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Fold(IntEnum):
    """Sentences are dealt 70/15/15 by a hash of their words, so repeats share a fold."""

    TRAIN = 0
    VALIDATION = 1
    TEST = 2


def fold_of(hashes: Ints) -> Ints:
    """The fold of each passage."""
    return np.repeat(np.arange(len(Fold)), (70, 15, 15))[hashes % 100]


@dataclass(frozen=True)
class Usage:
    """How each of the d words is used, apart from its company. All of it adds up over shards."""

    mid_sentence: Ints
    """(d,) uses whose case says something: not first in a sentence, nor in shouted text."""
    capitalised: Ints
    """(d,) those of the mid-sentence uses that start with a capital."""
    documents: Ints
    """(d,) documents that hold the word."""
    squares: Ints
    """(d,) Σ over documents of the word's count there, squared."""
    before: Ints
    """(d, len(Fold), len(Slot)) what kind of token comes just before the word."""
    after: Ints
    """(d, len(Fold), len(Slot)) what kind of token comes just after it."""


@dataclass(frozen=True)
class Cooccurrence:
    """Counts of d words and of their pairs, by fold."""

    source: str
    """A name for the corpus: its file or folder."""
    settings: CountSettings
    """With `min_count` as it was applied."""
    tokens: int
    """Running words, function words included."""
    documents: int
    words: Sequence[str]
    """Those that reach the minimum count, commonest first, ties by alphabet."""
    fold_counts: Ints
    """(len(Fold), d)"""
    rare_words: Sequence[str]
    """Those that do not, in the same order: at most the commonest 100,000."""
    rare_fold_counts: Ints
    """(len(Fold), len(rare_words))"""
    usage: Usage
    pairs: Pairs
    sample: Quotes

    @cached_property
    def counts(self) -> Ints:
        """(d,) uses of each word."""
        counts: Ints = self.fold_counts.sum(axis=0)
        return counts

    def table(self, folds: Sequence[Fold] = tuple(Fold)) -> csr_array:
        """The symmetric (d, d) table of those folds; a pair at distance k weighs 1/k."""
        return self.pairs.table(folds, self.settings.window)

    def quotes(self, word: int) -> list[Quote]:
        """A bounded sample of the distinct sentences that hold word number `word`."""
        return self.sample.of(word, self.words[word])

    def distinct_share(self) -> Floats:
        """(d,) the share of each word's sentences that are not repeats, from its sample."""
        return self.sample.distinct_share(len(self.words))
