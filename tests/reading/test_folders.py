import io
import shutil
import sys
from pathlib import Path

import pytest

from gstl_cli.corpus.settings import ReadSettings
from gstl_cli.corpus.sources import find_files, read_documents
from gstl_cli.runtime.errors import InputError


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*names, content="Some text."):
        for path in map(Path, names):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content)

    return run


def found(*paths, files_from=None):
    return [Path(file).as_posix() for file in find_files(paths, files_from)]


def test_a_folder_is_read_in_order_and_what_is_skipped_is_counted(make, caplog):
    wanted = ["d/A.TXT", "d/README", "d/b/c.md.gz", "d/b/minutes.2019", "d/z.csv"]
    make(*wanted[::-1], "d/.hidden.txt", "d/.gstl/a.txt", "d/~$lock.docx", "d/counts.gstl")
    make("d/a.png", "d/b.png", "d/package.json")
    make("d/program", content="\0\1")
    make("d/glove.txt", content="the" + " -0.125" * 50)
    assert found("d") == wanted
    assert "skipped 5 other files (2 .png, 1 of vectors, 1 .json, 1 binary)" in caplog.text


def test_named_files_are_kept_in_order_and_once(make):
    make("d/a.txt", "d/b.txt", ".hidden.log")
    assert found("d/b.txt", ".hidden.log", "d", "-") == ["d/b.txt", ".hidden.log", "d/a.txt", "-"]


def test_links_are_followed_once(make):
    make("d/a.txt", "e/b.txt")
    for link, target in (("d/loop", "."), ("d/e", "../e"), ("d/same.txt", "a.txt"), ("d/x", "y")):
        Path(link).symlink_to(target)
    assert found("d") == ["d/a.txt", "d/e/b.txt"]


def test_own_output_is_skipped(gstl, make, article, tiny_proxy, caplog):
    shutil.copy(article, "a.txt")
    gstl("cooccur", "a.txt")
    gstl("fit", "--proxy", tiny_proxy, "--baselines", "keyness")
    gstl("report", "-o", "page.html")
    for form in ("table", "tsv", "csv", "json", "jsonl"):
        Path(f"{form}.txt").write_bytes(gstl("shifted-words", "--format", form, text=False).stdout)
    assert found(".") == ["a.txt"]
    assert "skipped" not in caplog.text
    with pytest.raises(InputError, match="stored counts or a fit"):
        list(read_documents(".gstl/counts.gstl", ReadSettings()))


def test_the_file_that_output_is_redirected_to_is_skipped(make, monkeypatch):
    make("d/a.txt")
    with Path("d/out.txt").open("w") as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        assert found("d") == ["d/a.txt"]


@pytest.mark.parametrize(
    "listing", [b"b c.txt\n\nd\n", b"b c.txt\0d\0", '"b c.txt"\r\nd \r\n'.encode("utf-16")]
)
def test_files_from(make, monkeypatch, listing):
    make("a.txt", "b c.txt", "d/e.txt")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(listing)))
    assert found("a.txt", files_from="-") == ["a.txt", "b c.txt", "d/e.txt"]


def test_refusals(make):
    make("d/a.png", "empty", content="")
    with pytest.raises(InputError, match=r"holds no text files \(only 1 .png\)"):
        found("d")
    with pytest.raises(InputError, match="lists no files"):
        found(files_from="empty")
    with pytest.raises(InputError, match="cannot be both"):
        found("-", files_from="-")
    with pytest.raises(InputError, match=r"gone\.txt: no such file"):
        list(read_documents(*found("gone.txt"), ReadSettings()))
