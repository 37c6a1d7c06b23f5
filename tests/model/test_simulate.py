import json

import pytest

from gstl_cli.analysis.experiments import sensing
from gstl_cli.analysis.experiments.gaussian import Setting
from gstl_cli.analysis.experiments.outcome import Trials
from gstl_cli.analysis.experiments.word_pairs import vary_pairs

SMALL = Setting(words=10, rank=2, shifted=1, measurements=20)


def test_sensing_prints_one_object_that_depends_on_the_seed_alone(gstl, tmp_path):
    command = ["simulate", "sensing", "--words=10", "--rank=2", "--trials=2", "--format=json"]
    printed = gstl(*command, "--plot", "errors.svg").stdout
    result = json.loads(printed)
    assert result["transfer"] < result["gold"] < result["proxy"]
    assert "transfer" in (tmp_path / "errors.svg").read_text(encoding="utf-8")
    assert gstl(*command, "--jobs", 1).stdout == printed


def test_another_seed_gives_other_draws():
    first, second = (sensing.recover_rows(SMALL, Trials(1, seed), False) for seed in (0, 1))
    assert first.rows != second.rows


def test_the_toy_rows_are_recovered():
    outcome = sensing.recover_rows(Setting(10, 5, 3, 30), Trials(2), debias=False)
    assert outcome.figures["recovered"] == 1


def test_debiasing_lowers_the_error():
    plain, debiased = (sensing.compare_estimators(SMALL, Trials(7), d) for d in (False, True))
    assert debiased.figures["transfer"] < plain.figures["transfer"]


def test_gold_only_catches_up_and_the_proxy_stays_flat():
    first, *_, last = sensing.vary_sample_size(Setting(10, 2, 1, 600), Trials(3), False).rows
    assert first["proxy"] == last["proxy"]
    assert first["gold"] / first["transfer"] > 2 > last["gold"] / last["transfer"]


def test_a_large_lambda_is_the_proxy_and_a_tenfold_range_beats_both():
    rows = sensing.vary_strength(SMALL, Trials(3)).rows
    better = [row["lambda"] for row in rows if row["transfer"] < min(row["proxy"], row["gold"])]
    assert rows[-1]["transfer"] == rows[-1]["proxy"]
    assert max(better) >= 10 * min(better)


def test_more_word_pairs_find_more_of_the_shifted_words():
    first, *_, last = vary_pairs(Trials(4)).rows
    assert first["transfer_precision"] < last["transfer_precision"]
    assert last["transfer"] < min(last["proxy"], last["gold"])


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("sensing --shifted 21", 2, "more than the 20 words"),
        ("word-pairs --words 9", 2, "fixed size"),
        ("lambda --debias", 2, "no refit"),
        ("toy --plot toy.gif", 1, ".png or .svg"),
    ],
)
def test_impossible_requests_are_refused(gstl, arguments, status, cause):
    assert cause in gstl("simulate", *arguments.split(), status=status).stderr
