"""Weighted counts of word pairs. They are whole numbers, so any order of adding gives the same."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.segments import narrowed, sum_runs

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FOLD_BITS = 2
RARE = (1 << 24) - 1
"""The number of every word that is not kept, and so the most words that can be."""

_ROW_SHIFT = 24 + FOLD_BITS


def unit_weight(window: int) -> int:
    """The weight of adjacent words. Up to distance k = 22, 1/k of it is whole."""
    return math.lcm(*range(1, min(window, 22) + 1))


class Run(NamedTuple):
    """Cells and their weights. A key's bits are row, column and fold."""

    keys: Ints
    weights: Ints

    def pairs(self, rows: int, row_shift: int) -> Pairs:
        """The table of keys that are distinct and in order."""
        starts = np.searchsorted(self.keys, np.arange(rows, dtype=self.keys.dtype) << row_shift)
        cells = self.keys.astype(np.uint32)
        cells &= (1 << row_shift) - 1
        return Pairs(np.diff(starts, append=len(cells)), cells, narrowed(self.weights))


@dataclass(frozen=True)
class Pairs:
    """The lower triangle in CSR form, with an entry for each fold that saw the pair."""

    row_sizes: Ints
    cells: Ints
    """Column × 4 + fold."""
    weights: Ints
    """In multiples of 1 / `unit_weight`. A pair of one word with itself is held once."""

    def table(self, folds: Sequence[int], window: int) -> csr_array:
        from scipy.sparse import csr_array

        wanted = np.zeros(1 << FOLD_BITS, bool)
        wanted[list(folds)] = True
        weights = self.weights.astype(np.float64)
        weights *= wanted[self.cells & ((1 << FOLD_BITS) - 1)]
        index: type[np.signedinteger[Any]] = np.int32 if len(weights) < 1 << 30 else np.int64
        starts = np.append(0, np.cumsum(self.row_sizes, dtype=np.int64)).astype(index)
        size = len(self.row_sizes)
        columns = (self.cells >> FOLD_BITS).astype(index)
        lower = csr_array((weights, columns, starts), shape=(size, size))
        lower.sum_duplicates()
        lower.eliminate_zeros()
        table: csr_array = lower + lower.T
        table.data /= unit_weight(window)
        return table

    def run(self) -> Run:
        keys = np.repeat(np.arange(len(self.row_sizes)) << _ROW_SHIFT, self.row_sizes)
        keys |= self.cells
        return Run(keys, self.weights)

    def renumbered(self, numbers: Ints) -> Run:
        """The pairs with word i called `numbers[i]`, less those of `RARE` words."""
        rows = np.repeat(numbers.astype(np.int64), self.row_sizes.astype(np.int64))
        columns = numbers[self.cells >> FOLD_BITS].astype(np.int64)
        keys = np.maximum(rows, columns) << _ROW_SHIFT | np.minimum(rows, columns) << FOLD_BITS
        keys |= self.cells.astype(np.int64) & ((1 << FOLD_BITS) - 1)
        kept = keys < RARE << _ROW_SHIFT
        return Run(keys.compress(kept), self.weights.compress(kept))


def add_up(runs: Sequence[Run], rows: int) -> Pairs:
    """The table of keys that come in any order, and any number of times."""
    keys, weights = map(np.concatenate, zip(*runs, strict=True))
    bits = int(weights.max(initial=0)).bit_length()
    if rows.bit_length() + _ROW_SHIFT + bits >= 64:
        order = np.argsort(keys)
        keys, weights = keys[order], weights[order]
    else:
        # Sorting is far quicker than argsort, so the weights ride in the keys whenever they fit.
        keys <<= bits
        keys |= weights.astype(np.int64)
        keys.sort()
        weights = keys & ((1 << bits) - 1)
        keys >>= bits
    return Run(*sum_runs(keys, weights)).pairs(rows, _ROW_SHIFT)
