from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq, minimize

from gstl_cli.model.fitting import fit_loss
from gstl_cli.model.path import Search
from gstl_cli.model.penalty import RowPenalty
from gstl_cli.model.solver import solve, unmoved
from tests.model import made_up

EXACT = Search(tolerance=1e-6)


@dataclass
class Poisson:
    """Σ e·exp(Δ) − n·Δ for each row apart, whose solution is known."""

    counts: np.ndarray
    expected: np.ndarray
    first_step: float
    separable = True
    noise = 1.0
    origin = property(lambda self: np.zeros((len(self.counts), 1)))
    weights = property(lambda self: np.sqrt(self.counts))

    def gradient(self, shift):
        return self.expected[:, None] * np.exp(shift) - self.counts[:, None]

    def steps(self, shift):
        return np.full(len(shift), self.first_step)

    def restrict(self, rows):
        return Poisson(self.counts[rows], self.expected[rows], self.first_step)


def fit_at(loss, share, radius=None):
    largest = np.linalg.norm(loss.gradient(loss.origin), axis=1).max()
    return fit_loss(loss, list, share * largest, radius, EXACT)


@pytest.mark.parametrize("build", made_up.LOSSES)
def test_nothing_moves_at_lambda_max_and_one_row_does_just_below(build):
    at, below = fit_at(build(), 1), fit_at(build(), 0.999)
    assert at.strength == pytest.approx(at.max_strength)
    assert not at.shift.any()
    assert np.flatnonzero(below.shift.any(axis=1)).tolist() == [at.scores.argmax()]


@pytest.mark.parametrize("build", made_up.LOSSES)
@given(seed=st.integers(0, 1000), share=st.floats(0.05, 0.9))
def test_the_solution_meets_the_optimality_conditions(build, seed, share):
    loss = build(seed)
    fit = fit_at(loss, share)
    lengths, pulls = np.linalg.norm(fit.shift, axis=1), loss.gradient(fit.shift) / fit.strength
    moved = lengths > 0
    assert fit.converged
    np.testing.assert_allclose(pulls[moved], -fit.shift[moved] / lengths[moved, None], atol=1e-5)
    assert (np.linalg.norm(pulls[~moved], axis=1) <= 1 + 1e-5).all()
    np.testing.assert_allclose(fit.scores[moved], lengths[moved])
    np.testing.assert_allclose(
        fit.scores[~moved], np.linalg.norm(pulls[~moved], axis=1) - 1, atol=1e-5
    )


@pytest.mark.parametrize("build", made_up.LOSSES)
def test_another_solver_finds_no_better_objective(build):
    loss = build()
    fit = fit_at(loss, 0.2)

    def smoothed(flat):
        shift = flat.reshape(fit.shift.shape)
        lengths = np.sqrt((shift**2).sum(axis=1, keepdims=True) + 1e-10)
        gradient = loss.gradient(shift) + fit.strength * shift / lengths
        return loss.value(shift) + fit.strength * lengths.sum(), gradient.ravel()

    theirs = minimize(smoothed, loss.origin.ravel(), jac=True, method="BFGS").fun
    ours = loss.value(fit.shift) + RowPenalty(fit.strength, loss.weights).value(fit.shift)
    assert theirs * (1 - 1e-3) <= ours <= theirs


@pytest.mark.parametrize("first_step", [1e-6, 1.0, 1e6])
def test_separate_rows_reach_the_closed_form_from_any_step_size(first_step):
    random = np.random.default_rng(0)
    loss = Poisson(random.integers(1, 500, 3000) * 1.0, random.lognormal(1, 3, 3000), first_step)
    fit = fit_loss(loss, list, 0.5, search=Search(tolerance=1e-6, depth=0))
    slack = 0.5 * loss.weights
    means = np.clip(loss.expected, loss.counts - slack, loss.counts + slack)
    assert fit.converged
    np.testing.assert_allclose(fit.shift[:, 0], np.log(means / loss.expected), atol=1e-5)


@pytest.mark.parametrize("build", made_up.LOSSES)
def test_a_radius_gives_the_solution_of_the_lambda_with_that_length(build):
    penalised = fit_at(build(), 0.3)
    radius = np.linalg.norm(penalised.shift, axis=1).sum()
    bounded = fit_at(build(), 0.01, radius)
    assert bounded.converged
    np.testing.assert_allclose(bounded.shift, penalised.shift, atol=1e-3)
    np.testing.assert_allclose(fit_at(build(), 0.3, 9 * radius).shift, penalised.shift, atol=1e-3)


@given(seed=st.integers(0, 1000), radius=st.floats(0.01, 5))
def test_the_bounded_proximal_step_matches_root_finding(seed, radius):
    random = np.random.default_rng(seed)
    point, (weights, steps) = random.normal(size=(30, 4)), random.uniform(0.5, 2, (2, 30))
    lengths = np.linalg.norm(point, axis=1)

    def left(strength):
        return np.maximum(lengths - steps * weights * strength, 0)

    strength = brentq(lambda strength: weights @ left(strength) - radius, 0, 100)
    shrunk = RowPenalty(0.01, weights, radius).shrink(point, steps)
    np.testing.assert_allclose(shrunk, point * (left(strength) / lengths)[:, None], atol=1e-9)


@given(seed=st.integers(0, 1000))
def test_the_proximal_step_by_axis_settles_on_the_optimality_conditions(seed):
    random = np.random.default_rng(seed)
    point, steps = random.normal(size=(30, 4)), random.lognormal(0, 1, (30, 4))
    point[0] = 0
    penalty, shrunk = RowPenalty(2.0, random.uniform(0.5, 2, 30)), point
    for _ in range(20):
        with np.errstate(divide="ignore"):
            shrunk = penalty.shrink_by_axis(point, steps, near=shrunk)
    assert 1 < shrunk.any(axis=1).sum() < 29
    assert penalty.violations(shrunk, (shrunk - point) / steps).max() < 1e-9


def test_running_out_of_steps_is_reported():
    loss = made_up.linear()
    solution = solve(loss, RowPenalty(1.0, loss.weights), unmoved(loss), 1e-6, max_steps=3)
    assert not solution.converged
    assert solution.violation > 1e-6


@pytest.mark.parametrize(("strength", "radius"), [(-1, None), (np.nan, None), (1, 0)])
def test_impossible_penalties_are_refused(strength, radius):
    with pytest.raises(ValueError, match="must be"):
        fit_loss(made_up.linear(), list, strength, radius)
