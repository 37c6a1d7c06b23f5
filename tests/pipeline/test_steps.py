"""cooccur, fit and shifted-words: their rows, their hand-over and their refusals."""

import json
import os
import random
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from wordfreq import get_frequency_dict, top_n_list

from gstl_cli.analysis.settings import METHODS
from gstl_cli.store.vectors import save_proxy

TSV = ("--all", "--format", "tsv")


def test_the_steps_the_pipe_and_scan_give_the_same_rows(gstl, article, tiny_proxy):
    gstl("cooccur", article)
    gstl("fit", "--proxy", tiny_proxy, "--lambda", "auto")
    steps = gstl("shifted-words", *TSV).stdout
    counts = gstl("cooccur", "-", "-o", "-", stdin=article.read_bytes(), text=False).stdout
    fit = gstl("fit", "-", "--proxy", tiny_proxy, "-o", "-", stdin=counts, text=False).stdout
    piped = gstl("shifted-words", "-", *TSV, stdin=fit).stdout
    baselines = ("--baselines", "procrustes,cca,mittens")
    assert gstl("scan", article, "--proxy", tiny_proxy, *baselines, *TSV).stdout == steps
    assert piped == steps.replace(str(article), "stdin")
    assert steps.split("\n")[0].split("\t") == [
        *("source", "rank", "word", "score", "count", "shift", "flagged", "family"),
        *("procrustes_rank", "cca_rank", "mittens_rank"),
    ]


@pytest.mark.parametrize("method", METHODS)
def test_every_method_ranks_best_first_with_ties_by_alphabet(run, article, method):
    rows = run("scan", article, "--method", method, *TSV).rows
    assert len(rows) > 100
    assert rows == sorted(rows, key=lambda row: (-float(row["score"]), row["word"]))
    assert [int(row["rank"]) for row in rows] == list(range(1, len(rows) + 1))
    if method in METHODS[:3]:
        moved = [float(row["shift"]) > 0 for row in rows]
        assert moved == sorted(moved, reverse=True)
    else:
        assert all(row[f"{method}_rank"] == row["rank"] for row in rows)


def test_counts_are_those_of_the_text(run, article):
    (row,) = [r for r in run("scan", article, *TSV).rows if r["word"] == "strike"]
    words = Counter(word.strip('.,;:"()?') for word in article.read_text("utf-8").lower().split())
    assert int(row["count"]) == words["strike"] > 3


def test_a_baselines_rank_column_is_its_own_ranking(run, article):
    run("cooccur", article)
    run("fit")
    beside = {row["word"]: row["cca_rank"] for row in run("shifted-words", *TSV).rows}
    own = run("shifted-words", "--method", "cca", *TSV).rows
    assert beside == {row["word"]: row["rank"] for row in own}


@pytest.mark.parametrize("method", ["glove", "keyness"])
def test_a_method_that_was_not_computed_gets_the_command_that_would(run, refused, article, method):
    run("cooccur", article)
    run("fit", "--loss", "linear", "--baselines", "none")
    command = refused("shifted-words", "--method", method).partition("Run: gstl ")[2]
    run(*shlex.split(command))
    assert len(run("shifted-words", "--method", method, "--format", "tsv").rows) == 20


def test_a_large_lambda_moves_nothing(run, article):
    run("cooccur", article)
    run("fit", "--lambda", "1e15", "--baselines", "none")
    assert {(r["shift"], r["flagged"]) for r in run("shifted-words", *TSV).rows} == {
        ("0.0", "false")
    }
    assert "; 0 of " in run("shifted-words").out


def test_steps_out_of_order(run, refused, article):
    assert "Run 'gstl cooccur TEXT' first" in refused("fit")
    assert "'gstl cooccur TEXT' and then 'gstl fit'" in refused("shifted-words")
    run("cooccur", article)
    assert "Run 'gstl fit'" in refused("shifted-words")
    assert "needs the output of 'gstl fit'" in refused("shifted-words", ".gstl/counts.gstl")


def test_a_stale_fit_is_refused_whatever_the_clock_says(run, refused, samples):
    run("cooccur", samples[0])
    run("fit", "--baselines", "none")
    run("cooccur", samples[1])
    os.utime(".gstl/counts.gstl", (0, 0))
    for command in ("shifted-words", "evaluate", "report"):
        assert "is stale" in refused(command)
    named = run("shifted-words", ".gstl/fit.gstl", "--format", "tsv").rows
    assert named[0]["source"] == str(samples[0])
    run("cooccur", samples[0])
    assert run("shifted-words", "--format", "tsv").rows == named


def test_a_fit_of_other_counts_holds_until_there_are_newer_ones(run, refused, samples):
    run("cooccur", samples[0])
    run("cooccur", samples[1], "-o", "other.gstl")
    run("fit", "other.gstl", "--baselines", "none")
    assert run("shifted-words", "--format", "tsv").rows[0]["source"] == str(samples[1])
    run("cooccur", samples[0])
    assert "is stale" in refused("shifted-words")


