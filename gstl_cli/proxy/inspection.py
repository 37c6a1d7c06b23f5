"""Facts about proxies, as rows to print."""

import numpy as np

from gstl_cli.proxy.cache import cached_tables
from gstl_cli.proxy.catalogue import CATALOGUE
from gstl_cli.proxy.proxy import Proxy

Facts = dict[str, str | float | bool]

LIST_COLUMNS = ("name", "words", "dimensions", "download_mb", "cached", "cache_mb")


def list_rows() -> list[Facts]:
    """A row for each named proxy, then one for each other proxy in the cache."""
    shapes = {name: (named.words, named.dimensions) for name, named in CATALOGUE.items()}
    stored = {}
    for table, size in sorted(cached_tables(), key=lambda pair: pair[0].notes["name"]):
        shapes[table.notes["name"]] = table.arrays["vectors"].shape
        stored[table.notes["name"]] = size
    return [
        {
            "name": name,
            "words": words,
            "dimensions": dimensions,
            "download_mb": round(CATALOGUE[name].size / 1e6) if name in CATALOGUE else 0,
            "cached": name in stored,
            "cache_mb": round(stored.get(name, 0) / 1e6),
        }
        for name, (words, dimensions) in shapes.items()
    ]


def describe(proxy: Proxy) -> Facts:
    """What a user needs to see that a file was read as they meant it."""
    return {
        "name": proxy.name,
        "words": len(proxy.vectors),
        "dimensions": proxy.vectors.shape[1],
        "frequencies": proxy.frequency_source,
        "commonest": " ".join(proxy.words_at(np.argsort(-proxy.frequencies, kind="stable")[:12])),
        "fingerprint": proxy.fingerprint,
    }
