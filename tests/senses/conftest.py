"""A made-up language in which the truth is known: words keep the company of like vectors."""

from itertools import product

import numpy as np
import pytest

import gstl_cli
from gstl_cli.analysis.alignment import align
from gstl_cli.analysis.senses import Senses

WORDS = ["".join(letters) for letters in product("bdfgklmnpr", "aiou", "kmpz", "aou", "vz")]


@pytest.fixture(scope="session")
def vectors():
    return np.random.default_rng(0).normal(size=(len(WORDS), 8))


@pytest.fixture(scope="session")
def language(private_cache, vectors, tmp_path_factory):
    """Its proxy, in which all words are equally common."""
    path = tmp_path_factory.mktemp("language") / "vectors.txt"
    gstl_cli.save_proxy(path, WORDS, vectors, np.ones(len(WORDS), int))
    return gstl_cli.open_proxy(path)


@pytest.fixture(scope="session")
def write(vectors):
    """Sentences on a topic along the first axis, with `meanings[word]` in place of its vector."""

    def sentences(count, meanings=None, seed=0):
        meant = np.array([(meanings or {}).get(w, v) for w, v in zip(WORDS, vectors, strict=True)])
        draw = np.random.default_rng(seed)
        themes = draw.normal(scale=0.5, size=(count, 8)) + np.eye(8)[0]
        odds = np.exp(themes @ meant.T)
        chosen = (draw.choice(WORDS, 8, p=row / row.sum()) for row in odds)
        return [" ".join(words).capitalize() + "." for words in chosen]

    return sentences


@pytest.fixture(scope="session")
def impostor(vectors):
    """A word far from the topic, and the on-topic meaning that the text gives it."""
    return WORDS[vectors[:, 0].argmin()], np.array([2.5, 0, 2, 0, 0, 0, 0, 0])


@pytest.fixture(scope="session")
def senses(language, write, impostor):
    corpus = gstl_cli.cooccur_texts(" ".join(write(2000, dict([impostor]))))
    return Senses(corpus, language, align(corpus, language))
