"""Looking words up."""

import zlib

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gstl_cli.proxy.vocabulary import Vocabulary

SPELLINGS = st.text("aAbÉé ", min_size=1, max_size=3)


@given(st.lists(SPELLINGS, min_size=1, unique=True), st.lists(SPELLINGS | st.text(max_size=2)))
def test_rows_match_a_dictionary(words, queries):
    expected = {word.lower(): row for row, word in reversed(list(enumerate(words)))}
    expected |= {word: row for row, word in enumerate(words)}
    vocabulary = Vocabulary.of(words)
    assert vocabulary.rows(queries).tolist() == [expected.get(query, -1) for query in queries]
    assert vocabulary.words_at(np.arange(len(words))[::-1]) == words[::-1]


def test_exact_spelling_wins_and_then_the_first_cased_one():
    vocabulary = Vocabulary.of(["Put", "Paris", "put", "PARIS", "cafe\u0301"])
    assert vocabulary.rows(["put", "Put", "paris", "PUT", "café"]).tolist() == [2, 0, 1, -1, 4]


def test_words_with_one_hash_are_told_apart():
    assert zlib.crc32(b"plumless") == zlib.crc32(b"buckeroo")
    assert Vocabulary.of(["plumless", "buckeroo"]).rows(["buckeroo", "plumless"]).tolist() == [1, 0]
    assert Vocabulary.of(["plumless"]).rows(["buckeroo"]).tolist() == [-1]
