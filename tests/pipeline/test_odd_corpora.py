"""Small and lopsided texts, even with no pairs at all, get finite rows from every method."""

import math
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gstl_cli
from gstl_cli.analysis.settings import BASELINES, LOSSES

WORDS = st.sampled_from(["put", "call", "price", "money", "house", "water", "the", "zorblax", "."])


@settings(max_examples=8)
@given(
    words=st.lists(WORDS, min_size=50, max_size=120),
    joint=st.sampled_from([" ", "\n\n"]),
    loss=st.sampled_from(LOSSES),
    strength=st.sampled_from([None, 0.0]),
)
def test_every_score_is_finite(tiny_proxy, words, joint, loss, strength):
    text = joint.join([*words, *["put", "call", "strike", "price", "market"] * 10])
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        analysis = gstl_cli.fit(
            gstl_cli.cooccur_texts(text),
            tiny_proxy,
            loss=loss,
            strength=strength,
            baselines=BASELINES,
        )
    for method in analysis.rankings:
        rows = gstl_cli.shifted_words(analysis, None, method)
        assert len(rows) == len(analysis.words) >= 5
        assert all(math.isfinite(row["score"] + row["shift"]) for row in rows)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("strength", [1e-320, 1e308])
def test_any_lambda_gives_finite_scores(analysis, tiny_proxy, loss, strength):
    fit = gstl_cli.fit(analysis.corpus, tiny_proxy, loss=loss, strength=strength, baselines=()).fit
    assert all(map(math.isfinite, fit.scores))
    assert fit.shift.any() == (strength < 1)


@pytest.mark.parametrize("value", ["0", "1"])
def test_a_proxy_of_one_vector_is_refused(refused, article, tiny_proxy, tmp_path, value):
    words = (line.split()[0] for line in tiny_proxy.read_text("utf-8").splitlines())
    (tmp_path / "flat.txt").write_text("".join(f"{w} {value} {value}\n" for w in words), "utf-8")
    assert "the same vector" in refused("scan", article, "--proxy", "flat.txt")
