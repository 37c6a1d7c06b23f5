"""The published results on made-up data hold. `docs/paper.md` has the runs with more trials."""

import pytest

from gstl_cli.analysis.experiments import sensing
from gstl_cli.analysis.experiments.gaussian import Setting
from gstl_cli.analysis.experiments.outcome import Trials
from gstl_cli.analysis.experiments.word_pairs import vary_pairs
from gstl_cli.runtime.executor import open_executor


@pytest.fixture(scope="module")
def executor():
    with open_executor() as executor:
        yield executor


@pytest.mark.parametrize(
    ("words", "rank", "shifted", "ceiling"),
    [(20, 5, 2, 1.42 / 2), (20, 10, 2, 9.1 / 2), (40, 5, 2, 2.0 / 2), (40, 5, 15, 88.7 * 1.15)],
)
def test_transfer_is_best_and_within_the_replication(executor, words, rank, shifted, ceiling):
    setting = Setting(words, rank, shifted, measurements=50)
    errors = sensing.compare_estimators(setting, Trials(30, 0, executor), debias=False).figures
    assert errors["transfer"] <= ceiling
    assert errors["transfer"] < min(errors["proxy"], errors["gold"])


def test_the_toy_rows_are_recovered(executor):
    outcome = sensing.recover_rows(Setting(10, 5, 3, 30), Trials(10, 0, executor), debias=False)
    assert outcome.figures["recovered"] >= 0.9


def test_word_pairs_are_found_as_well_as_by_procrustes(executor):
    rows = {row["pairs"]: row for row in vary_pairs(Trials(20, 0, executor)).rows}
    assert rows[2000]["transfer"] < min(rows[2000]["proxy"], rows[2000]["gold"])
    assert rows[300]["transfer_precision"] < rows[5000]["transfer_precision"]
    assert rows[5000]["transfer_precision"] >= rows[5000]["procrustes_precision"]
