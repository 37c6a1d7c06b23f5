"""Word vectors in the formats that other tools read."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import numpy as np

from gstl_cli.proxy.origins import counts_path
from gstl_cli.runtime.arrays import Floats, Ints
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.writing import STANDARD_STREAM, open_output

_BLOCK_VALUES = 1 << 19


def save_vectors(
    target: str | Path, words: Sequence[str], vectors: Floats, format: str = "glove"
) -> None:
    """Write (V, r) vectors as `glove`, `word2vec`, `word2vec-binary` or `gensim`; `-` is stdout."""
    with open_output(target) as stream:
        _WRITERS[format](stream, words, np.asarray(vectors, np.float32))


def save_proxy(target: str | Path, words: Sequence[str], vectors: Floats, counts: Ints) -> None:
    """Write GloVe text, commonest word first, and the counts where `open_proxy` finds them.

    Standard output and devices get the vectors alone.
    """
    order = np.argsort(-counts, kind="stable")
    words = [words[row] for row in order]
    path = Path(target)
    with open_output(target) as stream:
        _write_glove(stream, words, vectors[order].astype(np.float32))
        stream.flush()
        # Inside the block, so that a full disk leaves the earlier pair of files as it was.
        if str(target) != STANDARD_STREAM and (path.is_file() or not path.exists()):
            lines = (f"{w} {count}\n" for w, count in zip(words, counts[order], strict=True))
            with open_output(counts_path(path.resolve())) as listing:
                listing.write("".join(lines).encode())


def _blocks(words: Sequence[str], vectors: Floats) -> Iterator[tuple[Sequence[str], Floats]]:
    step = max(_BLOCK_VALUES // vectors.shape[1], 1)
    for start in range(0, len(words), step):
        yield words[start : start + step], vectors[start : start + step]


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
    keyed.save(stream)


_WRITERS = {
    "glove": _write_glove,
    "word2vec": _write_word2vec,
    "word2vec-binary": _write_binary,
    "gensim": _write_gensim,
}
