"""Fetch the proxies of the catalogue."""

import hashlib
import logging
import tempfile
from pathlib import Path
from typing import IO

import numpy as np

from gstl_cli.proxy.catalogue import CATALOGUE, MINILM_REPOSITORY, Named
from gstl_cli.proxy.table import Table
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.progress import progress

log = logging.getLogger(__name__)

_RETRY = "Check the connection and try again, or give a vector file with --proxy."


def download(name: str) -> Table:
    """The words and vectors of a named proxy, in frequency order."""
    named = CATALOGUE[name]
    log.info("Fetching the %s proxy (%.0f MB), once.", name, named.size / 1e6)
    return _vector_file(name, named) if named.url else _minilm(name)


def _vector_file(name: str, named: Named) -> Table:
    import httpx

    from gstl_cli.proxy.formats.containers import read_vectors

    try:
        # The file has no name, so nothing is left of it however the process ends.
        with tempfile.TemporaryFile() as file:
            if _fetch(name, named, file) != named.md5:
                raise InputError(f"{name}: the download does not match its checksum. {_RETRY}")
            return read_vectors(name, file)
    except (httpx.HTTPError, OSError) as error:
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise InputError(f"{name}: cannot download {named.url} ({cause}). {_RETRY}") from error


def _fetch(name: str, named: Named, file: IO[bytes]) -> str:
    """Download into `file`, and return the MD5 sum of what came."""
    import httpx

    digest = hashlib.md5(usedforsecurity=False)
    # The sum is of the gzipped file, so it must not be unpacked or packed again on the way.
    plain = {"Accept-Encoding": "identity"}
    with (
        httpx.stream("GET", named.url, headers=plain, follow_redirects=True, timeout=60) as reply,
        progress(name, named.size / 1e6, "MB") as advance,
    ):
        reply.raise_for_status()
        for chunk in reply.iter_raw():
            digest.update(chunk)
            file.write(chunk)
            advance(len(chunk) / 1e6)
            if file.tell() > named.size:
                break
    return digest.hexdigest()


def _minilm(name: str) -> Table:
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open

    try:
        listing = Path(hf_hub_download(MINILM_REPOSITORY, "vocab.txt"))
        with safe_open(hf_hub_download(MINILM_REPOSITORY, "model.safetensors"), "np") as weights:
            vectors = weights.get_tensor("embeddings.word_embeddings.weight")
    except Exception as error:  # The hub's exceptions change with its HTTP library.
        cause = str(error).partition("\n")[0].partition(". ")[0]
        raise InputError(f"{name}: cannot get {MINILM_REPOSITORY} ({cause}). {_RETRY}") from error
    tokens = listing.read_text(encoding="utf-8").split("\n")
    # Single characters come first in the table whatever their frequency, so they go too.
    rows = [row for row, t in enumerate(tokens) if len(t) > 1 and t.isascii() and t.isalpha()]
    return Table([tokens[row] for row in rows], vectors[rows].astype(np.float32))
