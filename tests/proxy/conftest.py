"""Small vector files, written without gstl's own writers."""

import numpy as np
import pytest

from gstl_cli.proxy import loading
from gstl_cli.runtime.errors import InputError


class Sample:
    words = ("the", "put", "nan", "null", '"', "#", "café", "1990", "well-known", "<unk>")
    vectors = np.random.default_rng(0).normal(size=(len(words), 4)).astype(np.float32)

    @property
    def text(self):
        rows = zip(self.words, self.vectors, strict=True)
        return "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in rows).encode()

    @property
    def header(self):
        return b"%d %d\n" % self.vectors.shape

    def binary(self, end=b"\n"):
        rows = zip(self.words, self.vectors, strict=True)
        return self.header + b"".join(w.encode() + b" " + row.tobytes() + end for w, row in rows)

    def check(self, proxy):
        assert proxy.words_at(np.arange(len(proxy.vectors))) == list(self.words)
        np.testing.assert_array_equal(proxy.vectors, self.vectors)


@pytest.fixture
def sample():
    return Sample()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """An empty cache for each test."""
    monkeypatch.setenv("GSTL_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def reopen():
    """Open a proxy as a new process would."""

    def run(name):
        loading._opened.clear()
        return loading.open_proxy(name)

    return run


@pytest.fixture
def load(tmp_path):
    """Save bytes as a file, and open that as a proxy."""

    def run(content, name="vectors.txt"):
        (tmp_path / name).write_bytes(content)
        return loading.open_proxy(tmp_path / name)

    return run


@pytest.fixture
def refusal(load):
    """The one-line message with which those bytes are refused."""

    def run(content):
        with pytest.raises(InputError, match=r"^[^\n]*vectors\.txt: [^\n]*$") as caught:
            load(content)
        return str(caught.value)

    return run
