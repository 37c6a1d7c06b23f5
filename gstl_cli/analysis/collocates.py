"""The words that keep a word company more than chance would have them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.corpus.forms import stem


@dataclass(frozen=True)
class Collocate:
    """A word seen beside another."""

    word: str
    together: float
    """The pair's cell of the table, where a pair at distance k weighs 1/k."""
    strength: float
    """The cell's Poisson deviance, 2(O·ln(O/E) − O + E), with E from the table's margins."""


def collocates(corpus: Cooccurrence, numbers: Sequence[int], count: int) -> list[list[Collocate]]:
    """For each word number, its strongest collocates, leaving out its own forms."""
    if not numbers:
        return []
    table = corpus.table()
    totals = table.sum(axis=1, dtype=np.float64)
    total = totals.sum()
    found = []
    for number in numbers:
        cells = slice(table.indptr[number], table.indptr[number + 1])
        others, observed = table.indices[cells], table.data[cells]
        expected = totals[number] * totals[others] / total
        deviance = 2 * (observed * np.log(observed / expected) - observed + expected)
        above = np.flatnonzero(observed > expected)
        # A few spare, for the word's own forms.
        best = above[np.lexsort((others[above], -deviance[above]))][: count + 5]
        own = stem(corpus.words[number])
        company = [
            Collocate(corpus.words[others[cell]], float(observed[cell]), float(deviance[cell]))
            for cell in best
        ]
        found.append([other for other in company if stem(other.word) != own][:count])
    return found
