from dataclasses import replace

import numpy as np
import pytest
from mittens.np_mittens import Mittens
from scipy.linalg import orthogonal_procrustes
from scipy.sparse import csr_array
from scipy.stats import power_divergence
from sklearn.cross_decomposition import CCA
from sklearn.metrics.pairwise import euclidean_distances, rbf_kernel

from gstl_cli.baselines import cca, kcca, mittens, registry
from gstl_cli.baselines.gold import both_views
from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.cells import Cells
from gstl_cli.model.matrix import thinned_problem
from tests.model import made_up

PROBLEM = made_up.problem(words=40)


def test_mittens_matches_the_package():
    table, proxy = made_up.table(rate=9), made_up.vectors()[0]
    vectors, biases = mittens.initial(proxy, seed=0)
    ours = mittens.train(Cells.of(table, np.float64), proxy, vectors, biases)
    names = list(range(len(proxy)))
    theirs = Mittens(n=3, test_mode=True, display_progress=0).fit(
        table.toarray(),
        vocab=names,
        initial_embedding_dict=dict(zip(names, proxy, strict=True)),
        fixed_initialization=dict(
            zip(["W", "C", "bw", "bc"], [*vectors, *biases[..., None]], strict=True)
        ),
    )
    np.testing.assert_allclose(ours, theirs, atol=1e-12)
    scores = registry.score("mittens", made_up.problem(rate=9))
    np.testing.assert_allclose(scores, np.linalg.norm(theirs - proxy, axis=1), atol=1e-5)


def test_procrustes_matches_scipy():
    gold, proxy = both_views(PROBLEM)
    rotation, _ = orthogonal_procrustes(gold, proxy)
    distances = np.linalg.norm(gold @ rotation - proxy, axis=1)
    np.testing.assert_allclose(registry.score("procrustes", PROBLEM), distances, rtol=1e-5)


def test_cca_matches_scikit_learn():
    random = np.random.default_rng(0)
    first = random.normal(2, 1, (80, 4))
    second = first @ random.normal(size=(4, 4)) + random.normal(size=(80, 4))
    theirs = np.array(CCA(4, tol=1e-14, max_iter=5000).fit_transform(first, second))
    theirs /= theirs.std(axis=1, keepdims=True)
    ours = np.array(cca.projections(first, second, ridge=1e-12))
    np.testing.assert_allclose(ours * np.sign(ours[0, 0] * theirs[0, 0]), theirs, atol=1e-4)


def test_kernel_features_give_the_gaussian_kernel():
    points = PROBLEM.proxy
    kernel = rbf_kernel(points, gamma=0.5 / np.median(euclidean_distances(points) ** 2))
    features = kcca.kernel_features(points, points)
    np.testing.assert_allclose(features @ features.T, kernel, atol=1e-5)
    sampled = kcca.kernel_features(points, points[:25])
    assert sampled.shape[1] <= 25
    assert np.abs(sampled @ sampled.T - kernel).mean() < 0.1


def test_keyness_is_the_signed_g_test():
    problem = replace(PROBLEM, tokens=50_000, frequencies=np.full(40, 0.002))
    counts = problem.observe(tuple(Fold)).counts
    g_test = power_divergence([counts, 50_000 - counts], [[100], [49_900]], lambda_=0).statistic
    assert counts.min() < 100 < counts.max()
    np.testing.assert_allclose(registry.score("keyness", problem), g_test * np.sign(counts - 100))


def test_frequency_is_the_count():
    counts = made_up.table(words=40).sum(axis=1)
    np.testing.assert_array_equal(registry.score("frequency", PROBLEM), counts)


def test_gold_vectors_are_computed_once_and_never_see_the_proxy():
    other = replace(PROBLEM, proxy=PROBLEM.proxy[::-1])
    assert both_views(PROBLEM) is both_views(PROBLEM)
    np.testing.assert_array_equal(both_views(other)[0], both_views(PROBLEM)[0])


@pytest.mark.parametrize("name", registry.NAMES)
@pytest.mark.parametrize("table", [[[4]], [[0, 0], [0, 0]], np.eye(9, k=1) + np.eye(9, k=-1)])
@pytest.mark.parametrize("dimensions", [1, 50])
def test_tiny_tables_get_finite_scores(name, table, dimensions):
    proxy = np.random.default_rng(0).normal(size=(len(table), dimensions))
    scores = registry.score(name, thinned_problem(csr_array(table, dtype=float), proxy, 0))
    assert scores.shape == (len(table),)
    assert np.isfinite(scores).all()
