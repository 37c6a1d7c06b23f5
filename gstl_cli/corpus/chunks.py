"""Text cut at its spaces."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.corpus.batches import MOVED_BREAK
from gstl_cli.corpus.numbering import Spans
from gstl_cli.runtime.arrays import Ints


@dataclass(frozen=True)
class Chunks:
    """The n chunks of a text."""

    spans: Spans
    breaks: Ints
    """For each line break that ends a window, the next chunk. It is n at the end of the text."""
    line_ends: Ints
    """The offset of every line break."""


def find_chunks(codes: Ints, pretokenized: bool) -> Chunks:
    """Windows end at blank lines, or with `pretokenized` at every line break."""
    controls = np.flatnonzero(codes < ord(" "))
    kinds = codes[controls]
    newlines = line_ends = controls[kinds == ord("\n")]
    space = np.ones(len(codes) + 2, bool)
    np.less_equal(codes, ord(" "), out=space[1:-1])
    if pretokenized:
        space[1:][controls] = (kinds == ord("\t")) | (kinds == ord("\n")) | (kinds == ord("\r"))
    else:
        line_ends = controls[(kinds == ord("\n")) | (kinds == ord(MOVED_BREAK))]
    edges = np.flatnonzero(space[1:] != space[:-1])

    breaks = (np.searchsorted(edges, newlines) + 1) // 2
    if not pretokenized:
        breaks = breaks[1:][breaks[1:] == breaks[:-1]]
    return Chunks(Spans(codes, edges[::2], edges[1::2]), breaks, line_ends)
