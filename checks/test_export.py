"""On real text and real GloVe, a hidden word's contexts lead back to its vector."""

import numpy as np

import gstl_cli
from checks.conftest import SHARED
from gstl_cli.analysis.induction import induce


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_hidden_words_come_back_near_their_own_vectors(glove):
    corpus = gstl_cli.cooccur(SHARED / "corpora" / "wiki" / "finance")
    rows = glove.rows(corpus.words)
    # New words are rare in general, so those are the ones to hide.
    candidates = np.flatnonzero((rows > 5000) & (corpus.counts >= 10))
    hidden = np.random.default_rng(0).choice(candidates, 200, replace=False)
    known = np.setdiff1d(np.flatnonzero(rows >= 0), hidden)
    vectors, frequencies = glove.vectors[rows[known]], glove.frequencies[rows[known]]
    found, induced = induce(corpus.table(), known, vectors, frequencies, hidden)

    def median_rank(guesses):
        """Of a word's own vector, among the 50,000 commonest words, by cosine to the guess."""
        own = (guesses * unit(glove.vectors[rows[found]])).sum(axis=1)
        return np.median((guesses @ unit(glove.vectors[:50_000]).T > own[:, None]).sum(axis=1))

    assert len(found) == 200
    assert median_rank(induced) < 150
    assert median_rank(induced) < median_rank(np.roll(induced, 1, axis=0)) / 5
