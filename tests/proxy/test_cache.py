"""The cache: quick when warm, and never wrong."""

import json
import os
import pickle
import shutil
import subprocess
import sys

import numpy as np
import pytest

from gstl_cli.proxy import origins
from gstl_cli.proxy.loading import open_proxy


def python(code, *arguments):
    return subprocess.Popen([sys.executable, "-c", code, *arguments], stdout=subprocess.PIPE)


@pytest.fixture
def no_parsing(monkeypatch):
    """Call it to make any later parse fail the test."""
    return lambda: monkeypatch.setattr(origins, "_read_file", lambda *_: pytest.fail("parsed"))


def test_warm_open_imports_nothing_heavy(sample, load):
    code = (
        "import sys; from gstl_cli.proxy.loading import open_proxy;"
        "print(*open_proxy(sys.argv[1]).rows(['put']), *sys.modules)"
    )
    row, *modules = python(code, load(sample.text).name).communicate()[0].decode().split()
    assert row == "1"
    assert not {"pyarrow", "wordfreq", "filelock", "httpx", "huggingface_hub"} & set(modules)


def test_edit_that_keeps_size_and_time_is_seen(load, tmp_path):
    path = tmp_path / "vectors.txt"
    first = load(b"put 1 2\n")
    status = path.stat()
    path.write_bytes(b"put 1 3\n")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    second = open_proxy(path)
    assert (first.vectors.tolist(), second.vectors.tolist()) == ([[1, 2]], [[1, 3]])
    assert first.fingerprint != second.fingerprint


def test_fingerprint_follows_the_content(sample, load):
    assert load(sample.text, "a").fingerprint == load(sample.binary(), "b").fingerprint


DAMAGE = {
    "emptied": lambda content: b"",
    "cut": lambda content: content[:-9],
    "overwritten": lambda content: os.urandom(len(content)),
    "other json": lambda content: b"[1]\n",
    "wrong shape": lambda content: content.replace(b"[10, 4]", b"[4, 10]"),
    "one bit": lambda content: content[:-1] + bytes([content[-1] ^ 1]),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_cache_is_rebuilt(damage, sample, load, cache, reopen, no_parsing):
    name = load(sample.text).name
    (file,) = cache.rglob("*.arrays")
    whole = file.read_bytes()
    file.unlink()
    file.write_bytes(DAMAGE[damage](whole))
    sample.check(reopen(name))
    assert file.read_bytes().partition(b"\n")[2] == whole.partition(b"\n")[2]
    no_parsing()
    sample.check(reopen(name))


def test_copied_cache_is_used(sample, load, cache, reopen, no_parsing, monkeypatch):
    name = load(sample.text).name
    copy = shutil.copytree(cache, cache.with_name("copy"), copy_function=shutil.copyfile)
    monkeypatch.setenv("GSTL_CACHE_DIR", str(copy))
    no_parsing()
    sample.check(reopen(name))


def test_unwritable_cache_is_no_obstacle(sample, load, cache, caplog):
    cache.write_text("A file where the folder should be stops even the superuser.")
    proxy = load(sample.text)
    sample.check(proxy)
    assert proxy.derived("ones", lambda: {"a": np.ones(2)})["a"].tolist() == [1, 1]
    assert caplog.text.count("GSTL_CACHE_DIR") == 1


def test_derived_arrays_are_computed_once_for_a_proxy_and_version(load, reopen, monkeypatch):
    calls = []

    def total(proxy):
        def compute():
            calls.append(1)
            inner = proxy.derived("inner", lambda: {"turned": np.tile(proxy.vectors, (2, 1)).T})
            return {"total": np.array(inner["turned"][1].sum()), "none": np.zeros((0, 3))}

        return proxy.derived("total", compute)["total"], len(calls)

    proxy = load(b"put 1 2\n")
    assert total(proxy) == total(proxy) == total(reopen(proxy.name)) == (4, 1)
    assert total(load(b"put 1 3\n")) == (6, 2)
    monkeypatch.setattr("gstl_cli.proxy.proxy.__version__", "next")
    assert total(reopen(proxy.name)) == (6, 3)


def test_proxy_travels_by_name(sample, load):
    message = pickle.dumps(load(sample.text))
    assert b"well-known" not in message
    sample.check(pickle.loads(message))


def test_eight_processes_share_one_cold_parse(sample, tmp_path):
    (tmp_path / "v.txt").write_bytes(sample.text)
    (tmp_path / "v.txt.counts").write_text("".join(f"{w} 1\n" for w in sample.words), "utf-8")
    code = (
        "import sys; from gstl_cli.proxy.loading import open_proxy;"
        "print(open_proxy(sys.argv[1]).vectors.tolist(), 'pyarrow' in sys.modules, sep='|')"
    )
    processes = [python(code, tmp_path / "v.txt") for _ in range(8)]
    results = [process.communicate()[0].decode().strip().split("|") for process in processes]
    assert [json.loads(vectors) for vectors, _ in results] == [sample.vectors.tolist()] * 8
    assert [parsed for _, parsed in results].count("True") == 1


def test_kill_during_the_write_leaves_no_trace(sample, tmp_path, cache):
    (tmp_path / "v.txt").write_bytes(sample.text)
    code = (
        "import os, sys; from gstl_cli.proxy.loading import open_proxy;"
        "os.fsync = lambda _: os._exit(9); open_proxy(sys.argv[1])"
    )
    python(code, tmp_path / "v.txt").communicate()
    assert list(cache.rglob("*.partial"))
    assert not list(cache.rglob("*.arrays"))
    sample.check(open_proxy(tmp_path / "v.txt"))
    assert not list(cache.rglob("*.partial"))


def test_list_info_and_clear(sample, load, cache, gstl):
    name = load(sample.text).name
    listed = json.loads(gstl("proxy", "list", "--format", "json").stdout)
    assert [(row["name"], row["dimensions"]) for row in listed if row["cached"]] == [(name, 4)]
    assert "glove-100" in [row["name"] for row in listed]
    assert "dimensions   4\n" in gstl("proxy", "info", name).stdout

    (made,) = cache.rglob("*.arrays")
    others = {cache / "notes.txt", cache / "proxies" / "mine.txt", made.with_name("mine.arrays")}
    for file in others:
        file.write_text("keep")
    gstl("proxy", "clear")
    assert {file for file in cache.rglob("*") if file.is_file()} == others
