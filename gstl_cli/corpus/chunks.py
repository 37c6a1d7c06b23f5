"""Text cut at its spaces, and each distinct chunk numbered."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.corpus.batches import MOVED_BREAK
from gstl_cli.corpus.numbering import numbered
from gstl_cli.runtime.arrays import Ints

STANFORD_TOKEN_BYTES = 999
"""Stanford's tools keep this much of a token."""

# Below this, importing Arrow takes longer than it saves.
_ARROW_BYTES = 2_000_000


@dataclass(frozen=True)
class Chunks:
    """The n chunks of a text: chunk i is `text[starts[i]:stops[i]]`, or `distinct[numbers[i]]`."""

    distinct: list[str]
    numbers: Ints
    starts: Ints
    stops: Ints
    breaks: Ints
    """For each line break that ends a window, the next chunk. It is n at the end of the text."""
    line_ends: Ints
    """The offset of every line break."""


def find_chunks(text: bytes, pretokenized: bool) -> Chunks:
    """Windows end at blank lines, or with `pretokenized` at every line break."""
    codes = np.frombuffer(text, np.uint8)
    controls = np.flatnonzero(codes < ord(" "))
    kinds = codes[controls]
    newlines = line_ends = controls[kinds == ord("\n")]
    space = np.ones(len(codes) + 2, bool)
    np.less_equal(codes, ord(" "), out=space[1:-1])
    if pretokenized:
        space[1:][controls] = (kinds == ord("\t")) | (kinds == ord("\n")) | (kinds == ord("\r"))
    else:
        line_ends = controls[(kinds == ord("\n")) | (kinds == ord(MOVED_BREAK))]
    edges = np.flatnonzero(space[1:] != space[:-1]).astype(np.int32)
    starts, stops = edges[::2], edges[1::2]

    breaks = np.searchsorted(starts, newlines)
    if not pretokenized:
        breaks = breaks[1:][breaks[1:] == breaks[:-1]]
    if len(text) < _ARROW_BYTES or not len(edges):
        spans = zip(starts.tolist(), stops.tolist(), strict=True)
        encoded, numbers = numbered([text[start:stop] for start, stop in spans])
        distinct = [chunk.decode() for chunk in encoded]
    else:
        distinct, numbers = _numbered_by_arrow(text, edges)
    if pretokenized and (stops - starts).max(initial=0) > STANFORD_TOKEN_BYTES:
        distinct, renumbered = numbered(
            [chunk.encode()[:STANFORD_TOKEN_BYTES].decode(errors="ignore") for chunk in distinct]
        )
        numbers = renumbered[numbers]
    return Chunks(distinct, numbers, starts, stops, breaks, line_ends)


def _numbered_by_arrow(text: bytes, edges: Ints) -> tuple[list[str], Ints]:
    import pyarrow as pa
    import pyarrow.compute as pc

    # The text as it lies is an Arrow array of chunks and gaps in turn, with the gaps marked null.
    length = len(edges) - 1
    every_other = b"\x55" * (length // 8 + 1)
    buffers = [pa.py_buffer(data) for data in (every_other, edges, text)]
    # Arrow's own pool would hold on to memory that NumPy needs next.
    encoded = pc.dictionary_encode(
        pa.Array.from_buffers(pa.string(), length, buffers), memory_pool=pa.system_memory_pool()
    )
    numbers = np.frombuffer(encoded.indices.buffers()[1], np.int32, length)
    return encoded.dictionary.to_pylist(), numbers[::2].copy()
