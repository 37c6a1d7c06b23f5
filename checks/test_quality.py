"""Floors just under the figures of docs/accuracy.md and docs/paper.md."""

import subprocess
import sys
from statistics import fmean

import pytest

from benchmarks.accuracy import SWAP_SEEDS, score
from checks.conftest import SHARED

FLOORS = [
    ("articles", "glove", "counts", {"ap": 0.61, "flag_precision": 0.79, "flagged_per_text": 6}),
    ("articles", "minilm", "counts", {"ap": 0.59, "flag_precision": 0.78, "flagged_per_text": 6}),
    (
        "collections",
        "glove",
        "counts",
        {"ap": 0.47, "flag_precision": 0.73, "flagged_per_text": 21},
    ),
    ("articles", "glove", "linear", {"ap": 0.2}),
    ("terms", "glove", "terms", {"f1": 0.28}),
    ("terms", "glove", "linear", {"f1": 0.19}),
    ("terms", "glove", "glove", {"f1": 0.19}),
]


@pytest.mark.parametrize(("suite", "proxy", "method", "floors"), FLOORS)
def test_floor(glove_file, suite, proxy, method, floors):
    proxy = glove_file if proxy == "glove" else proxy
    figures = score(SHARED, suite, "--proxy", proxy, "--method", method)
    assert all(figures[name] >= floor for name, floor in floors.items()), figures


def test_swapped_words_are_found(glove_file):
    found = (score(SHARED, "swaps", "--proxy", glove_file, seed=seed) for seed in SWAP_SEEDS)
    assert fmean(figures["ap"] for figures in found) >= 0.47


def test_general_text_is_met_with_silence(glove_file):
    assert score(SHARED, "null", "--proxy", glove_file)["flagged_per_text"] <= 0.1


def test_a_proxy_pretrained_here_serves_too(tmp_path):
    proxy, corpus = tmp_path / "general.txt", SHARED / "corpora/general.jsonl.xz"
    subprocess.run([sys.executable, "-m", "gstl_cli", "pretrain", corpus, "-o", proxy], check=True)
    assert score(SHARED, "articles", "--proxy", str(proxy))["ap"] >= 0.52
