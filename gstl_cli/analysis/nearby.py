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


@dataclass(frozen=True)
class _Points:
    """Some of the proxy's words, each with a centred vector of length 1."""

    rows: Ints
    directions: Floats


def usual_neighbours(proxy: Proxy, words: Sequence[str], count: int) -> list[list[Neighbour]]:
    """The everyday words nearest to each word's proxy row."""
    return list(_nearest(proxy, _points(proxy, proxy.rows(words)), _everyday(proxy), count))


def neighbours_here(
    analysis: Analysis, proxy: Proxy, numbers: Sequence[int], count: int
) -> list[list[Neighbour]]:
    """The same among the adapted vectors, as `export` writes them. An unmoved word gets none."""
    if analysis.fit is None:
        return [[] for _ in numbers]
    shift, rows = analysis.fit.shift, analysis.proxy_rows
    moved = shift.any(axis=1)
    everyday, adapted = _everyday(proxy), _points(proxy, rows[moved], shift[moved])
    unmoved = ~np.isin(everyday.rows, adapted.rows)
    candidates = _Points(
        np.concatenate([everyday.rows[unmoved], adapted.rows]),
        np.concatenate([everyday.directions[unmoved], adapted.directions]),
    )
    asked = [number for number in numbers if shift[number].any()]
    found = _nearest(proxy, _points(proxy, rows[asked], shift[asked]), candidates, count)
    return [next(found) if shift[number].any() else [] for number in numbers]


def _points(proxy: Proxy, rows: Ints, shift: Floats | float = 0) -> _Points:
    centred = proxy.vectors[rows] + shift - background_of(proxy).mean
    return _Points(rows, unit_rows(centred).astype(np.float32))


def _everyday(proxy: Proxy) -> _Points:
    rows = background_of(proxy).rows[:EVERYDAY]
    return _Points(**proxy.derived("everyday points", lambda: vars(_points(proxy, rows))))


def _nearest(
    proxy: Proxy, queries: _Points, candidates: _Points, count: int
) -> Iterator[list[Neighbour]]:
    """One form of each neighbour, nearest first, and none of the word itself."""
    wanted = min(_SPARE * count, len(candidates.rows))
    for start in range(0, len(queries.rows), _BATCH):
        batch = slice(start, start + _BATCH)
        similarities = queries.directions[batch] @ candidates.directions.T
        for word, cosines in zip(proxy.words_at(queries.rows[batch]), similarities, strict=True):
            best = np.argpartition(-cosines, wanted - 1)[:wanted]
            best = best[np.lexsort((best, -cosines[best]))]
            others = proxy.words_at(candidates.rows[best])
            families: dict[str, Neighbour] = {}
            for other, cosine in zip(others, cosines[best].tolist(), strict=True):
                families.setdefault(stem(other.lower()), Neighbour(other, round(cosine, 4)))
            families.pop(stem(word.lower()), None)
            yield list(families.values())[:count]
