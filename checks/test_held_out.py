"""On real articles with GloVe, transfer predicts unseen sentences best."""

import subprocess
from pathlib import Path

import pytest

import gstl_cli
from gstl_cli.analysis.evaluation import held_out

SHARED = Path(__file__).parents[2] / "shared"
ARTICLES = sorted((SHARED / "corpora" / "wiki").rglob("*.txt"))[::14]


@pytest.fixture(scope="module")
def glove():
    command = [SHARED / "tools" / "get-glove"]
    return gstl_cli.open_proxy(subprocess.check_output(command, text=True).strip())


def test_transfer_beats_both_on_nine_articles_in_ten(glove):
    assert len(ARTICLES) == 30
    losers = []
    for article in ARTICLES:
        (errors,) = held_out(gstl_cli.cooccur(article), glove, ["counts"])
        if errors.transfer >= min(errors.proxy_only, errors.gold_only):
            losers.append(article.name)
    assert len(losers) <= 3, losers