def test_a_fit_never_replaces_its_inputs(run, refused, article, tiny_proxy):
    text = shutil.copy(article, "text.txt")
    run("cooccur", text)
    for target in (".gstl/counts.gstl", tiny_proxy, text):
        assert "is also an input" in refused("fit", "-o", target)
    assert Path(text).read_bytes() == article.read_bytes()


def test_a_moved_proxy_costs_only_the_hints(run, refused, article, tiny_proxy):
    shutil.copy(tiny_proxy, "vectors.txt")
    run("cooccur", article)
    run("fit", "--proxy", "vectors.txt", "--baselines", "none")
    before = run("shifted-words").out
    Path("vectors.txt").rename("moved.txt")
    after = run("shifted-words")
    assert "no longer there" in after.err
    assert "usually" in before
    assert "usually" not in after.out
    assert "strike" in after.out
    assert run("shifted-words", "--proxy", "moved.txt").out == before
    Path("vectors.txt").write_bytes(tiny_proxy.read_bytes().replace(b" 0.1", b" 0.2"))
    assert "not the vectors that the fit was made with" in refused("evaluate")


@pytest.mark.parametrize(
    "text", ["", " \n\n", "The put expired.", "the of and " * 100, "Buy puts, sell puts. " * 3]
)
def test_empty_or_short_text_gets_one_line(refused, text):
    Path("short.txt").write_text(text)
    assert refused("scan", "short.txt").startswith("gstl: short.txt: ")


def test_fit_refuses_short_text(run, refused):
    Path("short.txt").write_text("Buy puts, sell puts. " * 3)
    run("cooccur", "short.txt")
    assert "too short to rank: 12 words" in refused("fit")


@pytest.mark.parametrize("content", [None, "", "put 1 2 3\ncall 1 2\n", "<html><body>404"])
def test_a_missing_or_malformed_proxy_gets_one_line(run, refused, article, content):
    if content is not None:
        Path("vectors.txt").write_text(content)
    run("cooccur", article)
    assert "vectors.txt" in refused("fit", "--proxy", "vectors.txt")
    assert "vectors.txt" in refused("scan", article, "--proxy", "vectors.txt")


def test_no_words_in_common(refused):
    Path("greek.txt").write_text("Η θάλασσα είναι ήρεμη σήμερα το πρωί. " * 20, encoding="utf-8")
    assert "no words in common with tiny.txt" in refused("scan", "greek.txt")


def test_another_language_is_refused_though_the_proxy_has_its_words(refused):
    """As in GloVe, the French words are all there, far down the vocabulary."""
    french = dict(list(get_frequency_dict("fr", "small").items())[:8000])
    english = top_n_list("en", 24_000)
    words = [word for word in dict.fromkeys([*english, *french]) if word.isalpha()]
    vectors = np.random.default_rng(0).normal(size=(len(words), 2))
    save_proxy("large.txt", words, vectors, np.arange(len(words), 0, -1))
    text = " ".join(random.Random(0).choices(list(french), list(french.values()), k=3000))
    Path("french.txt").write_text(text, encoding="utf-8")
    line = refused("scan", "french.txt", "--proxy", "large.txt")
    assert "the everyday words of large.txt cover only 2" in line
    assert "coverage with its rare words: 100%" in line


@pytest.mark.parametrize(
    "arguments",
    [
        "fit --lambda -1",
        "fit --lambda nan",
        "fit --lambda big",
        "fit --loss cca",
        "fit --baselines cca,nope",
        "shifted-words --top 0",
        "shifted-words --top 3 --all",
        "shifted-words --method nope",
        "scan",
        "scan a.txt --method cca --lambda 2",
        "scan a.txt --summary --new-terms",
        "evaluate --methods cca",
        "evaluate --top 5",
    ],
)
def test_bad_usage_is_status_2(run, arguments):
    assert "Error: " in run(*arguments.split(), status=2).err


def test_new_terms_are_the_words_that_the_proxy_lacks(run, article):
    text = article.read_text("utf-8") + " Sell a zorblax. Buy a zorblax today." * 20
    Path("text.txt").write_text(text, encoding="utf-8")
    assert "New terms, which the proxy lacks: zorblax (40)" in run("scan", "text.txt").out
    first = json.loads(run("scan", "text.txt", "--new-terms", "--format", "json").out)[0]
    assert first == {"source": "text.txt", "rank": 1, "word": "zorblax", "count": 40}


def test_output_is_utf8_in_any_locale_and_shifted_words_needs_no_scipy(run, article):
    shutil.copy(article, "café.txt")
    run("cooccur", "café.txt")
    run("fit")
    for form in ("table", "tsv"):
        done = subprocess.run(
            [
                sys.executable,
                "-X",
                "importtime",
                "-m",
                "gstl_cli",
                "shifted-words",
                "--format",
                form,
            ],
            capture_output=True,
            check=True,
            env=os.environ | {"PYTHONIOENCODING": "ascii"},
        )
        assert "café.txt" in done.stdout.decode("utf-8")
        assert b"numpy" in done.stderr
        assert b"scipy" not in done.stderr
