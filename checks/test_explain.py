"""On real text and real GloVe, "strike" leaves the picket line for the options market."""

import json
import subprocess
import sys

import pytest
from gensim.models import KeyedVectors

from checks.conftest import SHARED

LABOUR_OR_WAR = {"walkout", "stoppage", "strikers", "protest", "shutdown", "blockade", "raid"}
LABOUR_OR_WAR |= {"airstrikes", "warplanes", "retaliatory", "attack", "unions", "halt"}
FINANCE = {"price", "prices", "option", "options", "premium", "value", "stock", "stocks", "buy"}
FINANCE |= {"sell", "futures", "expiration", "expiry", "maturity", "underlying", "discount"}
FINANCE |= {"pricing", "payoff", "purchase", "contract", "contracts", "market", "trading"}


@pytest.fixture(scope="module")
def strike(tmp_path_factory, glove_file):
    """What `explain` says of the word, and the vectors that `export` writes."""
    folder = tmp_path_factory.mktemp("finance")

    def gstl(*arguments):
        return subprocess.check_output([sys.executable, "-m", "gstl_cli", *arguments], cwd=folder)

    gstl("cooccur", SHARED / "corpora" / "wiki" / "finance")
    gstl("fit", "--proxy", glove_file, "--baselines", "none")
    gstl("export", "-o", "finance.kv")
    (evidence,) = json.loads(gstl("explain", "strike", "--format", "json"))
    return evidence, KeyedVectors.load(str(folder / "finance.kv"))


def words(neighbours):
    return {neighbour["word"] for neighbour in neighbours}


def test_its_neighbours_change_field(strike):
    evidence, _ = strike
    usual, here = words(evidence["usual_neighbours"]), words(evidence["neighbours_here"])
    assert len(usual & LABOUR_OR_WAR) >= 4, usual
    assert not usual & FINANCE, usual
    assert len(here & FINANCE) >= 3, here
    assert len(here & LABOUR_OR_WAR) <= 1, here


def test_gensim_agrees_on_the_export(strike):
    evidence, vectors = strike
    similar = {word for word, _ in vectors.most_similar("strike", topn=20)}
    assert len(similar & FINANCE) >= 3, similar
    assert len(similar & words(evidence["neighbours_here"])) >= 3, similar
