"""Every word seen, and the choice of those to keep."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold, Usage
from gstl_cli.corpus.numbering import Numbering
from gstl_cli.corpus.pairs import RARE, Pairs
from gstl_cli.corpus.quotes import Quotes
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.errors import InputError

MAX_RARE_WORDS = 100_000


@dataclass(frozen=True)
class Selection:
    """The fields of a `Cooccurrence` that follow from word counts alone."""

    settings: CountSettings
    words: list[str]
    fold_counts: Ints
    rare_words: list[str]
    rare_fold_counts: Ints
    numbers: Ints
    """For each word seen, its place in `words`, or `RARE`."""

    def complete(
        self, source: str, tokens: int, documents: int, usage: Usage, pairs: Pairs, sample: Quotes
    ) -> Cooccurrence:
        return Cooccurrence(
            source,
            self.settings,
            tokens,
            documents,
            self.words,
            self.fold_counts,
            self.rare_words,
            self.rare_fold_counts,
            usage,
            pairs,
            sample,
        )


class Vocabulary:
    """Numbers words as they come, and adds up their counts by fold."""

    def __init__(self) -> None:
        self._words: Numbering[str] = Numbering()
        self._counts = np.zeros((0, len(Fold)), np.int64)

    def add(self, words: Sequence[str], fold_counts: Ints) -> Ints:
        """Add the (len(Fold), n) counts of n distinct words, and return the words' numbers."""
        numbers = self._words.add(words)
        if len(self._words) > len(self._counts):
            self._counts = np.pad(self._counts, ((0, len(self._words)), (0, 0)))
        self._counts[numbers] += fold_counts.T
        return numbers

    def select(self, settings: CountSettings, tokens: int, source: str) -> Selection:
        """Apply the minimum count and the cap, and raise if no word is left."""
        words = self._words.items
        counts = self._counts[: len(words)].sum(axis=1)
        min_count = settings.min_count or (2 if tokens <= 50_000 else 3 if tokens <= 500_000 else 5)
        kept = min(int(np.count_nonzero(counts >= min_count)), settings.max_vocab or len(words))
        if not counts.any():
            cause = "holds only function words, numbers and symbols" if tokens else "holds no words"
            raise InputError(f"{source}: {cause}. Give some prose.")
        if not kept:
            raise InputError(
                f"{source}: is too short: no counted word occurs {min_count} times. "
                "Give more text, or lower --min-count."
            )
        if kept > RARE:
            raise InputError(
                f"{source}: {kept:,} words reach the minimum count, and the limit is {RARE:,}. "
                "Set --max-vocab or raise --min-count."
            )
        listed = min(kept + MAX_RARE_WORDS, int(np.count_nonzero(counts)))
        least = np.sort(counts)[-listed]
        by_alphabet = sorted(np.flatnonzero(counts >= least).tolist(), key=words.__getitem__)
        order = np.array(by_alphabet, np.int64)
        order = order[np.argsort(-counts[order], kind="stable")][:listed]
        ranked = [words[number] for number in order.tolist()]
        numbers = np.full(len(words), RARE, np.int32)
        numbers[order[:kept]] = np.arange(kept)
        return Selection(
            replace(settings, min_count=min_count),
            ranked[:kept],
            self._counts[order[:kept]].T.copy(),
            ranked[kept:],
            self._counts[order[kept:]].T.copy(),
            numbers,
        )
