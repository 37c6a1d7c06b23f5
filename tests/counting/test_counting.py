"""Counts against a plain double loop, at any batch size."""

from collections import Counter

import numpy as np
import pytest

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.corpus.counting import count
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.pairs import Run, add_up
from gstl_cli.corpus.quotes import QUOTES_PER_WORD
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.corpus.tokens import sentences
from gstl_cli.runtime.errors import InputError


def double_loop(lines, words, window):
    table = np.zeros((len(words), len(words)))
    for line in lines:
        for i, first in enumerate(line):
            for j, second in enumerate(line):
                if 0 < abs(i - j) <= window and first in words and second in words:
                    table[words.index(first), words.index(second)] += 1 / abs(i - j)
    return table


@pytest.mark.parametrize("piece", [None, 60])
@pytest.mark.parametrize("window", [1, 5, 30])
@pytest.mark.parametrize("pretokenized", [False, True])
def test_table_matches_a_double_loop(counted, prose, shrink, pretokenized, window, piece):
    texts = [prose(1, 40), prose(2, 40)]
    lines = [line for text in texts for line in sentences(text, CountSettings())]
    if pretokenized:
        lines = [line.split() for text in texts for line in text.split("\n")]
    totals = Counter(word for line in lines for word in line)
    ranked = sorted(totals, key=lambda word: (-totals[word], word))
    words = [word for word in ranked if totals[word] >= 3]
    if pretokenized:
        lines = [[word for word in line if word in words] for line in lines]

    if piece:
        shrink(piece)
    corpus = counted(*texts, window=window, min_count=3, pretokenized=pretokenized)
    assert (corpus.words, corpus.rare_words) == (words, ranked[len(words) :])
    assert corpus.counts.tolist() == [totals[word] for word in words]
    assert corpus.rare_fold_counts.sum(axis=0).tolist() == [totals[w] for w in corpus.rare_words]
    np.testing.assert_allclose(corpus.table().toarray(), double_loop(lines, words, window), 1e-6)


def test_stanfords_example(counted):
    corpus = counted("a b X a\nb a", pretokenized=True, window=2, min_count=2)
    assert corpus.words == ["a", "b"]
    assert corpus.table().toarray().tolist() == [[1, 3], [3, 0]]


def test_function_words_leave_the_window_and_rare_words_keep_their_place(counted):
    corpus = counted("put of the 7 rare call", "put", "call", min_count=2)
    assert corpus.table().toarray().tolist() == [[0, 0.5], [0.5, 0]]


def test_batch_size_changes_nothing(counted, prose, shrink, stored):
    texts = [prose(seed % 4) for seed in range(6)] + ["of the", ""]
    whole = stored(counted(*texts, min_count=3))
    shrink()
    assert stored(counted(*texts, min_count=3)) == whole


@pytest.mark.parametrize("small", [False, True])
def test_spread_over_documents_that_come_in_pieces(shrink, small):
    if small:
        shrink()
    pieces = [("put put call", 0), ("of", 1), ("put", 1), ("put", 0), ("call", 0), ("call put", 1)]
    documents = [Document("text", text, continues=bool(more)) for text, more in pieces]
    corpus = count(documents, CountSettings(), source="text")
    assert (corpus.words, corpus.documents, corpus.tokens) == (["put", "call"], 3, 9)
    assert corpus.usage.documents.tolist() == [3, 2]
    assert corpus.usage.squares.tolist() == [9 + 1 + 1, 1 + 4]


def test_folds_part_the_counts_70_15_15(counted, prose):
    corpus = counted(prose(0, 3000))
    np.testing.assert_allclose(
        corpus.fold_counts.sum(axis=1) / corpus.counts.sum(), [0.7, 0.15, 0.15], atol=0.04
    )
    parts = sum(corpus.table([fold]) for fold in Fold)
    np.testing.assert_allclose(parts.toarray(), corpus.table().toarray())
    assert (corpus.fold_counts == corpus.usage.before.sum(axis=2).T).all()


