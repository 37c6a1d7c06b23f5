"""On real articles with GloVe, transfer predicts unseen sentences best."""

import gstl_cli
from checks.conftest import SHARED
from gstl_cli.analysis.evaluation import held_out

ARTICLES = sorted((SHARED / "corpora" / "wiki").rglob("*.txt"))[::14]


def test_transfer_beats_both_on_nine_articles_in_ten(glove):
    assert len(ARTICLES) == 30
    losers = []
    for article in ARTICLES:
        (errors,) = held_out(gstl_cli.cooccur(article), glove, ["counts"])
        if errors.transfer >= min(errors.proxy_only, errors.gold_only):
            losers.append(article.name)
    assert len(losers) <= 3, losers
