"""Named proxies, against a server on loopback and a stand-in for the hub."""

import gzip
import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file

from gstl_cli.proxy.catalogue import CATALOGUE, Named
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.runtime.errors import InputError


class Release(BaseHTTPRequestHandler):
    """Redirects to the file, as a release page does."""

    def do_GET(self):
        if self.path != "/file":
            self.send_response(302)
            self.send_header("Location", "/file")
            self.end_headers()
            return
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(self.server.length))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(sample, monkeypatch):
    body = gzip.compress(sample.header + sample.text)
    with HTTPServer(("127.0.0.1", 0), Release) as server:
        vars(server).update(body=body, length=len(body), status=200, requests=0)
        url = f"http://127.0.0.1:{server.server_port}/glove.gz"
        named = Named(10, 4, len(body), url, hashlib.md5(body).hexdigest())
        monkeypatch.setitem(CATALOGUE, "glove-50", named)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_glove_downloads_once(server, sample, reopen):
    sample.check(open_proxy("glove-50"))
    sample.check(reopen("glove-50"))
    assert server.requests == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 503}, "cannot download .*503"),
        ({"body": b"\x1f\x8b"}, "cannot download"),
        ({"body": b"<html>", "length": 6}, "does not match its checksum"),
    ],
)
def test_failed_download_keeps_nothing(fault, cause, server, sample, cache):
    working = {name: getattr(server, name) for name in fault}
    vars(server).update(fault)
    with pytest.raises(InputError, match=f"^glove-50: [^\n]*{cause}[^\n]*$"):
        open_proxy("glove-50")
    assert not [file for file in cache.rglob("*") if file.is_file() and file.name != "lock"]
    vars(server).update(working)
    sample.check(open_proxy("glove-50"))


def test_download_takes_only_known_names(gstl):
    assert "glove-100" in gstl("proxy", "download", "glove-75", status=2).stderr


def test_minilm_keeps_whole_words_and_needs_the_hub_once(tmp_path, monkeypatch, reopen):
    tokens = ["[PAD]", "a", "\u2028", "the", "##ing", "put", "1990", "..."]
    table = np.arange(len(tokens) * 3, dtype=np.float32).reshape(-1, 3)
    (tmp_path / "vocab.txt").write_text("\n".join(tokens) + "\n", "utf-8")
    save_file({"embeddings.word_embeddings.weight": table}, tmp_path / "model.safetensors")

    def offline(*_):
        raise OSError("No route.\nMore detail.")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    with pytest.raises(InputError, match=r"^minilm: cannot get [^\n]*--proxy\.$"):
        open_proxy()
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda _, file: tmp_path / file)
    open_proxy()
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    proxy = reopen("minilm")
    assert proxy.words_at(np.arange(2)) == ["the", "put"]
    np.testing.assert_array_equal(proxy.vectors, table[[3, 5]])