def test_repeats_share_a_fold_and_are_measured(counted):
    corpus = counted("Buy the put. BUY A PUT! Buy 3 put.", "Sell puts. Sell calls.")
    assert sorted(corpus.fold_counts[:, corpus.words.index("put")]) == [0, 0, 3]
    share = dict(zip(corpus.words, corpus.distinct_share(), strict=True))
    assert (share["put"], share["sell"]) == (1 / 3, 1)


def test_one_endless_line_still_fills_every_fold(counted, prose):
    corpus = counted(" ".join(prose(0, 600).split()), pretokenized=True)
    assert corpus.fold_counts[:, 0].all()


@pytest.mark.parametrize(("tokens", "expected"), [(50_000, 2), (50_001, 3), (500_001, 5)])
def test_the_minimum_count_grows_with_the_corpus(counted, tokens, expected):
    assert counted("put " * tokens, min_count=None).settings.min_count == expected


def test_max_vocab_keeps_the_commonest(counted):
    corpus = counted("put put put sell call sell call buy", max_vocab=2)
    assert (corpus.words, corpus.rare_words) == (["put", "call"], ["sell", "buy"])


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([], "holds no words"),
        ([" \n"], "holds no words"),
        (["of the 12"], "only function words"),
        (["put call"], "too short.*--min-count"),
    ],
)
def test_text_with_nothing_to_keep(counted, texts, message):
    with pytest.raises(InputError, match=message):
        counted(*texts, min_count=2)


def test_huge_weights_add_up_exactly():
    run = Run(np.array([1 << 45, 0]), np.array([(1 << 55) + 1, 1]))
    assert add_up([run] * 3, 1 << 20).weights.tolist() == [3, 3 * ((1 << 55) + 1)]


@pytest.mark.parametrize("narrow_bits", [0, 64])
def test_rows_past_the_width_of_a_key(counted, monkeypatch, narrow_bits):
    monkeypatch.setattr("gstl_cli.corpus.pairing._NARROW_BITS", narrow_bits)
    lines = np.random.default_rng(0).integers(0, 30_000, (10_000, 3)).astype(str).tolist()
    corpus = counted("\n".join(map(" ".join, lines)), pretokenized=True)
    expected = Counter()
    for a, b, c in lines:
        for first, second, weight in ((a, b, 1), (b, c, 1), (a, c, 0.5)):
            expected[first, second] += weight
            expected[second, first] += weight
    cells = corpus.table().todok().items()
    assert {(corpus.words[i], corpus.words[j]): weight for (i, j), weight in cells} == expected


def test_quotes_give_the_place_and_the_word_as_written():
    text = "Intro.\n\nA well-\nknown rule\nis to  sell (“Oﬀers”). Don't offer’s."
    documents = [Document("a.txt", text, 10), Document("b.jsonl", "x\nbid/offers", 7, False)]
    corpus = count(documents, CountSettings(min_count=1), source="both")

    def marked(word):
        return sorted(
            (q.source, q.line, f"{q.text[: q.start]}<{q.text[q.start : q.end]}>{q.text[q.end :]}")
            for q in corpus.quotes(corpus.words.index(word))
        )

    assert marked("offers") == [
        ("a.txt", 14, "A well-known rule is to sell (“<Oﬀers>”)."),
        ("b.jsonl", 7, "x bid/<offers>"),
    ]
    assert marked("offer") == [("a.txt", 14, "Don't <offer>’s.")]


def test_quotes_are_bounded_distinct_and_hold_their_word(counted, prose, shrink):
    shrink(piece=700)
    text = prose(3, 400)
    corpus, lines = counted(text), text.split("\n")
    assert len(corpus.quotes(0)) == QUOTES_PER_WORD
    for number, word in enumerate(corpus.words):
        quotes = corpus.quotes(number)
        assert 0 < len(quotes) == len(set(quotes)) <= QUOTES_PER_WORD
        for quote in quotes:
            assert quote.text[quote.start : quote.end].lower() == word
            assert word in lines[quote.line - 1].lower()
            assert len(quote.text) < 650
