from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.debiasing import debiased_shift
from gstl_cli.model.fitting import fit_loss, fit_shift, held_out_errors
from gstl_cli.model.losses.glove import GloveEstimator
from gstl_cli.model.losses.linear import LinearEstimator
from gstl_cli.model.path import Search, Split
from gstl_cli.model.penalty import RowPenalty
from gstl_cli.model.problem import Observations
from tests.model import made_up


def test_auto_takes_the_best_point_of_a_path_that_stops_after_it():
    estimator = LinearEstimator(made_up.problem(rate=5))
    fit = fit_shift(estimator, search=Search())
    best = min(fit.path, key=lambda point: point.held_out_error)
    assert fit.path[0].moved == 0
    assert fit.path[-1 - Search().patience] == best
    assert fit.strength == best.strength
    assert sorted(np.argsort(-fit.scores)[:3]) == made_up.SHIFTED
    cold = fit_shift(estimator, fit.strength, search=Search())
    np.testing.assert_allclose(fit.shift, cold.shift, atol=0.01)


@pytest.mark.parametrize(("least_gain", "chosen", "tried"), [(0, 5, 8), (0.02, 2, 5)])
def test_a_creeping_error_ends_the_path_only_if_asked(least_gain, chosen, tried):
    loss, errors = made_up.linear(), iter([1, 0.7, 0.5, 0.495, 0.49, 0.485, 0.6, 0.7])
    splits = [Split(loss, lambda shift: next(errors))]
    fit = fit_loss(loss, lambda: splits, search=Search(least_gain=least_gain))
    assert (fit.strength, len(fit.path)) == (fit.path[chosen].strength, tried)


@pytest.mark.parametrize("kind", [LinearEstimator, GloveEstimator])
@pytest.mark.parametrize("share", [0, 1e-30, 1e-3, 0.1])
def test_by_default_each_row_is_within_a_hundredth_of_its_first_pull_or_of_lambda(kind, share):
    loss = kind(made_up.problem(rate=5)).loss(tuple(Fold))
    first = np.linalg.norm(loss.gradient(loss.origin), axis=1)
    fit = fit_loss(loss, list, share * float(first.max()))
    lengths, gradient = np.linalg.norm(fit.shift, axis=1), loss.gradient(fit.shift)
    directions = fit.shift / np.where(lengths > 0, lengths, 1)[:, None]
    left = np.linalg.norm(gradient + fit.strength * directions, axis=1)
    assert fit.converged
    assert (left - fit.strength * (lengths == 0) <= 0.0101 * np.maximum(first, fit.strength)).all()


def test_nothing_moves_if_no_shift_helps():
    loss = made_up.linear()
    fit = fit_loss(loss, lambda: [Split(loss, lambda shift: np.abs(shift).sum())])
    assert not fit.shift.any()
    assert fit.strength == fit.max_strength


def test_lambda_is_carried_to_the_larger_sample_by_the_noise():
    loss = made_up.linear()
    wanted = fit_loss(loss, list, 20.0).shift
    noisier = Split(replace(loss, noise=4.0), lambda shift: np.linalg.norm(shift - wanted))
    fit = fit_loss(loss, lambda: [noisier], search=Search(ratio=0.9))
    assert fit.strength == pytest.approx(5, rel=0.1)


def test_transfer_beats_both_on_held_out_counts():
    errors = held_out_errors(LinearEstimator(made_up.problem(rate=2, words=60)))
    assert errors.transfer < min(errors.proxy, errors.gold)


def test_the_test_fold_plays_no_part_in_the_choice_of_lambda():
    problem, other = made_up.problem(), made_up.problem(seed=1)
    swapped = replace(problem, observe=lambda f: (other if Fold.TEST in f else problem).observe(f))
    first, second = (held_out_errors(LinearEstimator(p)) for p in (problem, swapped))
    assert first.strength == second.strength
    assert first.transfer != second.transfer


@pytest.mark.parametrize("kind", [LinearEstimator, GloveEstimator])
@pytest.mark.parametrize("empty", [[Fold.TRAIN], [Fold.VALIDATION, Fold.TEST], list(Fold)])
def test_empty_folds_give_finite_results(kind, empty):
    problem = made_up.problem()

    def observe(folds):
        kept = [fold for fold in folds if fold not in empty]
        return problem.observe(kept) if kept else Observations(csr_array((24, 24)), np.zeros(24))

    fit = fit_shift(kind(replace(problem, observe=observe)))
    assert np.isfinite(fit.scores).all()
    assert np.isfinite([point.held_out_error for point in fit.path]).all()


def test_debiasing_keeps_the_true_rows_and_undoes_their_shrinkage():
    loss, (proxy, domain) = made_up.sensing(), made_up.vectors()
    shift = debiased_shift(loss, loss.splits(), 3, Search(depth=0.02))
    np.testing.assert_allclose(shift, domain - proxy, atol=0.01)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [LinearEstimator, GloveEstimator])
@pytest.mark.parametrize("strength", [1e12, 1e308])
def test_a_huge_lambda_still_orders_words_by_how_near_they_came(kind, strength):
    loss = kind(made_up.problem()).loss(tuple(Fold))
    fit = fit_loss(loss, list, strength)
    assert (fit.strength, fit.converged, fit.shift.any()) == (strength, True, False)
    pulls = np.linalg.norm(loss.gradient(loss.origin), axis=1)
    np.testing.assert_array_equal(np.argsort(fit.scores.round(6)), np.argsort(pulls))


@pytest.mark.filterwarnings("error")
def test_violations_do_not_overflow_single_precision():
    penalty = RowPenalty(1e9, np.ones(2, np.float32))
    shift, gradient = np.float32([[[0, 0], [3, 4]], [[0, 3e9], [0, 0]]])
    np.testing.assert_allclose(penalty.violations(shift, gradient), [2e9, 1e9], rtol=1e-5)
