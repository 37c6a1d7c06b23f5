"""Case, neighbouring slots and spread over documents, added up batch by batch."""

from dataclasses import fields
from typing import NamedTuple

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold, Usage
from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.pairs import RARE
from gstl_cli.corpus.tokens import Case, Uses
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.segments import is_first


class Spread(NamedTuple):
    """One entry for each word in each document of a batch, by document."""

    document: Ints
    word: Ints
    uses: Ints


def spread_of(word: Ints, document: Ints) -> Spread:
    """From the word and the document of each token."""
    first, bits = document[:1], int(word.max(initial=0)).bit_length()
    cells = (document - first) << bits | word
    # Narrow keys sort twice as fast.
    cells = cells.astype(np.uint32) if cells.max(initial=0) < 1 << 32 else cells
    cells.sort()
    starts = np.flatnonzero(is_first(cells))
    distinct = cells.take(starts).astype(np.int64)
    uses = np.diff(starts, append=len(cells))
    return Spread((distinct >> bits) + first, distinct & ((1 << bits) - 1), uses)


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

    def add_uses(self, uses: Uses, fold: Ints) -> None:
        """Add tokens of kept words."""
        np.add.at(self.usage.mid_sentence, uses.word.compress(uses.case != Case.SILENT.value), 1)
        np.add.at(self.usage.capitalised, uses.word.compress(uses.case == Case.CAPITAL.value), 1)
        cells = (uses.word.astype(np.intp) * len(Fold) + fold) * len(Slot)
        np.add.at(self.usage.before.reshape(-1), cells + uses.before, 1)
        np.add.at(self.usage.after.reshape(-1), cells + uses.after, 1)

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
