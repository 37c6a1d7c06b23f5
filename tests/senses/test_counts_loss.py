import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.special import logsumexp
from sklearn.linear_model import Ridge

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model import contexts
from gstl_cli.model.fitting import fit_shift, fit_whole, held_out_errors
from gstl_cli.model.losses.counts import GAIN
from gstl_cli.model.topic import fit_topic
from gstl_cli.proxy.neighbours import unit_rows


@pytest.fixture(scope="module")
def fitted(senses):
    return fit_whole(senses.estimator())


def test_gradient_matches_finite_differences(fitted):
    terms = fitted[0].restrict(np.arange(30))
    shift = np.random.default_rng(1).normal(0, 0.1, (30, 2))
    numeric = approx_fprime(shift.ravel(), lambda flat: terms.value(flat.reshape(30, 2)), 1e-7)
    np.testing.assert_allclose(terms.gradient(shift).ravel(), numeric, rtol=1e-3, atol=1e-2)


def test_nothing_moves_at_lambda_max_and_something_just_below(senses, fitted):
    top = fitted[1].max_strength
    assert not fit_shift(senses.estimator(), top).shift.any()
    assert fit_shift(senses.estimator(), 0.99 * top).shift.any()


def test_two_numbers_a_word_solve_the_problem_in_every_dimension(fitted):
    loss, fit = fitted
    company, sample = loss.company, loss.sample
    assert fit.converged
    for word in np.argsort(-fit.scores)[:5]:
        weight = contexts.reliability(sample.counts[word])

        def objective(shift, word=word, weight=weight):
            rate = loss.expectation.words[word] * np.exp(GAIN * shift @ loss.along)
            usage = (rate - sample.plain_counts[word] * np.log(rate)) * loss.over_used[word]
            misfit = company.readings[word] - company.slope * (company.centred[word] + shift)
            context = misfit @ misfit / (2 * company.variance)
            penalty = fit.strength * loss.weights[word] * np.linalg.norm(shift)
            return (1 - weight) * usage + weight * context + penalty

        best = minimize(objective, np.full(8, 0.01)).x
        np.testing.assert_allclose(loss.whitened(fit.shift)[word], best, atol=0.02)


def test_a_word_moves_to_the_meaning_that_the_text_gives_it(senses, impostor):
    word, meaning = senses.words.index(impostor[0]), impostor[1]
    shift = fit_shift(senses.estimator()).shift
    before = senses.problem.proxy[word]
    assert np.linalg.norm(shift, axis=1).argmax() == word
    assert unit_rows(before) @ meaning < 0 < unit_rows(before + shift[word]) @ meaning
    # Only its contexts can tell that the meaning also lies along the third axis.
    assert unit_rows(shift[word, 1:]) @ unit_rows(meaning[1:] - before[1:]) > 0.85


def test_moved_vectors_keep_their_whitened_length_and_the_rest_stay_put(senses):
    fit = fit_shift(senses.estimator())
    adapted = senses.background.whiten(senses.problem.proxy + fit.shift)
    np.testing.assert_allclose(
        np.linalg.norm(adapted, axis=1), np.linalg.norm(senses.points, axis=1)
    )
    assert 0 < np.count_nonzero(fit.scores > 0) < len(fit.scores)
    assert np.array_equal(fit.shift.any(axis=1), fit.scores > 0)


def test_transfer_predicts_unseen_sentences_best(senses):
    errors = held_out_errors(senses.estimator())
    assert 0 < errors.transfer < min(errors.proxy, errors.gold)


def test_training_sees_nothing_of_the_other_folds(senses):
    training = senses.estimator().loss([Fold.TRAIN]).sample
    assert training.counts.sum() == senses.corpus.fold_counts[0, senses.corpus_rows].sum()
    np.testing.assert_array_equal(senses.slots([Fold.TRAIN]).sum(axis=1), 2 * training.counts)


@pytest.mark.parametrize("seed", range(3))
def test_topic_matches_a_general_optimiser(seed):
    draw = np.random.default_rng(seed)
    points, frequencies = draw.normal(size=(3000, 6)), 1 / np.arange(3, 3003)
    odds = frequencies * np.exp(points @ draw.normal(scale=0.6, size=6))
    counts = draw.multinomial(900, odds / odds.sum()).astype(float)

    def penalised(topic):
        logits = np.log(frequencies) + points @ topic
        return -counts @ (logits - logsumexp(logits)) + topic @ topic / 2

    topic, shares = fit_topic(points.astype(np.float32), frequencies, counts, np.zeros(6))
    np.testing.assert_allclose(topic, minimize(penalised, np.zeros(6)).x, atol=0.03)
    np.testing.assert_allclose(shares, (p := frequencies * np.exp(points @ topic)) / p.sum(), 1e-4)


def test_a_reading_comes_from_the_regression_without_its_word(monkeypatch):
    monkeypatch.setattr(contexts, "_PRIOR_SLOPE", 0)
    draw = np.random.default_rng(2)
    profiles, units = draw.normal(size=(40, 7)), unit_rows(draw.normal(size=(40, 4)))
    counts, unseen = draw.integers(1, 90, 40).astype(float), draw.normal(size=(40, 7))
    company, weights = contexts.Company(profiles, units, counts), contexts.reliability(counts)
    centre = np.average(profiles, axis=0, weights=weights)
    for word in (0, 17):
        others = np.arange(40) != word
        ridge = Ridge(contexts._RIDGE, fit_intercept=False)
        ridge.fit(profiles[others] - centre, company.centred[others], weights[others])
        expected = ridge.predict(np.array([profiles[word], unseen[word]]) - centre)
        np.testing.assert_allclose([company.readings[word], company.read(unseen)[word]], expected)
