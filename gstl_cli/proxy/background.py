"""General language as the proxy sees it: its commonest content words, centred and whitened."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.corpus.forms import families
from gstl_cli.corpus.function_words import SLOTS, Slot
from gstl_cli.proxy.proxy import Arrays, Proxy
from gstl_cli.runtime.arrays import Floats, Ints

VOCABULARY = 50_000
DIMENSIONS = 128


@dataclass(frozen=True)
class Background:
    """The n commonest content words in k whitened coordinates, z = (P − mean) · whitening."""

    rows: Ints
    """(n,) their rows in the proxy, commonest first."""
    positions: Ints
    """(V,) the position here of each row of the proxy, or -1."""
    families: Ints
    """(n,) the position of each word's commonest form."""
    frequencies: Floats
    """(n,) their shares of general text."""
    points: Floats
    """(n, k) z: mean zero and unit covariance under those frequencies, principal axes first."""
    mean: Floats
    """(r,)"""
    whitening: Floats
    """(r, k)"""
    colouring: Floats
    """(k, r) takes a difference in z back to the proxy's space."""

    def whiten(self, vectors: Floats) -> Floats:
        """(m, r) proxy vectors to (m, k) whitened ones."""
        return (vectors - self.mean) @ self.whitening


def background_of(proxy: Proxy) -> Background:
    """The proxy's background, from its cache when it has been computed before."""
    return Background(**proxy.derived("background", lambda: _compute(proxy)))


def _compute(proxy: Proxy) -> Arrays:
    rows = np.argsort(-proxy.frequencies, kind="stable")[: 2 * VOCABULARY]
    words = [word.lower() for word in proxy.words_at(rows)]
    content = np.array([_is_content(word) for word in words])
    # Of a cased proxy's spellings, only the one that a counted word is matched to can be observed.
    chosen = np.flatnonzero(content & (proxy.rows(words) == rows))[:VOCABULARY]
    if len(chosen) < 2:
        chosen = np.arange(min(len(rows), VOCABULARY))
    rows = rows[chosen]
    positions = np.full(len(proxy.frequencies), -1, np.int32)
    positions[rows] = np.arange(len(rows))

    frequencies = proxy.frequencies[rows].astype(np.float64)
    weights = frequencies / frequencies.sum()
    mean = weights @ proxy.vectors[rows]
    centred = proxy.vectors[rows] - mean
    variances, axes = np.linalg.eigh(centred.T @ (centred * weights[:, None]))
    kept = np.flatnonzero(variances > 1e-9 * variances[-1])[::-1][:DIMENSIONS]
    spreads, axes = np.sqrt(variances[kept]), axes[:, kept]
    return {
        "rows": rows,
        "positions": positions,
        "families": np.array(families([words[number] for number in chosen])),
        "frequencies": frequencies,
        "points": (centred @ (axes / spreads)).astype(np.float32),
        "mean": mean,
        "whitening": axes / spreads,
        "colouring": (axes * spreads).T,
    }


def _is_content(word: str) -> bool:
    # Some vocabularies have "didn", from a tokenizer that split at the apostrophe.
    stub = SLOTS.get(word.removesuffix("n")) in (Slot.AUXILIARY, Slot.BE)
    return len(word) > 1 and word.replace("-", "").isalpha() and word not in SLOTS and not stub
