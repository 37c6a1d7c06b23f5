"""The words that keep a word company more than chance would have them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.corpus.forms import stem
from gstl_cli.corpus.pairs import FOLD_BITS, unit_weight
from gstl_cli.runtime.arrays import Floats, Ints


@dataclass(frozen=True)
class Collocate:
    """A word seen beside another."""

    word: str
    together: float
    """O, the pair's cell of the table, where a pair at distance k weighs 1/k."""
    strength: float
    """2(O·ln(O/E) − O + E), where E shares the word's row out in proportion to counts."""


def collocates(corpus: Cooccurrence, numbers: Sequence[int], count: int) -> list[list[Collocate]]:
    """For each word number, its strongest collocates, leaving out its own forms."""
    found = []
    for number, (others, observed, strengths) in zip(
        numbers, company(corpus, numbers), strict=True
    ):
        own = stem(corpus.words[number])
        strongest = (
            Collocate(corpus.words[others[cell]], float(observed[cell]), float(strengths[cell]))
            for cell in np.argsort(-strengths, kind="stable")
        )
        found.append(list(islice((c for c in strongest if stem(c.word) != own), count)))
    return found


def company(corpus: Cooccurrence, numbers: Sequence[int]) -> Iterator[tuple[Ints, Floats, Floats]]:
    """For each word number, all its collocates: their numbers, `together` and `strength`."""
    shares = corpus.counts / corpus.counts.sum()
    for others, observed in _table_rows(corpus, numbers):
        expected = observed.sum() * shares[others]
        strengths = 2 * (observed * np.log(observed / expected) - observed + expected)
        above = (observed > expected) & (strengths > 0)
        yield others[above], observed[above], strengths[above]


def _table_rows(corpus: Cooccurrence, numbers: Sequence[int]) -> Iterator[tuple[Ints, Floats]]:
    """The columns and values of those rows of `corpus.table()`.

    Building the whole table would cost more than all the rest of an answer, and import scipy.
    """
    pairs, unit = corpus.pairs, unit_weight(corpus.settings.window)
    starts = np.append(0, np.cumsum(pairs.row_sizes, dtype=np.int64))
    columns = pairs.cells >> FOLD_BITS
    # Only the lower triangle is held, so the rest of a row is found down its column.
    wanted = np.bincount(numbers, minlength=len(corpus.words)) > 0
    mirrored = np.flatnonzero(wanted[columns])
    mirrored = mirrored[np.argsort(columns[mirrored], kind="stable")]
    bounds = np.searchsorted(columns[mirrored], np.arange(len(starts)))
    for number in numbers:
        across = slice(starts[number], starts[number + 1])
        down = mirrored[bounds[number] : bounds[number + 1]]
        cells = np.concatenate([columns[across], np.searchsorted(starts, down, "right") - 1])
        others, places = np.unique(cells, return_inverse=True)
        weights = np.concatenate([pairs.weights[across], pairs.weights[down]])
        yield others, np.bincount(places, weights) / unit
