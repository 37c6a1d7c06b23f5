"""Word vectors in the formats that other tools read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np

from gstl_cli.proxy.origins import counts_path
from gstl_cli.runtime.arrays import Floats, Ints
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.progress import progress
from gstl_cli.runtime.writing import STANDARD_STREAM, open_output

_BLOCK_VALUES = 1 << 19
_FORMAT_OF_SUFFIX = {".vec": "word2vec", ".bin": "word2vec-binary", ".kv": "gensim"}
_COMPRESSIONS = (".gz", ".bz2", ".xz")


def save_vectors(
    target: str | Path, words: Sequence[str], vectors: Floats, form: str | None = None
) -> None:
    """Write (V, r) vectors as `glove`, `word2vec`, `word2vec-binary` or `gensim`; `-` is stdout.

    The suffix chooses the compression and, if `form` is None, the format.
    """
    path = Path(str(target).lower())
    suffix = Path(path.stem).suffix if path.suffix in _COMPRESSIONS else path.suffix
    form = form or _FORMAT_OF_SUFFIX.get(suffix, "glove")
    if form not in _WRITERS:
        raise InputError(f"{form}: no such vector format. Choose from {', '.join(_WRITERS)}.")
    if form != "gensim":
        # Most readers end a word at its first space.
        words = [word.replace(" ", "\N{NO-BREAK SPACE}") for word in words]
    with _open_compressed(target) as stream:
        _WRITERS[form](stream, words, np.asarray(vectors, np.float32))


def save_proxy(target: str | Path, words: Sequence[str], vectors: Floats, counts: Ints) -> None:
    """Write GloVe text, commonest word first, and the counts where `open_proxy` finds them.

    Standard output and devices get the vectors alone.
    """
    order = np.argsort(-counts, kind="stable")
    words = [words[row] for row in order]
    path = Path(target)
    with _open_compressed(target) as stream:
        _write_glove(stream, words, vectors[order].astype(np.float32))
        stream.flush()
        # Inside the block, so that a full disk leaves the earlier pair of files as it was.
        if str(target) != STANDARD_STREAM and (path.is_file() or not path.exists()):
            lines = (f"{w} {count}\n" for w, count in zip(words, counts[order], strict=True))
            with open_output(counts_path(path.resolve())) as listing:
                listing.write("".join(lines).encode())


@contextmanager
def _open_compressed(target: str | Path) -> Iterator[BinaryIO]:
    suffix = Path(target).suffix.lower()
    with open_output(target) as stream:
        if suffix in _COMPRESSIONS:
            from xopen import xopen

            with xopen(stream, "wb", format=suffix[1:], threads=0) as packed:
                yield packed
        else:
            yield stream


def _blocks(words: Sequence[str], vectors: Floats) -> Iterator[tuple[Sequence[str], Floats]]:
    step = max(_BLOCK_VALUES // vectors.shape[1], 1)
    with progress("Writing vectors", len(words), "words") as advance:
        for start in range(0, len(words), step):
            yield words[start : start + step], vectors[start : start + step]
            advance(step)


def _write_glove(stream: BinaryIO, words: Sequence[str], vectors: Floats) -> None:
    import pyarrow as pa
    from pyarrow import csv

    # Arrow prints the shortest digits that read back as the same float32.
    options = csv.WriteOptions(include_header=False, delimiter=" ")
    for names, block in _blocks(words, vectors):
        columns = [
            pa.Array.from_buffers(pa.float32(), len(block), [None, pa.py_buffer(column)])
            for column in np.ascontiguousarray(block.T)
        ]
        numbers = pa.BufferOutputStream()
        csv.write_csv(pa.table(columns, names=[""] * len(columns)), numbers, options)
        lines = numbers.getvalue().to_pybytes().splitlines()
        rows = zip(names, lines, strict=True)
        stream.write(b"".join([b"%s %s\n" % (word.encode(), line) for word, line in rows]))


def _write_word2vec(stream: BinaryIO, words: Sequence[str], vectors: Floats) -> None:
    stream.write(b"%d %d\n" % vectors.shape)
    _write_glove(stream, words, vectors)


def _write_binary(stream: BinaryIO, words: Sequence[str], vectors: Floats) -> None:
    stream.write(b"%d %d\n" % vectors.shape)
    for names, block in _blocks(words, vectors.astype("<f4", copy=False)):
        rows = zip(names, block, strict=True)
        stream.write(b"".join([b"%s %s\n" % (word.encode(), row.tobytes()) for word, row in rows]))


def _write_gensim(stream: BinaryIO, words: Sequence[str], vectors: Floats) -> None:
    try:
        from gensim.models import KeyedVectors
    except ImportError as error:
        raise InputError(
            "The gensim format needs gensim. Run: pip install 'gstl[gensim]'"
        ) from error
    keyed = KeyedVectors(vectors.shape[1])
    keyed.index_to_key = list(words)
    keyed.key_to_index = {word: row for row, word in enumerate(words)}
    keyed.vectors = vectors
    keyed.lifecycle_events = None  # They would record the time and the platform.
    keyed.save(stream)


_WRITERS = {
    "glove": _write_glove,
    "word2vec": _write_word2vec,
    "word2vec-binary": _write_binary,
    "gensim": _write_gensim,
}
