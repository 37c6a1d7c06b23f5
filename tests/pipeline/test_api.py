"""`import gstl_cli`."""

import json
import subprocess
import sys

import pytest

import gstl_cli


def test_it_gives_the_rows_of_the_command(run, analysis, article, tiny_proxy):
    baselines = analysis.settings.baselines
    printed = run("scan", article, "--baselines", ",".join(baselines), "--format", "json").out
    rows = gstl_cli.shifted_words(analysis)
    assert json.loads(printed) == [row | {"shift": float(f"{row['shift']:.6g}")} for row in rows]
    assert rows == list(gstl_cli.scan(article, tiny_proxy, baselines=baselines))


def test_a_string_counts_as_its_file(analysis, article):
    corpus = gstl_cli.cooccur_texts(article.read_text("utf-8").replace("\n", "\r\n"))
    assert corpus.words == analysis.corpus.words
    assert (corpus.table() != analysis.corpus.table()).nnz == 0


def test_a_bad_file_raises_or_is_handed_over(article, tiny_proxy):
    paths, errors = ["missing.txt", article], []
    with pytest.raises(gstl_cli.InputError, match="missing"):
        list(gstl_cli.scan(paths, tiny_proxy))
    rows = list(gstl_cli.scan(paths, tiny_proxy, top=3, method="frequency", on_error=errors.append))
    assert (len(rows), len(errors)) == (3, 1)


@pytest.mark.parametrize("settings", [{"loss": "cca"}, {"baselines": ["linear"]}])
def test_an_unknown_method_is_refused(analysis, tiny_proxy, settings):
    with pytest.raises(ValueError, match="Choose from"):
        gstl_cli.fit(analysis.corpus, tiny_proxy, **settings)


def test_inputs_are_never_written_over(analysis, tiny_proxy):
    for write in (gstl_cli.export, gstl_cli.write_report):
        with pytest.raises(gstl_cli.InputError, match="is also an input"):
            write(analysis, tiny_proxy)


def test_importing_loads_nothing_heavy():
    code = "import sys; from gstl_cli import corpus, __version__; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
