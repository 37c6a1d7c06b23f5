"""Many corpora in one run."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gstl_cli.runtime import executor

TSV = ("--all", "--format", "tsv")


@pytest.fixture(autouse=True)
def no_workers_unless_asked(monkeypatch):
    monkeypatch.setattr(executor, "_PATIENCE_SECONDS", 1000)


def without_source(rows):
    return [{name: row[name] for name in row if name != "source"} for row in rows]


def test_a_files_rows_depend_on_neither_its_company_nor_the_workers(run, samples, monkeypatch):
    options = (*TSV, "--baselines", "cca")
    files = samples[::-1]
    alone = [row for file in files for row in run("scan", file, *options).rows]
    assert run("scan", *files, *options, "--jobs", "1").rows == alone
    monkeypatch.setattr(executor, "_PATIENCE_SECONDS", 0)
    assert run("scan", *files, *options, "--jobs", "2").rows == alone
    assert not Path(".gstl").exists()


def test_a_cluster_gives_the_same_rows(run, samples):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        arguments = ("scan", *samples[:2], "missing.txt", *TSV)
        there = run(*arguments, "--scheduler", cluster.scheduler_address, status=1)
    assert there.out == run(*arguments, status=1).out
    assert "missing.txt" in there.err


@pytest.mark.parametrize("form", ["table", "tsv", "csv", "json", "jsonl"])
def test_bad_files_are_named_and_the_others_printed(run, samples, form):
    Path("empty.txt").touch()
    Path("binary.txt").write_bytes(bytes(range(256)) * 20)
    bad = ["empty.txt", "missing.txt", "binary.txt"]
    ran = run("scan", bad[0], samples[0], bad[1], samples[1], bad[2], "--format", form, status=1)
    assert ran.out == run("scan", *samples[:2], "--format", form).out
    named = [line.split(": ")[1] for line in ran.err.splitlines()]
    assert [name for name in named if name in bad] == bad


def test_pool_is_the_three_steps_on_the_folder(run, article):
    run("cooccur", article.parent)
    run("fit", "--baselines", "none")
    assert run("scan", article.parent, "--pool", *TSV).out == run("shifted-words", *TSV).out


def test_each_group_is_ranked_as_a_corpus_of_its_rows(run, samples):
    halves = {
        field: [text[: len(text) // 2], text[len(text) // 2 :]]
        for field, text in zip("ba", (file.read_text("utf-8") for file in samples), strict=False)
    }

    def write(name, parts):
        lines = [json.dumps({"field": field, "text": halves[field][n]}) for field, n in parts]
        Path(name).write_text("\n".join(lines))
        return name

    mixed = write("mixed.jsonl", [("b", 0), ("a", 0), ("b", 1), ("a", 1)])
    rows = run("scan", mixed, "--group-by", "field", *TSV).rows
    assert list(dict.fromkeys(row["source"] for row in rows)) == ["mixed.jsonl:b", "mixed.jsonl:a"]
    alone = [r for f in "ba" for r in run("scan", write("x.jsonl", [(f, 0), (f, 1)]), *TSV).rows]
    assert without_source(rows) == without_source(alone)

    files = [write(f"{n}.jsonl", [("b", n), ("a", n)]) for n in (0, 1)]
    pooled = run("scan", *files, "--group-by", "field", "--pool", *TSV).rows
    assert without_source(pooled) == without_source(alone)
    assert {row["source"] for row in pooled} == {"a", "b"}


def test_the_summary_adds_up_the_files_rows(run, samples):
    samples = samples[1:]
    rows = run("scan", *samples, *TSV).rows
    summary = run("scan", *samples, "--summary", *TSV).rows
    assert sorted(row["word"] for row in summary) == sorted({row["word"] for row in rows})
    for row in summary[:50] + [row for row in summary if row["found_in"] == "3"]:
        own = [other for other in rows if other["word"] == row["word"]]
        best = max(own, key=lambda other: (other["flagged"] == "true", float(other["score"])))
        assert (row["source"], row["score"]) == (best["source"], best["score"])
        assert int(row["count"]) == sum(int(other["count"]) for other in own)
        assert int(row["found_in"]) == len(own)
        assert int(row["flagged_in"]) == sum(other["flagged"] == "true" for other in own)
    order = [(-int(row["flagged_in"]), -float(row["score"]), row["word"]) for row in summary]
    assert order == sorted(order)

    top = [row["word"] for row in summary[:3]]
    shown = {
        form: run("scan", *samples, "--summary", "--top", "3", "--format", form).out
        for form in ("table", "csv", "json")
    }
    assert len(shown["table"].splitlines()[2:]) == 3
    assert [row["word"] for row in csv.DictReader(io.StringIO(shown["csv"]))] == top
    assert [row["word"] for row in json.loads(shown["json"])] == top


def test_the_summarys_table_puts_forms_together_and_flags_only_if_it_can(run, samples):
    scan = ("scan", *samples[2:], "--method", "frequency")
    forms = [row for row in run(*scan, *TSV).rows if row["word"] in ("option", "options")]
    table = run(*scan, "--summary", "--all").out
    (line,) = [line.split() for line in table.splitlines() if "option, options" in line]
    sources, uses = {row["source"] for row in forms}, sum(int(row["count"]) for row in forms)
    assert line[3:5] == [str(len(sources)), str(uses)]
    assert "flagged" not in table.splitlines()[0]
    assert "flagged in" in run("scan", samples[0], "--summary").out


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("form", ["table", "tsv"])
def test_a_full_disk_behind_standard_output_gets_one_line(run, article, form):
    command = [sys.executable, "-m", "gstl_cli", "scan", article, "--format", form]
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert "cannot be written" in done.stderr.splitlines()[-1]
    assert all(line.startswith("gstl: ") for line in done.stderr.splitlines())


@pytest.mark.parametrize("extra", [(), ("--format", "tsv", "--report", "page.html")])
def test_a_closed_pipe_ends_quietly(run, samples, extra):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "gstl_cli", "scan", *samples[2:], *extra]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert done.returncode == 0
    assert all(line.startswith("gstl: ") for line in done.stderr.splitlines())
    assert "pipe" not in done.stderr
    if extra:
        assert samples[3].name in Path("page.html").read_text("utf-8")


def test_the_report_never_replaces_an_input(refused, article):
    shutil.copy(article, "text.txt")
    assert "is also an input" in refused("scan", "text.txt", "--report", "text.txt")


@pytest.mark.skipif(os.name == "nt", reason="Windows forbids such names")
def test_file_names_stay_plain_text(run, article):
    name = "=[bold]a\x1b[31m\tb:smile:.txt"
    shutil.copy(article, name)
    spelt = r"=[bold]a\x1b[31m\tb:smile:.txt"
    assert run("scan", name).out.startswith(spelt + "\n")
    assert run("scan", name, *TSV).rows[0]["source"] == "'" + spelt
    assert spelt[:20] in run("scan", name, "--summary").out
    assert json.loads(run("scan", name, "--format", "json").out)[0]["source"] == name
