from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize_scalar
from scipy.sparse import csr_array

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model import cells
from gstl_cli.model.losses.glove import GloveEstimator
from gstl_cli.model.losses.linear import LinearEstimator, fitted_scale
from gstl_cli.model.losses.sensing import recover
from tests.model import made_up

SHIFT = np.random.default_rng(5).normal(0, 0.3, (24, 3))


@pytest.mark.parametrize("build", made_up.LOSSES)
def test_gradient_matches_finite_differences(build):
    loss = build()
    numeric = approx_fprime(SHIFT.ravel(), lambda flat: loss.value(flat.reshape(SHIFT.shape)))
    np.testing.assert_allclose(loss.gradient(SHIFT).ravel(), numeric, rtol=1e-4, atol=1e-3)


@pytest.mark.parametrize("build", made_up.LOSSES)
def test_restriction_is_the_loss_with_other_rows_at_zero(build):
    loss, rows = build(), np.array([0, 3, 4, 23])
    shift = loss.origin
    shift[rows] = SHIFT[rows]
    np.testing.assert_allclose(
        loss.restrict(rows).gradient(shift[rows]), loss.gradient(shift)[rows]
    )


def test_linear_matches_the_dense_formula():
    loss = made_up.linear()
    vectors = loss.proxy + SHIFT
    dense = ((loss.table.toarray() - vectors @ vectors.T) ** 2).sum()
    assert loss.value(SHIFT) == pytest.approx(dense)


def test_fitted_scale_is_the_best_one():
    table, (proxy, _) = made_up.table(rate=7), made_up.vectors()
    best = minimize_scalar(lambda s: np.linalg.norm(table.toarray() - s * proxy @ proxy.T))
    assert fitted_scale(table, proxy) == pytest.approx(best.x, rel=1e-5)


def test_scale_is_positive_for_a_proxy_that_contradicts_the_table():
    assert fitted_scale(csr_array([[0.0, 1], [1, 0]]), np.array([[1.0], [-1]])) > 0


def test_glove_matches_the_dense_formula_with_the_best_biases():
    loss, table = made_up.glove(), made_up.table().toarray()
    rows, columns = table.nonzero()
    root_weights = np.minimum(table[rows, columns] / 100, 1) ** (0.75 / 2)

    def misfit(shift):
        halves = (loss.proxy + shift) / 2
        return (halves @ halves.T)[rows, columns] - np.log(table[rows, columns])

    design = np.eye(len(table))[rows] + np.eye(len(table))[columns]
    biases = np.linalg.lstsq(design * root_weights[:, None], -misfit(0) * root_weights)[0]
    np.testing.assert_allclose(loss.biases, biases, atol=1e-4)
    dense = ((root_weights * (misfit(SHIFT) + design @ biases)) ** 2).sum()
    assert loss.value(SHIFT) == pytest.approx(dense, rel=1e-4)


def test_sensing_matches_a_loop_over_measurements():
    loss = made_up.sensing()
    vectors, seen = loss.proxy + SHIFT, loss.measurements
    pairs = zip(seen.designs, seen.values, strict=True)
    squares = [(np.trace(design.T @ vectors @ vectors.T) - x) ** 2 for design, x in pairs]
    assert loss.value(SHIFT) == pytest.approx(np.mean(squares))


def test_enough_exact_measurements_recover_the_matrix():
    _, domain = made_up.vectors()
    designs = np.random.default_rng(0).standard_normal((600, 24, 24))
    found = recover(made_up.Measurements(designs, np.tensordot(designs, domain @ domain.T)), 3)
    np.testing.assert_allclose(found @ found.T, domain @ domain.T, atol=0.02)


@pytest.mark.parametrize("kind", [LinearEstimator, GloveEstimator])
def test_a_step_towards_the_truth_lowers_the_held_out_error(kind):
    proxy, domain = made_up.vectors()
    estimator = kind(made_up.problem(rate=30))
    loss = estimator.loss([Fold.TRAIN])
    error = estimator.held_out(loss, [Fold.TEST])
    assert error(((domain - proxy) / 8).astype(loss.origin.dtype)) < error(loss.origin)


def test_compiled_gradients_match_numpy_on_any_number_of_threads(monkeypatch):
    table = made_up.table(rate=0.3).toarray()
    table[[0, 9, 23]] = table[:, [0, 9, 23]] = 0
    table = cells.Cells.of(csr_array(table))
    left, right = np.random.default_rng(0).normal(size=(2, 24, 19)).astype(np.float32)
    plain = table.gradients(left, right)
    monkeypatch.setattr(cells, "COMPILE_FROM", 0)
    compiled = table.gradients(left, right)
    np.testing.assert_allclose(compiled, plain, rtol=1e-4, atol=1e-5)
    np.testing.assert_array_equal(replace(table, threads=5).gradients(left, right), compiled)


@pytest.mark.parametrize("dense_share", [0, 2])
def test_residuals_are_the_same_by_strips_and_by_pairs(monkeypatch, dense_share):
    monkeypatch.setattr(cells, "_DENSE_SHARE", dense_share)
    monkeypatch.setattr(cells, "_SCRATCH", 100)
    table, (left, right) = made_up.table(rate=0.3), made_up.vectors()
    expected = (left @ right.T)[table.nonzero()] - np.log(table.data)
    np.testing.assert_allclose(cells.Cells.of(table, np.float64).residuals(left, right), expected)
