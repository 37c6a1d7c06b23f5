"""A word's nearest neighbours, before and after its shift."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.analysis.result import Analysis
from gstl_cli.corpus.forms import stem
from gstl_cli.proxy.background import background_of
from gstl_cli.proxy.neighbours import nearest
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Floats


@dataclass(frozen=True)
class Neighbour:
    """A word that lies near another, and the cosine between the two."""

    word: str
    similarity: float


def usual_neighbours(proxy: Proxy, words: Sequence[str], count: int) -> list[list[Neighbour]]:
    return _nearest(proxy, words, proxy.vectors[proxy.rows(words)], count)


def neighbours_here(
    analysis: Analysis, proxy: Proxy, words: Sequence[str], count: int
) -> list[list[Neighbour]]:
    if analysis.fit is None:
        return [[] for _ in words]
    numbers = [analysis.words.index(word) for word in words]
    vectors = proxy.vectors[analysis.proxy_rows[numbers]] + analysis.fit.shift[numbers]
    return _nearest(proxy, words, vectors, count)


def _nearest(
    proxy: Proxy, words: Sequence[str], vectors: Floats, count: int
) -> list[list[Neighbour]]:
    background = background_of(proxy)
    positions, cosines = nearest(background, background.whiten(vectors), count + 8)
    return [
        [
            Neighbour(w, float(c))
            for w, c in zip(proxy.words_at(background.rows[p]), cs)
            if stem(w) != stem(word)
        ][:count]
        for word, p, cs in zip(words, positions, cosines, strict=True)
    ]
