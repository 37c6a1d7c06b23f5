"""Neighbours, collocates, sentences and hints, against dense formulas and made-up text."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gstl_cli.analysis.collocates import Collocate, collocates
from gstl_cli.analysis.evidence import gather
from gstl_cli.analysis.hints import hints
from gstl_cli.analysis.typical import typical_quotes
from gstl_cli.corpus.cooccurrence import Quote
from gstl_cli.corpus.forms import stem
from gstl_cli.proxy.background import background_of


def quote(text, source="a.txt"):
    start = text.lower().index("strike")
    return Quote(source, 1, text, start, start + len("strike"))


def test_collocates_are_the_deviances_of_the_dense_table(analysis):
    corpus = analysis.corpus
    table = corpus.table().toarray()
    expected = np.outer(table.sum(axis=1), corpus.counts / corpus.counts.sum())
    numbers = list(range(len(corpus.words)))[::-7]
    for number, found in zip(numbers, collocates(corpus, numbers, 10**6), strict=True):
        wanted = {
            word: (o, 2 * (o * np.log(o / e) - o + e))
            for word, o, e in zip(corpus.words, table[number], expected[number], strict=True)
            if o > e and stem(word) != stem(corpus.words[number])
        }
        assert {c.word for c in found} == set(wanted)
        assert np.allclose(
            [(c.together, c.strength) for c in found], [wanted[c.word] for c in found]
        )
        assert found == sorted(found, key=lambda c: -c.strength)


def test_usual_neighbours_are_the_nearest_by_centred_cosine(analysis, proxy):
    background = background_of(proxy)
    centred = proxy.vectors[background.rows] - background.mean
    units = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    words = proxy.words_at(background.rows)
    cosines = dict(zip(words, units @ units[words.index("strike")], strict=True))
    others = sorted((w for w in words if stem(w) != stem("strike")), key=cosines.get, reverse=True)

    (found,) = gather(analysis, proxy, ["strike"])
    assert [near.word for near in found.usual_neighbours[:3]] == others[:3]
    for near in found.usual_neighbours:
        assert near.similarity == pytest.approx(cosines[near.word], abs=1e-4)


def test_a_word_moved_onto_another_is_near_it_and_near_what_else_moved_there(analysis, proxy):
    strike, call, water = proxy.vectors[proxy.rows(["strike", "call", "water"])]
    shift = np.zeros_like(analysis.fit.shift)
    shift[analysis.words.index("strike")] = water - strike
    shift[analysis.words.index("call")] = water - call + 0.05
    planted = replace(analysis, fit=replace(analysis.fit, shift=shift))

    moved, still = gather(planted, proxy, ["strike", "put"])
    assert [near.word for near in moved.neighbours_here[:2]] == ["water", "call"]
    assert moved.neighbours_here[0].similarity == pytest.approx(1, abs=1e-4)
    assert moved.shift == pytest.approx(np.linalg.norm(water - strike))
    assert (still.shift, still.neighbours_here) == (0, [])


def test_sentences_are_where_they_are_said_to_be(analysis, proxy, article):
    lines = article.read_text(encoding="utf-8").split("\n")
    for found in gather(analysis, proxy, analysis.words[:60]):
        sampled = analysis.corpus.quotes(analysis.corpus.words.index(found.word))
        assert len({sentence.text for sentence in found.sentences}) == min(3, len(sampled))
        for sentence in found.sentences:
            written = sentence.text[sentence.start : sentence.end]
            assert written.lower() == found.word
            assert written in lines[sentence.line - 1]


def test_a_batch_gives_what_single_words_do(analysis, proxy):
    words = ["strike", "the", "zzz", "call"]
    for together in gather(analysis, proxy, words):
        (alone,) = gather(analysis, proxy, [together.word])
        for name in ("count", "ranks", "collocates", "sentences", "unranked"):
            assert getattr(alone, name) == getattr(together, name)
        assert [n.word for n in alone.usual_neighbours] == [
            n.word for n in together.usual_neighbours
        ]


def test_typical_readable_sentences_come_first_and_near_repeats_last():
    company = [Collocate("price", 9, 50), Collocate("option", 4, 20), Collocate("buyer", 2, 9)]
    typical = quote("The buyer of the option pays the strike price to take delivery.")
    repeat = quote("The buyer of the option pays the strike price to take early delivery too.")
    another = quote("A higher strike price makes this kind of insurance cheaper.")
    atypical = quote("The miners went on strike for most of that long winter.")
    cluttered = quote("strike price (K) = 105.5; [3] {4}")
    quotes = [cluttered, atypical, typical, repeat, another]
    assert typical_quotes(quotes, company, 5) == [typical, another, atypical, cluttered, repeat]


def test_sentences_come_from_several_files_and_avoid_names():
    first = quote("Traders watch each strike closely on the last day.")
    same_file = quote("Brokers quote every strike separately in the early morning.")
    other_file = quote("Dealers hedge each strike differently in a falling market.", "b.txt")
    name = quote("Everyone there had read about Operation Strike in the papers.", "c.txt")
    assert typical_quotes([name, first, same_file, other_file], [], 2) == [first, other_file]


@given(
    st.lists(st.tuples(st.text(max_size=20), st.text(max_size=20)), max_size=8), st.integers(0, 9)
)
def test_any_sentences_give_as_many_as_were_asked_for(ends, count):
    quotes = [Quote("a", n, f"{a}x{b}", len(a), len(a) + 1) for n, (a, b) in enumerate(ends)]
    chosen = typical_quotes(quotes, [Collocate("a", 1, 1)], count)
    assert len(set(chosen) & set(quotes)) == len(chosen) == min(count, len(quotes))


def test_hints_hold_the_company_of_a_word_and_never_its_own_forms(analysis, proxy):
    words = list(analysis.words[:100])
    table, corpus = analysis.corpus.table(), analysis.corpus
    for word, hint in zip(words, hints(analysis, proxy, words), strict=True):
        assert len(hint.usually) == len(hint.here) == 3
        assert len({stem(other) for other in (word, *hint.usually, *hint.here)}) == 7
        assert all(table[corpus.words.index(word), corpus.words.index(w)] for w in hint.here)
