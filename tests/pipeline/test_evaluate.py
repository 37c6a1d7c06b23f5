"""`gstl evaluate`."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

import gstl_cli
from gstl_cli.analysis.evaluation import agreement
from gstl_cli.analysis.pipeline import rank
from gstl_cli.analysis.settings import METHODS


@pytest.fixture
def fitted(analysis, tmp_path):
    gstl_cli.save_fit(analysis, tmp_path / ".gstl" / "fit.gstl")


@given(st.lists(st.booleans(), min_size=2).filter(any), st.integers(1, 30), st.integers(0, 99))
def test_agreement_matches_scikit_learn(listed, top, seed):
    scores = np.random.default_rng(seed).permutation(len(listed)).astype(float)
    ours = agreement("m", rank(list(map(str, scores)), scores), np.array(listed), top)
    chosen = scores >= len(listed) - top
    theirs = metrics.precision_recall_fscore_support(listed, chosen, average="binary")[:3]
    assert (ours.precision, ours.recall, ours.f1) == pytest.approx(theirs)
    assert ours.average_precision == pytest.approx(metrics.average_precision_score(listed, scores))


@pytest.mark.usefixtures("fitted")
def test_held_out_errors_for_each_loss(run):
    rows = run("evaluate", "--format", "tsv").rows
    assert [row["loss"] for row in rows] == ["counts", "linear", "glove"]
    assert list(rows[0]) == ["loss", "proxy_only", "gold_only", "transfer", "lambda"]
    assert float(rows[0]["transfer"]) < float(rows[0]["gold_only"])
    assert run("evaluate", "--methods", "linear", "--format", "tsv").rows == rows[1:2]


@pytest.mark.usefixtures("fitted")
def test_a_methods_own_top_words_score_perfectly(run, article):
    top = run("scan", article, "--method", "keyness", "--top", "10", "--format", "tsv").rows
    words = [row["word"].capitalize() for row in top]
    Path("words.txt").write_text("\r\n".join([*words, "", "zorblax"]), encoding="utf-16")
    rows = run(
        "evaluate", "--words", "words.txt", "--top", "10", "--methods", "all", "--format", "tsv"
    ).rows
    by_method = {row["method"]: row for row in rows}
    assert tuple(by_method) == METHODS
    assert list(by_method["keyness"].values())[1:] == ["10", "10", "1.0", "1.0", "1.0", "1.0"]
    assert float(by_method["cca"]["f1"]) < 1


@pytest.mark.usefixtures("fitted")
def test_a_list_of_no_use_is_refused(refused):
    Path("words.txt").write_text("zorblax\n")
    assert "words.txt: lists none of the words" in refused("evaluate", "--words", "words.txt")
    assert "absent.txt" in refused("evaluate", "--words", "absent.txt")


def test_one_sentence_cannot_be_held_out(run, refused):
    Path("a.txt").write_text("Buy the put and sell the call at that price in the market. " * 60)
    run("cooccur", "a.txt")
    run("fit", "--baselines", "none")
    assert "too few distinct sentences" in refused("evaluate")
