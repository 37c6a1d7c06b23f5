"""Open a proxy by name or path, parsing it only the first time."""

import dataclasses
import logging
from pathlib import Path

import numpy as np

from gstl_cli.proxy import frequencies
from gstl_cli.proxy.cache import TABLE, cache_folder, cached
from gstl_cli.proxy.catalogue import CATALOGUE, DEFAULT_PROXY
from gstl_cli.proxy.mapped import Entry, checksum
from gstl_cli.proxy.origins import Origin, locate
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.proxy.vocabulary import Vocabulary
from gstl_cli.runtime.errors import InputError

log = logging.getLogger(__name__)

_opened: dict[tuple[Path, str], tuple[str, Proxy]] = {}


def open_proxy(name: str | Path | None = None) -> Proxy:
    """Open a vector file, `FILE.zip:MEMBER`, `spacy:PIPELINE` or a name such as `glove-100`.

    None is the default proxy. While its files are unchanged, a process gets the same object.
    """
    name = str(name or DEFAULT_PROXY)
    try:
        origin = locate(name)
        key, stamp = (cache_folder(), origin.name), origin.stamp()
        if key not in _opened or _opened[key][0] != stamp:
            entry = cached(origin.name, TABLE, stamp, lambda: _prepare(origin))
            _opened[key] = stamp, _assemble(origin, entry)
    except OSError as error:
        raise InputError(
            f"{error.filename or name}: cannot be read ({error.strerror}). "
            "Check the path and its permissions."
        ) from error
    return _opened[key][1]


def _prepare(origin: Origin) -> Entry:
    table = origin.read().distinct()
    if not table.words:
        raise InputError(f"{origin.name}: holds no words. Give a GloVe or word2vec file.")
    vocabulary = Vocabulary.of(table.words)
    if origin.counts:
        found = frequencies.read_counts(origin.counts, table.words)
    elif origin.name in CATALOGUE:
        found = frequencies.zipf(len(table.words))
    else:
        found = frequencies.estimate(table.words, vocabulary)
    shares = found.weights / found.weights.sum()
    # Of the content, so that a stored fit outlives touching the file. Half precision hides the
    # last bits of the shares, which may differ between machines.
    content = [vocabulary.text, table.vectors, np.log(shares).astype(np.float16)]
    fingerprint = f"{checksum(content):08x}"
    notes = {"name": origin.name, "fingerprint": fingerprint, "frequency_source": found.source}
    arrays = {"vectors": table.vectors, "frequencies": shares, **vars(vocabulary)}
    return Entry(arrays, notes | ({"doubtful": "yes"} if found.doubtful else {}))


def _assemble(origin: Origin, entry: Entry) -> Proxy:
    if "doubtful" in entry.notes:
        log.warning(
            "%s: its word frequencies are %s. For a sound ranking, put 'word count' lines in a "
            "file of the same name plus .counts",
            origin.name,
            entry.notes["frequency_source"],
        )
    index = {field.name: entry.arrays[field.name] for field in dataclasses.fields(Vocabulary)}
    return Proxy(
        name=origin.name,
        fingerprint=entry.notes["fingerprint"],
        vectors=entry.arrays["vectors"],
        frequencies=entry.arrays["frequencies"],
        frequency_source=entry.notes["frequency_source"],
        vocabulary=Vocabulary(**index),
        files=origin.files,
    )
