from itertools import permutations

import numpy as np
import pytest
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import balanced_accuracy_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from gstl_cli.analysis.distance.measures import FOLDS, RIDGE, Cloud, a_distance, coral, mmd

K = 6


def cloud(rng, n, shift=0.0):
    points = rng.normal(size=(n, K)) + shift * np.arange(K)
    return Cloud(points * np.sqrt(K) / np.linalg.norm(points, axis=1, keepdims=True))


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_mmd_matches_the_kernel_matrix(rng):
    a, b = cloud(rng, 30), cloud(rng, 45, 0.3)
    kernel = rbf_kernel(np.vstack([a.points, b.points]), gamma=1 / (2 * K))
    np.fill_diagonal(kernel, np.nan)
    within = np.nanmean(kernel[:30, :30]) + np.nanmean(kernel[30:, 30:])
    assert mmd(a, b) == pytest.approx(within - 2 * kernel[:30, 30:].mean())


def test_coral_matches_the_u_statistic(rng):
    a, b = cloud(rng, 7), cloud(rng, 8, 0.3)

    def term(p, q, r, s):
        return ((p - q) @ (r - s)) ** 2 / 4

    within = sum(np.mean([term(*four) for four in permutations(c.points, 4)]) for c in (a, b))
    pairs_a, pairs_b = (list(permutations(c.points, 2)) for c in (a, b))
    across = np.mean([term(*one, *other) for one in pairs_a for other in pairs_b])
    assert coral(a, b) == pytest.approx((within - 2 * across) / (4 * K**2))


def test_a_distance_matches_scikit_learn(rng):
    a, b = cloud(rng, 100), cloud(rng, 250, 0.15)
    labels = np.repeat([0, 1], [100, 250])
    # scikit-learn's penalty stands against the sum over the 280 training points, not the mean.
    classifier = RidgeClassifier(alpha=RIDGE * 280, class_weight="balanced")
    folds = PredefinedSplit(np.arange(350) % FOLDS)
    guesses = cross_val_predict(classifier, np.vstack([a.points, b.points]), labels, cv=folds)
    error = 1 - balanced_accuracy_score(labels, guesses)
    assert 0.05 < error < 0.45
    assert a_distance(a, b) == pytest.approx(2 * (1 - 2 * error))


@pytest.mark.parametrize("measure", [mmd, coral, a_distance])
def test_small_samples_of_one_distribution_average_zero(measure):
    rng = np.random.default_rng(0)
    values = [measure(cloud(rng, 20, 0.2), cloud(rng, 60, 0.2)) for _ in range(300)]
    assert abs(np.mean(values)) < 3 * np.std(values) / np.sqrt(300)


@pytest.mark.parametrize("measure", [mmd, coral, a_distance])
def test_distance_is_symmetric_and_grows_with_the_shift(measure, rng):
    a, near, far = cloud(rng, 400), cloud(rng, 300, 0.1), cloud(rng, 300, 0.6)
    assert measure(a, far) == pytest.approx(measure(far, a))
    assert measure(a, near) < measure(a, far)
