"""Case, neighbouring slots and spread over documents, added up batch by batch."""

from dataclasses import dataclass, fields

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold, Usage, fold_of
from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.tokens import Passages, Uses
from gstl_cli.runtime.arrays import Bools, Ints
from gstl_cli.runtime.segments import is_first, sum_runs


@dataclass(frozen=True)
class BatchUsage:
    """The usage of a batch's words, and their counts in the documents at its two ends."""

    usage: Usage
    first_document: int
    first_counts: Ints
    last_document: int
    last_counts: Ints


def measure_usage(uses: Uses, passages: Passages, words: int) -> BatchUsage:
    """For a batch with at least one passage."""
    word = uses.word.astype(np.int64)

    def by_word(kind: Ints, kinds: int) -> Ints:
        return np.bincount(word * kinds + kind, minlength=words * kinds).reshape(words, kinds)

    fold_start = np.repeat(fold_of(passages.hash) * len(Slot), passages.size)

    def by_fold(slot: Ints) -> Ints:
        return by_word(fold_start + slot, len(Fold) * len(Slot)).reshape(words, len(Fold), -1)

    case = by_word(uses.case, 3)
    document = np.cumsum(is_first(passages.document)) - 1
    cells = np.sort(np.repeat(document * words, passages.size) + word)
    cells, counts = sum_runs(cells, np.ones(len(cells), np.uint8))
    cell_document, cell_word = np.divmod(cells, words)

    def total(values: Ints | Bools) -> Ints:
        return np.bincount(cell_word, values, words).astype(np.int64)

    usage = Usage(
        mid_sentence=case[:, 1] + case[:, 2],
        capitalised=case[:, 2],
        documents=total(counts > 0),
        squares=total(counts**2),
        before=by_fold(uses.before),
        after=by_fold(uses.after),
    )
    first, last = (total(counts * (cell_document == end)) for end in document[[0, -1]])
    return BatchUsage(usage, int(passages.document[0]), first, int(passages.document[-1]), last)


class UsageSum:
    """The usage of the kept words."""

    def __init__(self, words: int) -> None:
        self.usage = Usage(
            *(np.zeros(words, np.int64) for _ in range(4)),
            *(np.zeros((words, len(Fold), len(Slot)), np.int64) for _ in range(2)),
        )
        self._open_document = -1
        self._open_counts = np.zeros(words, np.int64)

    def add(self, part: Usage, numbers: Ints) -> None:
        """Add the usage of whole documents, whose word i is word `numbers[i]` here."""
        kept = np.flatnonzero(numbers < len(self._open_counts))
        for field in fields(Usage):
            getattr(self.usage, field.name)[numbers[kept]] += getattr(part, field.name)[kept]

    def add_batch(self, part: BatchUsage, numbers: Ints) -> None:
        """The same, where a document may have begun in the batch before."""
        self.add(part.usage, numbers)
        kept = numbers < len(self._open_counts)
        numbers = numbers[kept]
        if part.first_document == self._open_document:
            both = self._open_counts[numbers] * part.first_counts[kept]
            self.usage.documents[numbers] -= both > 0
            self.usage.squares[numbers] += 2 * both
        if part.last_document != self._open_document:
            self._open_document = part.last_document
            self._open_counts[:] = 0
        self._open_counts[numbers] += part.last_counts[kept]
