"""Where a proxy's word frequencies come from."""

import random

import numpy as np
import pytest
import wordfreq

from gstl_cli.proxy.loading import open_proxy
from gstl_cli.runtime.errors import InputError
from gstl_cli.store.vectors import save_proxy


def listing(words):
    return "".join(f"{word} 1 2\n" for word in words).encode()


def ratio(proxy, word, other):
    first, second = proxy.frequencies[proxy.rows([word, other])]
    return first / second


def shuffled(words):
    return random.Random(0).sample(words, len(words))


def test_rows_in_frequency_order_follow_zipf(load):
    words = wordfreq.top_n_list("en", 12_000)
    proxy = load(listing(words))
    assert proxy.frequencies.sum() == pytest.approx(1)
    assert ratio(proxy, words[0], words[100]) == pytest.approx(102.7 / 2.7)
    assert ratio(proxy, words[0], words[10_000]) == pytest.approx(10_002.7 / 2.7 / 0.8**0.7)


@pytest.mark.parametrize(
    ("language", "arrange"),
    [
        ("en", sorted),
        ("en", shuffled),
        ("en", lambda words: words[::-1]),
        ("en", lambda words: words[:40] + words[500::10]),
        ("en", lambda words: sorted(words, key=lambda word: (len(word), word))),
        ("de", sorted),
    ],
)
def test_other_orders_get_frequencies_from_wordfreq(language, arrange, load):
    words = [word for word in wordfreq.top_n_list(language, 8000) if word.isalpha()]
    proxy = load(listing(arrange(words)))
    assert proxy.frequency_source == f"wordfreq ({language})"
    expected = [wordfreq.word_frequency(words[row], language) for row in (3, 7000)]
    assert ratio(proxy, words[3], words[7000]) == pytest.approx(expected[0] / expected[1], rel=0.02)


def test_words_that_wordfreq_lacks_are_rare(load):
    proxy = load(listing(["the", "of", "market", "of-the", "well-known", "zzqx"]))
    assert ratio(proxy, "market", "of-the") > 10
    assert ratio(proxy, "well-known", "zzqx") > 10


def test_case_variants_count_towards_the_lower_case_word(load):
    proxy = load(listing(["The", *wordfreq.top_n_list("en", 6000)]))
    assert ratio(proxy, "the", "The") == pytest.approx((1 / 2.7 + 1 / 3.7) * 2.7)


def test_unknown_words_are_never_ranked_in_silence(load, reopen, caplog):
    words = [f"zq{number:03}" for number in range(200)]
    proxy = load(listing(words))
    assert np.ptp(proxy.frequencies) == 0
    reopen(proxy.name)
    assert caplog.text.count("sorted by alphabet") == 2
    load(listing(shuffled(words)))
    assert "cannot be checked" in caplog.text


def test_saved_counts_are_used_and_are_part_of_the_key(tmp_path):
    save_proxy(tmp_path / "p.txt", ["rare", "a b"], np.eye(2), np.array([1, 3]))
    first = open_proxy(tmp_path / "p.txt")
    assert first.words_at(np.arange(2)) == ["a b", "rare"]
    assert first.vectors.tolist() == [[0, 1], [1, 0]]
    assert first.frequencies.tolist() == [0.75, 0.25]
    (tmp_path / "p.txt.counts").write_bytes(b"\xef\xbb\xbfrare\t4\r\n\r\nmore 7\r\na b 1\r\n")
    second = open_proxy(tmp_path / "p.txt")
    assert second.frequencies.tolist() == [0.2, 0.8]
    assert second.fingerprint != first.fingerprint


@pytest.mark.parametrize(
    ("counts", "cause"),
    [("the 5\n", "no count for 'of'"), ("the 5\nof 0\n", "line 2"), ("the five\n", "line 1")],
)
def test_bad_counts_are_refused(counts, cause, load, tmp_path):
    (tmp_path / "vectors.txt.counts").write_text(counts)
    with pytest.raises(InputError, match=cause):
        load(listing(["the", "of"]))
