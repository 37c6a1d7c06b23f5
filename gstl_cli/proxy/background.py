"""General language as the proxy sees it: its commonest content words, centred and whitened."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.corpus.function_words import FUNCTION_WORDS
from gstl_cli.proxy.proxy import Arrays, Proxy
from gstl_cli.runtime.arrays import Floats, Ints

VOCABULARY = 50_000
DIMENSIONS = 50


@dataclass(frozen=True)
class Background:
    """The n commonest content words in k whitened coordinates, z = (P − mean) · whitening."""

    rows: Ints
    """(n,) their rows in the proxy, commonest first."""
    frequencies: Floats
    """(n,) their shares of general text."""
    points: Floats
    """(n, k) z, which has mean zero and unit covariance under those frequencies."""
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
    content = [
        len(w) > 1 and w.replace("-", "").isalpha() and w not in FUNCTION_WORDS for w in words
    ]
    rows = rows[np.array(content)][:VOCABULARY] if any(content) else rows[:VOCABULARY]
    frequencies = proxy.frequencies[rows].astype(np.float64)
    weights = frequencies / frequencies.sum()
    mean = weights @ proxy.vectors[rows]
    centred = proxy.vectors[rows] - mean
    variances, axes = np.linalg.eigh(centred.T @ (centred * weights[:, None]))
    kept = np.flatnonzero(variances > 1e-9 * variances[-1])[::-1][:DIMENSIONS]
    spreads, axes = np.sqrt(variances[kept]), axes[:, kept]
    return {
        "rows": rows,
        "frequencies": frequencies,
        "points": (centred @ (axes / spreads)).astype(np.float32),
        "mean": mean,
        "whitening": axes / spreads,
        "colouring": (axes * spreads).T,
    }
