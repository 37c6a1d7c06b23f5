"""A `Cooccurrence` as members of an archive, alone or inside a fit."""

from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np

from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold, Usage
from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.pairs import FOLD_BITS, Pairs
from gstl_cli.corpus.quotes import Mentions, Quoted, Quotes, Sample
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.segments import narrowed
from gstl_cli.store.archive import Archive, open_archive, write_archive

PREFIX = "counts/"
_MOSTLY_SMALL = ("pairs/weights", "usage/before", "usage/after")


def save_counts(corpus: Cooccurrence, target: str | Path) -> None:
    """Write to a file, or to standard output for `-`."""
    write_archive(target, "counts", counts_members(corpus))


def load_counts(source: str | Path) -> Cooccurrence:
    """Read a file, or standard input for `-`."""
    with open_archive(source, "counts") as archive:
        return counts_from(archive)


def counts_digest(archive: Archive) -> str:
    """The same for a counts file and for every fit that was made from it."""
    return archive.digest(PREFIX)


def counts_members(corpus: Cooccurrence) -> dict[str, Any]:
    """Equal counts give equal members, however they were arrived at."""
    quoted, mentions = corpus.sample.sample
    groups = {
        "": {"fold_counts": corpus.fold_counts, "rare_fold_counts": corpus.rare_fold_counts},
        "usage/": vars(corpus.usage),
        "pairs/": vars(corpus.pairs),
        "passages/": quoted._asdict() | {"text": corpus.sample.text},
        "mentions/": mentions._asdict(),
    }
    arrays = {group + name: part[name] for group, part in groups.items() for name in part}
    for name in _MOSTLY_SMALL:
        arrays[name], arrays[f"{name}_large"] = _split(arrays[name])
    return {
        PREFIX + "about": {
            "source": corpus.source,
            "settings": asdict(corpus.settings),
            "tokens": corpus.tokens,
            "documents": corpus.documents,
        },
        PREFIX + "words": list(corpus.words),
        PREFIX + "rare_words": list(corpus.rare_words),
        PREFIX + "sources": list(corpus.sample.sources),
    } | {PREFIX + name: narrowed(array) for name, array in arrays.items()}


def _split(array: Ints) -> tuple[Ints, Ints]:
    """The array cut off at the top of a small type, and the values that reach that top."""
    small = np.uint8 if np.count_nonzero(array <= 255) >= array.size / 2 else np.uint16
    capped: Ints = array.astype(small)
    large = np.flatnonzero(array >= np.iinfo(small).max)
    capped.put(large, np.iinfo(small).max)
    return capped, array.take(large)


def counts_from(archive: Archive) -> Cooccurrence:
    """Read the counts in an open archive, and check that their parts agree."""
    with archive.checking():
        about = archive.json(PREFIX + "about")
        words, rare_words = _strings(archive, "words"), _strings(archive, "rare_words")
        archive.require(words and len(set(words)) == len(words))
        archive.require(isinstance(about["source"], str))
        size = len(words)
        shapes = dict.fromkeys(("before", "after"), (size, len(Fold), len(Slot)))
        return Cooccurrence(
            about["source"],
            _settings(archive, about["settings"]),
            int(about["tokens"]),
            int(about["documents"]),
            words,
            _counts(archive, "fold_counts", len(Fold), size),
            rare_words,
            _counts(archive, "rare_fold_counts", len(Fold), len(rare_words)),
            Usage(
                *(
                    _counts(archive, f"usage/{field.name}", *shapes.get(field.name, (size,)))
                    for field in fields(Usage)
                )
            ),
            _pairs(archive, size),
            _quotes(archive, size),
        )


def _settings(archive: Archive, stored: dict[str, Any]) -> CountSettings:
    archive.require(all(type(stored[name]) is int for name in ("window", "min_count")))
    if stored["stop_words"] is not None:
        stored["stop_words"] = tuple(stored["stop_words"])
    return CountSettings(**stored)


def _strings(archive: Archive, name: str) -> list[str]:
    strings: list[str] = archive.json(PREFIX + name)
    archive.require(isinstance(strings, list) and set(map(type, strings)) <= {str})
    return strings


def _unsigned(archive: Archive, name: str, *shape: int | None, below: int = 1 << 62) -> Ints:
    array = archive.array(PREFIX + name, "u", shape)
    if name in _MOSTLY_SMALL:
        places = np.flatnonzero(array == np.iinfo(array.dtype).max)
        large = _unsigned(archive, f"{name}_large", len(places))
        array = array.astype(np.promote_types(array.dtype, large.dtype))
        array.put(places, large)
    archive.require(not array.size or int(array.max()) < below)
    return array


def _counts(archive: Archive, name: str, *shape: int | None, below: int = 1 << 62) -> Ints:
    return _unsigned(archive, name, *shape, below=below).astype(np.int64)


def _pairs(archive: Archive, words: int) -> Pairs:
    # scipy trusts its indices, and would read past its arrays.
    cells = _unsigned(archive, "pairs/cells", None, below=words << FOLD_BITS)
    row_sizes = _counts(archive, "pairs/row_sizes", words, below=len(cells) + 1)
    archive.require(row_sizes.sum() == len(cells))
    return Pairs(row_sizes, cells, _unsigned(archive, "pairs/weights", len(cells)))


def _quotes(archive: Archive, words: int) -> Quotes:
    sources = _strings(archive, "sources")
    text = _unsigned(archive, "passages/text", None)
    hashes = _unsigned(archive, "passages/hash", None, below=1 << 64).astype(np.uint64)
    size = len(hashes)
    quoted = Quoted(
        hashes,
        _counts(archive, "passages/repeats", size),
        _counts(archive, "passages/start", size, below=len(text)),
        _counts(archive, "passages/stop", size, below=len(text) + 1),
        _counts(archive, "passages/source", size, below=len(sources)),
        _counts(archive, "passages/line", size),
        _counts(archive, "passages/spans_lines", size) > 0,
    )
    archive.require(text.itemsize == 1 and (quoted.start < quoted.stop).all())
    archive.require((np.diff(quoted.stop) >= 0).all())
    word = _counts(archive, "mentions/word", None, below=words)
    mentions = Mentions(
        word,
        _counts(archive, "mentions/passage", len(word), below=size),
        _unsigned(archive, "mentions/position", len(word), below=256),
    )
    return Quotes(Sample(quoted, mentions), text, sources)
