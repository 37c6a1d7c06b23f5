from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.sparse import csr_array

from gstl_cli.model.cells import Cells
from gstl_cli.model.losses.glove import GloveLoss
from gstl_cli.model.pretraining import RIDGE, FreeGlove, factorise
from gstl_cli.model.spectral import leading_factor, positive_pmi
from gstl_cli.proxy.loading import open_proxy
from tests.model import made_up

SAMPLES = Path(__file__).parents[2] / "sample_corpora"


@pytest.mark.parametrize("words", [24, 300])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_factor_matches_a_dense_decomposition(words, dtype):
    table = made_up.table(rate=20, words=words)
    values, vectors = np.linalg.eigh(table.toarray())
    best = (vectors[:, -3:] * values[-3:]) @ vectors[:, -3:].T
    factor = leading_factor(table.astype(dtype), 3)
    np.testing.assert_allclose(factor @ factor.T, best, atol=0.01)


@pytest.mark.parametrize("rank", [0, 1, 2])
def test_a_large_table_of_low_rank_is_factored_exactly(rank):
    vectors = np.random.default_rng(0).random((200, rank), np.float32)
    factor = leading_factor(csr_array(vectors @ vectors.T), 5)
    np.testing.assert_allclose(factor @ factor.T, vectors @ vectors.T, atol=1e-4)


def test_negative_eigenvalues_are_left_out():
    factor = leading_factor(np.diag([-9.0, 4, 1]), 3)
    np.testing.assert_allclose(factor @ factor.T, np.diag([0, 4, 1]))


def test_positive_pmi_matches_the_dense_formula():
    table = made_up.table().toarray()
    ratios = table * table.sum() / np.outer(table.sum(axis=0), table.sum(axis=0))
    found = positive_pmi(csr_array(table)).toarray()
    np.testing.assert_allclose(found, np.log(np.maximum(ratios, 1)), atol=1e-6)


def test_the_free_glove_gradient_matches_finite_differences():
    table, rows = made_up.table().toarray(), np.random.default_rng(0).normal(size=(24, 4))

    def value(flat):
        vectors, biases = np.hsplit(flat.reshape(rows.shape), [3])
        misfit = vectors @ vectors.T + biases + biases.T - np.log(np.maximum(table, 1e-9))
        return ((table / 100) ** 0.75 * misfit**2).sum() / 4 + RIDGE * (
            (vectors - 1) ** 2
        ).sum() / 2

    gradient = FreeGlove(Cells.of(csr_array(table), np.float64), 1, lambda _: None).gradient(rows)
    np.testing.assert_allclose(gradient.ravel(), approx_fprime(rows.ravel(), value), atol=1e-3)


def test_glove_vectors_are_on_the_scale_that_stage_two_expects():
    halves = np.random.default_rng(0).normal(0, 0.6, (40, 3))
    table = csr_array(np.exp(halves @ halves.T + 5))
    proxy = factorise(table, 3, "glove", steps=300)
    misfits = [GloveLoss.of(table, scale * proxy).value(0 * proxy) for scale in (1, 0, 0.7, 1.4)]
    assert misfits[0] < min(misfits[1:]) / 5


@pytest.mark.parametrize("loss", ["glove", "linear"])
def test_a_pretrained_proxy_keeps_its_counts_and_ranks_a_text(gstl, tmp_path, article, loss):
    texts = sorted(SAMPLES.glob("*.txt"))
    gstl("pretrain", *texts, "-o", "own.txt", "--dimensions", 8, "--loss", loss, "--steps", 20)
    counts = dict(map(str.split, (tmp_path / "own.txt.counts").read_text("utf-8").splitlines()))
    proxy = open_proxy(str(tmp_path / "own.txt"))
    assert proxy.vectors.shape == (len(counts), 8)
    uses = np.array(list(counts.values()), float)
    shares = proxy.frequencies[proxy.rows(list(counts))]
    np.testing.assert_allclose(shares / shares.sum(), uses / uses.sum(), rtol=1e-5)
    ranked = gstl("scan", article, "--proxy", "own.txt", "--top", 5, "--format", "tsv").stdout
    assert len(ranked.splitlines()) == 6


def test_too_little_text_is_refused_and_nothing_is_written(gstl, tmp_path):
    done = gstl("pretrain", "-", "-o", "own.txt", stdin="Cats chase mice. " * 40, status=1)
    assert "too short for 50 dimensions" in done.stderr
    assert not (tmp_path / "own.txt").exists()


@pytest.mark.parametrize("name", ["own.txt", "own.txt.counts"])
def test_an_input_is_never_overwritten(gstl, tmp_path, name):
    (tmp_path / name).write_text("Cats chase mice.")
    assert "is also an input" in gstl("pretrain", name, "-o", "own.txt", status=1).stderr
