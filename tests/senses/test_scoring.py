import json

import numpy as np
import pytest

import gstl_cli
from gstl_cli.analysis.alignment import align
from gstl_cli.analysis.flags import THRESHOLD
from gstl_cli.analysis.scoring.forest import load_forest, path_of
from gstl_cli.analysis.scoring.signals import all_signals, ungrouped
from gstl_cli.analysis.scoring.terms import INTERCEPT, term_signals
from gstl_cli.analysis.scoring.verdict import verdict
from gstl_cli.analysis.senses import Senses
from gstl_cli.model.fitting import fit_whole


@pytest.fixture(scope="module")
def signals(senses):
    loss, fit = fit_whole(senses.estimator())
    return ungrouped(all_signals(senses, loss, fit.shift))


def read(text, proxy):
    corpus = gstl_cli.cooccur_texts(text)
    return Senses(corpus, proxy, align(corpus, proxy))


def test_the_stored_models_were_trained_on_todays_signals(senses, signals):
    assert list(load_forest("shifted").signals) == list(signals)
    assert list(json.loads(path_of("terms").read_text())) == [INTERCEPT, *term_signals(senses)]
    assert np.isfinite(list(signals.values())).all()


def test_the_forest_matches_a_walk_down_each_tree(signals):
    forest = load_forest("shifted")
    found = forest.log_odds(signals)
    for word in (0, 255, 256, len(found) - 1):
        total = 0
        for splits, thresholds, leaves in zip(
            forest.splits, forest.thresholds, forest.leaves, strict=True
        ):
            node = 0
            while node < len(splits):
                value = np.float32(signals[forest.signals[splits[node]]][word])
                node = 2 * node + (2 if value > thresholds[node] else 1)
            total += leaves[node - len(splits)]
        assert found[word] == pytest.approx(total)


def test_the_planted_shift_comes_first_and_unmoved_words_last(senses, impostor):
    rows = gstl_cli.shifted_words(gstl_cli.fit(senses.corpus, senses.proxy, baselines=()), None)
    assert rows[0]["word"] == impostor[0]
    moved = [row["shift"] > 0 for row in rows]
    assert moved == sorted(moved, reverse=True)
    assert all(0 < row["score"] < 1 if row["shift"] else -1 <= row["score"] <= 0 for row in rows)
    assert all(row["score"] >= THRESHOLD for row in rows if row["flagged"])


@pytest.mark.parametrize(("sentences", "flags"), [(50, False), (70, True)])
def test_only_a_long_enough_text_and_a_frequent_enough_word_are_flagged(
    language, write, sentences, flags
):
    senses = read(" ".join(write(sentences)), language)
    certain = np.full(len(senses.words), 20.0)
    assert senses.counts.min() < 4 <= senses.counts.max()
    assert np.array_equal(verdict(senses, certain, certain)[1], (senses.counts >= 4) & flags)


def test_names_and_repeated_sentences_are_not_over_use(language, write, impostor):
    word, text = impostor[0], write(400)
    plain = [f"{sentence[:-1]} {word}." for sentence in text[:30]]
    named = [sentence.replace(word, word.title()) for sentence in plain]

    def uses(sentences):
        senses = read(" ".join(sentences + text[30:]), language)
        return (senses.counts * senses.plain_share)[senses.words.index(word)]

    assert uses(plain) == 30
    assert uses(named) < 1
    assert uses(plain[:1] * 30) == pytest.approx(1)


def test_terms_are_the_words_of_the_topic(language, write, vectors):
    corpus = gstl_cli.cooccur_texts(" ".join(write(400)))
    analysis = gstl_cli.fit(corpus, language, baselines=["terms"])
    on_topic = vectors[analysis.proxy_rows[analysis.ranking("terms").order], 0]
    assert on_topic[:30].mean() > on_topic[-30:].mean() + 1
