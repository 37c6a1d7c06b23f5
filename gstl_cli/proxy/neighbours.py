"""Each word's nearest everyday words in the proxy."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gstl_cli.proxy.background import background_of
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Floats, Ints

EVERYDAY = 20_000
NEIGHBOURS = 50

_SPARE = 6
"""Room for a word's own forms, which are not its neighbours."""
_BATCH = 64
_BLOCK = 16
_GRID = 2.0**11
"""Unit vectors are rounded to multiples of 1 / this, so that cosines are exact in float32."""


def unit_rows(vectors: Floats) -> Floats:
    """Each row at length 1; a zero row stays zero."""
    lengths = np.sqrt(np.vecdot(vectors, vectors))[..., None]
    units: Floats = vectors / np.maximum(lengths, 1e-30)
    return units


@dataclass(frozen=True)
class Neighbours:
    """The nearest of the `EVERYDAY` commonest words to each of d words, nearest first."""

    positions: Ints
    """(d, count) in the background."""
    cosines: Floats
    """(d, count) in whitened coordinates."""


def neighbours_of(proxy: Proxy, rows: Ints) -> Neighbours:
    """The neighbours of those rows of the proxy, their own forms left out."""
    return _finder(proxy).find(rows)


@lru_cache(maxsize=2)
def _finder(proxy: Proxy) -> "_Finder":
    return _Finder(proxy)


class _Finder:
    """Searches once for each word, since the articles of a scan share most of theirs.

    The arithmetic is exact, so the answer does not depend on which words were searched together.
    """

    def __init__(self, proxy: Proxy) -> None:
        self._vectors, self._background = proxy.vectors, background_of(proxy)
        self._candidates = _on_grid(self._background.points[:EVERYDAY]).T.copy()
        self._count = max(1, min(NEIGHBOURS, self._candidates.shape[1] - _SPARE))
        # Pages of zeros take no memory until they are written to.
        self._known = np.zeros(len(proxy.vectors), bool)
        self._positions = np.zeros((len(proxy.vectors), self._count), np.int16)
        self._cosines = np.zeros((len(proxy.vectors), self._count), np.float32)

    def find(self, rows: Ints) -> Neighbours:
        new = rows[~self._known[rows]]
        for start in range(0, len(new), _BATCH):
            self._search(new[start : start + _BATCH])
        return Neighbours(self._positions[rows].astype(np.intp), self._cosines[rows])

    def _search(self, rows: Ints) -> None:
        background = self._background
        products = _on_grid(background.whiten(self._vectors[rows])) @ self._candidates
        positions = _largest(products, self._count + _SPARE)
        own = background.positions[rows]
        family = np.where(own >= 0, background.families[own], -1)
        others_first = np.argsort(background.families[positions] == family[:, None], kind="stable")
        positions = np.take_along_axis(positions, others_first[:, : self._count], axis=1)
        self._positions[rows] = positions
        self._cosines[rows] = np.take_along_axis(products, positions, axis=1) / _GRID**2
        self._known[rows] = True


def _on_grid(points: Floats) -> Floats:
    return np.round(unit_rows(points) * _GRID).astype(np.float32)


def _largest(values: Floats, count: int) -> Ints:
    """The columns of each row's `count` largest values, largest first."""
    rows, width = values.shape
    count, blocks = min(count, width), width // _BLOCK
    floor = np.full((rows, 1), -np.inf, values.dtype)
    if blocks > count:
        # At least `count` values reach the count-th largest block maximum, and few more do.
        maxima = values[:, : blocks * _BLOCK].reshape(rows, _BLOCK, blocks).max(axis=1)
        floor = np.partition(maxima, -count, axis=1)[:, -count, None]
    row, column = np.divmod(np.flatnonzero(values >= floor), width)
    keys = row << 48 | (2**24 - values[row, column].astype(np.int64)) << 16 | column
    keys.sort()
    columns: Ints = keys[np.searchsorted(row, np.arange(rows))[:, None] + np.arange(count)] & 0xFFFF
    return columns
