"""`gstl cooccur`, as it is typed."""

import subprocess
import sys

import pytest

from gstl_cli.store.counts import load_counts


def test_a_pipe_gives_the_bytes_of_the_file(gstl, prose, tmp_path):
    done = gstl("cooccur", "-", stdin=prose(0))
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    piped = gstl("cooccur", "-", "-o", "-", stdin=prose(0), text=False).stdout
    assert piped == (tmp_path / ".gstl" / "counts.gstl").read_bytes()


def test_options_reach_the_counts(gstl, tmp_path):
    (tmp_path / "stop.txt").write_text("# mine\nPUT, Caf\xe9\n", encoding="utf-16")
    (tmp_path / "a.txt").write_text("the put the café the call call sell", encoding="utf-8")
    options = ["--stop-words", "stop.txt", "--window", 1, "--min-count", 1, "--max-vocab", 2]
    gstl("cooccur", "--files-from", "-", "--workdir", "w", *options, stdin="a.txt\n")
    corpus = load_counts(tmp_path / "w" / "counts.gstl")
    assert corpus.words == ["the", "call"]
    assert corpus.table().toarray().tolist() == [[4, 1], [1, 2]]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ([], 2, "name a file"),
        (["a.txt", "--pretokenized", "--lemmatize"], 2, "Drop it or --lemmatize"),
        (["a.txt", "-o", "./a.txt"], 1, "is also an input"),
        (["-", "--stop-words", "a.txt", "-o", "a.txt"], 1, "is also an input"),
        (["a.txt", "--min-count", 1, "-o", "new/"], 1, "new/: is a folder"),
        (["a.txt", "--min-count", 1, "-o", "."], 1, ".: is a folder"),
        (["a.txt"], 1, "a.txt: is too short"),
    ],
)
def test_refusals_write_nothing(gstl, tmp_path, arguments, status, message):
    (tmp_path / "a.txt").write_text("put call")
    assert message in gstl("cooccur", *arguments, status=status).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["put call"]


def test_a_file_on_standard_input_is_not_overwritten(prose, tmp_path):
    text = tmp_path / "a.txt"
    text.write_text(prose(0))
    command = [sys.executable, "-m", "gstl_cli", "cooccur", "-", "-o", text]
    with text.open() as stdin:
        done = subprocess.run(command, stdin=stdin, capture_output=True, text=True, check=False)
    assert "is also an input" in done.stderr
    assert text.read_text() == prose(0)


def test_an_article_loads_nothing_heavy(prose, tmp_path):
    (tmp_path / "a.txt").write_text(prose(0))
    command = [sys.executable, "-X", "importtime", "-m", "gstl_cli", "cooccur", "a.txt"]
    told = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in told.splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"scipy", "pyarrow", "spacy", "rich", "gstl_cli.runtime.workers"}
