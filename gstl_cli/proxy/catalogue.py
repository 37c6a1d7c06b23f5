"""The proxies that have a name and download themselves."""

from dataclasses import dataclass

DEFAULT_PROXY = "minilm"
MINILM_REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Named:
    """A proxy that can be downloaded. `url` and `md5` are those of a vector file."""

    words: int
    dimensions: int
    size: int
    """Bytes to download."""
    url: str = ""
    md5: str = ""


def _glove(dimensions: int, size: int, md5: str) -> Named:
    release = f"glove-wiki-gigaword-{dimensions}"
    url = f"https://github.com/piskvorky/gensim-data/releases/download/{release}/{release}.gz"
    return Named(400_000, dimensions, size, url, md5)


# Sizes and sums are those that gensim-data publishes in its list.json.
CATALOGUE = {
    "minilm": Named(21_719, 384, 91_000_000),
    "glove-50": _glove(50, 69_182_535, "c289bc5d7f2f02c6dc9f2f9b67641813"),
    "glove-100": _glove(100, 134_300_434, "40ec481866001177b8cd4cb0df92924f"),
    "glove-200": _glove(200, 264_336_934, "59652db361b7a87ee73834a6c391dfc1"),
    "glove-300": _glove(300, 394_362_229, "29e9329ac2241937d55b852e8284e89b"),
}
