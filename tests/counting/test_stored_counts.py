"""Stored counts read back whole, or give one clear line."""

import errno
import io
import json
import os
import subprocess
import sys
import zipfile
from contextlib import suppress
from tempfile import SpooledTemporaryFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gstl_cli.runtime.errors import InputError
from gstl_cli.store.archive import open_archive, write_archive
from gstl_cli.store.counts import (
    counts_digest,
    counts_from,
    counts_members,
    load_counts,
    save_counts,
)


@pytest.fixture(scope="module")
def corpus(counted, prose):
    return counted(prose(0, 12), min_count=2, stop_words=("of",))


@pytest.fixture(scope="module")
def good(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "good.gstl"
    save_counts(corpus, path)
    return path


def test_round_trip(corpus, good, stored):
    loaded = load_counts(good)
    assert (loaded.settings, loaded.words) == (corpus.settings, corpus.words)
    assert (loaded.table() != corpus.table()).nnz == 0
    assert loaded.quotes(1) == corpus.quotes(1)
    assert loaded.counts.dtype == loaded.usage.before.dtype == np.int64
    assert stored(loaded) == good.read_bytes()


@pytest.mark.parametrize("window", [1, 5, 7, 22])
@pytest.mark.parametrize("repeats", [1, 254, 255, 256, 65_535])
def test_counts_at_the_top_of_a_byte_or_two(counted, tmp_path, window, repeats):
    corpus = counted("put call\n" * repeats + "buy sell put", window=window, pretokenized=True)
    save_counts(corpus, tmp_path / "x")
    loaded = load_counts(tmp_path / "x")
    assert loaded.pairs.weights.tolist() == corpus.pairs.weights.tolist()
    assert loaded.usage.after.tolist() == corpus.usage.after.tolist()


def test_numpy_opens_it_without_pickles(corpus, good):
    with np.load(good, allow_pickle=False) as file:
        assert (file["counts/fold_counts"] == corpus.fold_counts).all()
        assert json.loads(file["gstl.json"]) == {"kind": "counts", "version": 1}


def test_the_digest_follows_the_counts_into_a_fit(counted, good, tmp_path):
    write_archive(tmp_path / "fit", "fit", counts_members(load_counts(good)) | {"x": np.eye(2)})
    save_counts(counted("put call"), tmp_path / "other")
    with (
        open_archive(good, "counts") as same,
        open_archive(tmp_path / "fit", "fit") as fit,
        open_archive(tmp_path / "other", "counts") as other,
    ):
        assert counts_digest(same) == counts_digest(fit) != counts_digest(other)
        assert counts_from(fit).words == counts_from(same).words


def zipped(members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", compression) as archive:
        for name, value in members.items():
            archive.writestr(name, json.dumps(value))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be read"),
        (b"", "is empty"),
        (b"some prose", "is not a gstl counts file"),
        (zipped({"other": 1}), "is not a gstl counts file"),
        (zipped({"gstl.json": {"kind": "counts", "version": 2}}), "version 2.*Upgrade"),
        (zipped({"gstl.json": {"kind": "fit", "version": 1}}), "comes from 'gstl fit'"),
        (zipped({"gstl.json": {"kind": "counts", "version": 1}}), "damaged"),
        (zipped({"gstl.json": [1]}), "damaged"),
        (zipped({"gstl.json": {"kind": "fit", "version": 1}}, zipfile.ZIP_DEFLATED), "damaged"),
    ],
    ids=range(9),
)
def test_other_files(tmp_path, content, message):
    if content is not None:
        (tmp_path / "x").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_counts(tmp_path / "x")


@settings(max_examples=200)
@given(st.data())
def test_damaged_bytes_give_the_same_counts_or_an_error(corpus, good, data):
    content = good.read_bytes()
    at = data.draw(st.integers(0, len(content) - 1) | st.integers(-2500, -1))
    patch = data.draw(st.binary(max_size=4))
    rest = data.draw(st.sampled_from([b"", content[at:], content[at:][len(patch) :]]))
    (path := good.with_name("damaged.gstl")).write_bytes(content[:at] + patch + rest)
    with suppress(InputError):
        save_counts(load_counts(path), path)
        assert path.read_bytes() == content


@settings(max_examples=150)
@given(st.data())
def test_members_that_disagree_are_refused_or_harmless(corpus, good, data):
    members = counts_members(corpus)
    name = data.draw(st.sampled_from(sorted(members)))
    value = members[name]
    changes = [None, [1], {}, np.zeros(3), value[:-1] if hasattr(value, "index") else 7]
    if isinstance(value, np.ndarray):
        changes += [value[:-1], value[::-1], value * 0, ~value, value.astype(np.uint64) << 30]
    members[name] = changes[data.draw(st.integers(0, len(changes) - 1))]
    write_archive(path := good.with_name("odd.gstl"), "counts", members)
    with suppress(InputError):
        loaded = load_counts(path)
        assert loaded.table().shape == (len(loaded.words),) * 2
        assert len(loaded.distinct_share()) == len(loaded.words)
        assert all(quote.start <= quote.end for quote in loaded.quotes(0))


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_leaves_the_earlier_file(corpus, tmp_path, monkeypatch):
    (target := tmp_path / "counts.gstl").write_bytes(b"earlier")
    monkeypatch.setattr(np.lib.format, "write_array_header_1_0", full_disk)
    with pytest.raises(InputError, match="No space left"):
        save_counts(corpus, target)
    assert (os.listdir(tmp_path), target.read_bytes()) == (["counts.gstl"], b"earlier")  # noqa: PTH208


def test_a_full_temporary_folder_is_named(counted, monkeypatch):
    monkeypatch.setattr(SpooledTemporaryFile, "write", full_disk)
    with pytest.raises(InputError, match="TMPDIR"):
        counted("put call")


def test_a_kill_leaves_the_earlier_file(good, tmp_path):
    (target := tmp_path / "counts.gstl").write_bytes(b"earlier")
    script = """if True:
        import os, sys, numpy
        from gstl_cli.store.counts import load_counts, save_counts
        numpy.lib.format.write_array_header_1_0 = lambda *_: os._exit(9)
        save_counts(load_counts(sys.argv[1]), sys.argv[2])
    """
    assert subprocess.run([sys.executable, "-c", script, good, target]).returncode == 9
    assert target.read_bytes() == b"earlier"


def test_counts_are_not_written_to_a_terminal(counted, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    with pytest.raises(InputError, match="is a terminal"):
        save_counts(counted("put call"), "-")
    assert not capsys.readouterr().out
