"""Case, neighbouring slots and spread over documents, added up batch by batch."""

from dataclasses import fields
from typing import NamedTuple

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold, Usage
from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.pairs import RARE
from gstl_cli.corpus.tokens import Case, Uses
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.segments import tally


class Spread(NamedTuple):
    """One entry for each word in each document of a batch, by document."""

    document: Ints
    word: Ints
    uses: Ints


def spread_of(word: Ints, document: Ints) -> Spread:
    """From the word and the document of each token."""
    first, bits = document[:1], int(word.max(initial=0)).bit_length()
    distinct, uses = tally((document - first) << bits | word)
    return Spread((distinct >> bits) + first, distinct & ((1 << bits) - 1), uses)


class Habits(NamedTuple):
    """Tallies of a batch's tokens, by their cells in `Usage.before` and `Usage.after`."""

    before_and_case: tuple[Ints, Ints]
    """The cell × 4 + the case."""
    after: tuple[Ints, Ints]


def habits_of(uses: Uses, fold: Ints) -> Habits:
    """Tallied by the task, since `np.add.at` holds the GIL for as long as it runs."""
    cells = (uses.word.astype(np.uint32) * len(Fold) + fold) * len(Slot)
    return Habits(tally((cells + uses.before) << 2 | uses.case), tally(cells + uses.after))


class UsageSum:
    """The usage of the kept words."""

    def __init__(self, words: int) -> None:
        self.usage = Usage(
            *(np.zeros(words, np.int64) for _ in range(4)),
            *(np.zeros((words, len(Fold), len(Slot)), np.int64) for _ in range(2)),
        )
        self._open_document = -1
        self._open_uses = np.zeros(words, np.int64)

    def add(self, part: Usage, numbers: Ints) -> None:
        """Add the usage of another corpus, whose word i is word `numbers[i]` here, or `RARE`."""
        kept = np.flatnonzero(numbers != RARE)
        for field in fields(Usage):
            getattr(self.usage, field.name)[numbers[kept]] += getattr(part, field.name)[kept]

    def add_habits(self, habits: Habits) -> None:
        """Add tokens of kept words."""
        keys, uses = habits.before_and_case
        cells, case = keys >> 2, keys & 3
        word = cells // (len(Fold) * len(Slot))
        np.add.at(self.usage.mid_sentence, word, uses * (case != Case.SILENT.value))
        np.add.at(self.usage.capitalised, word, uses * (case == Case.CAPITAL.value))
        np.add.at(self.usage.before.reshape(-1), cells, uses)
        np.add.at(self.usage.after.reshape(-1), *habits.after)

    def add_spread(self, spread: Spread) -> None:
        """Add a batch's documents, of which the first may have begun in an earlier batch."""
        document, word, uses = spread
        if not len(word):
            return
        earlier = self._open_uses[word] * (document == self._open_document)
        np.add.at(self.usage.documents, word[earlier == 0], 1)
        np.add.at(self.usage.squares, word, uses * (uses + 2 * earlier))
        if document[-1] != self._open_document:
            self._open_document = int(document[-1])
            self._open_uses[:] = 0
        last = document == self._open_document
        self._open_uses[word[last]] += uses[last]
