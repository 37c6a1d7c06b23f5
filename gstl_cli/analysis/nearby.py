"""A word's nearest neighbours, before and after its shift.

Vectors are compared by cosine after the mean of general text is taken off. Every dimension is
kept, since whitening down to a few blurs the senses that a reader has to tell apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.analysis.result import Analysis
from gstl_cli.corpus.forms import stem
from gstl_cli.proxy.background import background_of
from gstl_cli.proxy.neighbours import EVERYDAY, unit_rows
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Floats, Ints

_BATCH = 128
# Candidates for each neighbour asked for: most of the nearest can be forms of a few words.
_SPARE = 4


@dataclass(frozen=True)
class Neighbour:
    """A word that lies near another, and the cosine between the two."""

    word: str
    similarity: float


def directions(proxy: Proxy, vectors: Floats) -> Floats:
    """Vectors in the proxy's space, centred and at length 1."""
    return unit_rows(vectors - background_of(proxy).mean).astype(np.float32)


def usual_neighbours(proxy: Proxy, words: Sequence[str], count: int) -> list[list[Neighbour]]:
    """The everyday words nearest to each word's proxy row."""
    points = directions(proxy, proxy.vectors[proxy.rows(words)])
    return list(_nearest(proxy, words, points, *_everyday(proxy), count))


def neighbours_here(
    analysis: Analysis, proxy: Proxy, numbers: Sequence[int], count: int
) -> list[list[Neighbour]]:
    """The everyday words nearest to each word's adapted row; none for one that did not move."""
    if analysis.fit is None:
        return [[] for _ in numbers]
    shift = analysis.fit.shift[list(numbers)]
    points = directions(proxy, proxy.vectors[analysis.proxy_rows[list(numbers)]] + shift)
    words = [analysis.words[number] for number in numbers]
    found = _nearest(proxy, words, points, *_everyday(proxy), count)
    return [near if row.any() else [] for near, row in zip(found, shift, strict=True)]


def _everyday(proxy: Proxy) -> tuple[Ints, Floats]:
    rows = background_of(proxy).rows[:EVERYDAY]
    cached = proxy.derived("everyday", lambda: {"points": directions(proxy, proxy.vectors[rows])})
    return rows, cached["points"]


def _nearest(
    proxy: Proxy, words: Sequence[str], points: Floats, rows: Ints, candidates: Floats, count: int
) -> Iterator[list[Neighbour]]:
    """One form of each neighbour, nearest first, and none of the word itself."""
    wanted = min(_SPARE * count, len(rows))
    for start in range(0, len(words), _BATCH):
        batch = slice(start, start + _BATCH)
        for word, cosines in zip(words[batch], points[batch] @ candidates.T, strict=True):
            best = np.argpartition(-cosines, wanted - 1)[:wanted]
            best = best[np.lexsort((best, -cosines[best]))]
            families: dict[str, Neighbour] = {}
            for other, cosine in zip(
                proxy.words_at(rows[best]), cosines[best].tolist(), strict=True
            ):
                families.setdefault(stem(other.lower()), Neighbour(other, cosine))
            families.pop(stem(word.lower()), None)
            yield list(families.values())[:count]
