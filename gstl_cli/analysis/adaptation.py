"""The proxy's vectors, adapted to the corpus."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.analysis.induction import induce
from gstl_cli.analysis.result import Analysis
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Floats
from gstl_cli.runtime.errors import InputError


@dataclass(frozen=True)
class Adapted:
    """Words in the proxy's order and spelling, then the new ones, commonest first."""

    words: list[str]
    vectors: Floats
    """(len(words), r) float32, in the proxy's own space and scale."""
    moved: int
    """How many rows differ from the proxy's."""
    new: int
    """How many of the last rows are for words that the proxy lacks."""


def adapt(
    analysis: Analysis, proxy: Proxy, *, corpus_only: bool = False, min_count: int | None = 5
) -> Adapted:
    """Add the fitted shifts to the proxy. Rows that did not move are copied exactly.

    Words that the proxy lacks get a vector if they are used `min_count` times; None adds none.
    """
    if analysis.fit is None:
        raise InputError(f"{analysis.corpus.source}: this fit has no shifts. Run 'gstl fit'.")
    rows = np.arange(len(proxy.vectors))
    if corpus_only:
        rare = proxy.rows(analysis.corpus.rare_words)
        rows = np.union1d(analysis.proxy_rows, rare[rare >= 0])
    new_words, new_vectors = _new_words(analysis, proxy, min_count)
    kept = proxy.vectors[rows] if corpus_only else proxy.vectors
    vectors = np.concatenate([kept, new_vectors], dtype=np.float32)
    moved = np.flatnonzero(analysis.fit.shift.any(axis=1))
    vectors[np.searchsorted(rows, analysis.proxy_rows[moved])] += analysis.fit.shift[moved]
    return Adapted(proxy.words_at(rows) + new_words, vectors, len(moved), len(new_words))


def _new_words(analysis: Analysis, proxy: Proxy, min_count: int | None) -> tuple[list[str], Floats]:
    corpus = analysis.corpus
    rows = proxy.rows(corpus.words)
    wanted = np.flatnonzero((rows < 0) & (corpus.counts >= (min_count or np.inf)))
    if not len(wanted):
        return [], proxy.vectors[:0]
    known = np.flatnonzero(rows >= 0)
    rows = rows[known]
    found, vectors = induce(
        corpus.table(), known, proxy.vectors[rows], proxy.frequencies[rows], wanted
    )
    return [corpus.words[word] for word in found], vectors
