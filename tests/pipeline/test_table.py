"""The table for people."""

from dataclasses import replace

import numpy as np
import pytest
from rich.cells import cell_len

import gstl_cli
from gstl_cli.analysis.hints import Hint
from gstl_cli.analysis.pipeline import cautions
from gstl_cli.analysis.summary import tally_families
from gstl_cli.model.problem import PathPoint
from gstl_cli.report.listing import Line, Listing, listing
from gstl_cli.report.table import print_listings, print_summary

LINES = (
    Line(("exercise", "exercised"), 0.931, 1234, True, Hint(("workout", "gym"), ("price", "call"))),
    Line(("[red]" + "long" * 20, "漢字"), -0.5, 3, False, Hint(("x" * 40,), ("\x1b[2J",))),
)


def with_flags(analysis, count):
    ranking = analysis.ranking()
    flagged = np.isin(np.arange(len(analysis.words)), ranking.order[:count])
    return replace(analysis, rankings={"counts": replace(ranking, flagged=flagged)})


@pytest.mark.parametrize("width", [60, 80, 100, 160])
@pytest.mark.parametrize("rivals", [0, 3, 7])
def test_everything_is_shown_within_the_width(capsys, monkeypatch, width, rivals):
    monkeypatch.setenv("COLUMNS", str(width))
    baselines = {f"rival{n}": [f"first{n}", "counterrevolutionary"] for n in range(rivals)}
    print_listings([Listing("a.txt", ("facts",), LINES, baselines, ("note",))])
    out = capsys.readouterr().out
    assert max(map(cell_len, out.splitlines())) <= width
    (first,) = [line for line in out.splitlines() if "* exercise, exercised" in line]
    assert first.split()[4:6] == ["0.93", "1,234"]
    assert all(word in out for word in ("workout", "price", "[red]", *baselines))
    assert all(f"first{n}" in (first if width >= 80 and n < 3 else out) for n in range(rivals))
    assert "\x1b" not in out


def test_a_words_forms_share_a_line(analysis):
    lines = listing(analysis, None).lines
    rows = {row["word"]: row for row in gstl_cli.shifted_words(analysis, None)}
    assert sorted(form for line in lines for form in line.forms) == sorted(rows)
    (line,) = [line for line in lines if "option" in line.forms]
    assert "options" in line.forms
    assert line.count == sum(rows[form]["count"] for form in line.forms)
    assert line.score == max(rows[form]["score"] for form in line.forms)


def test_the_heading_gives_size_coverage_lambda_and_words_moved(analysis):
    facts = " ".join(listing(analysis, None, top=5).facts)
    moved = sum(row["shift"] > 0 for row in gstl_cli.shifted_words(analysis, None))
    assert f"{analysis.corpus.tokens:,} words" in facts
    assert f"{analysis.coverage:.1%} coverage" in facts
    assert f"λ = {analysis.fit.strength:.3g} (auto); {moved} of " in facts


def test_it_says_when_nothing_is_flagged_and_when_flags_are_cut_off(analysis):
    assert "Nothing is flagged" in listing(with_flags(analysis, 0), None).facts[-1]
    assert "more flagged" in listing(with_flags(analysis, 30), None, top=2).notes[0]


def test_it_says_when_the_text_is_too_short_to_tell(run, article, tmp_path):
    (tmp_path / "a.txt").write_text(" ".join(article.read_text("utf-8").split()[:300]), "utf-8")
    assert "too short to tell" in run("scan", "a.txt").out
    assert "too short to tell" in run("scan", "a.txt", "--format", "tsv").err


def test_a_fit_warns_if_it_did_not_converge_or_does_not_help(analysis):
    def told(errors, converged=True):
        path = tuple(PathPoint(1 / n, error, n) for n, error in enumerate(errors, 1))
        return " ".join(
            cautions(analysis.corpus, replace(analysis.fit, path=path, converged=converged))
        )

    assert told([2, 1, 3]) == told([]) == ""
    assert "transfer does not help" in told([2, 2, 3])
    assert "did not converge" in told([2, 1], converged=False)


@pytest.mark.parametrize("width", [1, 15, 30, 40])
def test_a_narrow_terminal_loses_neither_words_nor_numbers(capsys, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    print_listings([Listing("a.txt", (), LINES, {"cca": ["first", "second"]}, ())])
    assert {"exercise,", "0.93", "1,234", "first"} <= set(capsys.readouterr().out.split())


def test_it_says_why_a_high_score_has_no_flag(analysis):
    unflagged = with_flags(analysis, 0)
    best = analysis.ranking().order[0]
    scores = np.where(np.arange(len(analysis.words)) == best, 0.9, 0.1)
    ranking = replace(unflagged.ranking(), scores=scores)
    notes = listing(replace(analysis, rankings={"counts": ranking}), None).notes
    assert notes[0].endswith(f"too seldom to flag: {analysis.words[best]}")
    assert "seldom" not in str(listing(replace(analysis, rankings={"cca": ranking}), None).notes)


def test_the_summary_fits_the_width_despite_a_long_name(capsys, monkeypatch, analysis):
    monkeypatch.setenv("COLUMNS", "80")
    rows = [row | {"source": "long" * 30} for row in gstl_cli.shifted_words(analysis, None)]
    print_summary(tally_families(rows)[:5], flags=True)
    lines = capsys.readouterr().out.splitlines()
    assert (len(lines), max(map(cell_len, lines))) == (7, 80)
    assert rows[0]["word"] in lines[2]
