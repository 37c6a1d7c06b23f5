"""Weighted counts of word pairs. They are whole numbers, so any order of adding gives the same."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.executor import Executor, Work
from gstl_cli.runtime.segments import narrowed, sum_runs

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FOLD_BITS = 2
RARE = (1 << 24) - 1
"""The number of every word that is not kept, and so the most words that can be."""

_ROW_SHIFT = 24 + FOLD_BITS
_DISTANCE_BITS = 8
_NO_PAIR = RARE << (_ROW_SHIFT + _DISTANCE_BITS)
_BLOCK = 1 << 16
"""Work on this many entries at a time stays in the processor's cache."""
_PENDING_ENTRIES = 1 << 25


def unit_weight(window: int) -> int:
    """The weight of adjacent words. Up to distance k = 22, 1/k of it is whole."""
    return math.lcm(*range(1, min(window, 22) + 1))


class Run(NamedTuple):
    """Distinct cells in order, and their weights. A key's bits are row, column and fold."""

    keys: Ints
    weights: Ints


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

    def renumbered(self, numbers: Ints) -> Run:
        """The pairs with word i called `numbers[i]`, less those of `RARE` words."""
        rows = np.repeat(numbers.astype(np.int64), self.row_sizes.astype(np.int64))
        columns = numbers[self.cells >> FOLD_BITS].astype(np.int64)
        keys = np.maximum(rows, columns) << _ROW_SHIFT | np.minimum(rows, columns) << FOLD_BITS
        keys |= self.cells.astype(np.int64) & ((1 << FOLD_BITS) - 1)
        order = np.argsort(keys)[: np.count_nonzero(keys < RARE << _ROW_SHIFT)]
        return Run(keys[order], self.weights[order])


class Stream(NamedTuple):
    """Tokens in order, one entry each."""

    word: Ints
    sentence: Ints
    fold: Ints


def count_pairs(stream: Stream, window: int, carried: int) -> Run:
    """A pair goes to its second token's fold. The first `carried` tokens only open pairs."""
    keys = _pair_keys(stream, window, carried)
    keys.sort()
    keys = keys[: np.searchsorted(keys, _NO_PAIR)]
    by_distance = np.round(unit_weight(window) / np.arange(window + 1).clip(1)).astype(np.int64)
    distance_mask = (1 << _DISTANCE_BITS) - 1
    cuts = np.searchsorted(keys, keys[_BLOCK::_BLOCK] & ~distance_mask)
    return _joined(
        _summed(block >> _DISTANCE_BITS, by_distance.take(block & distance_mask))
        for block in np.split(keys, cuts)
    )


def _pair_keys(stream: Stream, window: int, carried: int) -> Ints:
    """A cell's key and then the distance, or at least `_NO_PAIR`, for each token and distance."""
    # Each token then has `window` before it.
    word, sentence, fold = (
        np.concatenate([np.full(window - carried, RARE, np.int32), column]) for column in stream
    )
    keys = np.empty((window, len(word) - window), np.int64)
    for start in range(0, keys.shape[1], _BLOCK):
        here = slice(start, start + window + _BLOCK)
        columns = word[here].astype(np.int64) << (FOLD_BITS + _DISTANCE_BITS)
        rows = columns << (_ROW_SHIFT - FOLD_BITS)
        folds = fold[here][window:].astype(np.int64) << _DISTANCE_BITS
        sentences = sentence[here]
        for distance, key in enumerate(keys[:, start : start + _BLOCK], 1):
            first = slice(window - distance, -distance)
            np.minimum(columns[first], columns[window:], out=key)
            key |= np.maximum(rows[first], rows[window:])
            key |= folds
            key |= distance
            key[sentences[first] != sentences[window:]] = _NO_PAIR
    return keys.ravel()


def _summed(keys: Ints, weights: Ints) -> Run:
    keys, weights = sum_runs(keys, weights)
    return Run(keys, narrowed(weights))


def _joined(runs: Iterable[Run]) -> Run:
    return Run(*map(np.concatenate, zip(*runs, strict=True)))


class PairSum:
    """Adds up runs, in memory that follows the number of distinct pairs."""

    def __init__(self, words: int, executor: Executor) -> None:
        self._words = words
        self._executor = executor
        self._runs: list[Run] = []
        self._settled = 0

    def add(self, run: Run) -> None:
        self._runs.append(run)
        pending = sum(len(run.keys) for run in self._runs) - self._settled
        if pending > max(_PENDING_ENTRIES, self._settled):
            self._settle()

    def total(self) -> Pairs:
        self._settle()
        keys, weights = self._runs.pop()
        row_starts = np.searchsorted(keys, np.arange(self._words + 1) << _ROW_SHIFT)
        cells = keys.astype(np.uint32)
        cells &= (1 << _ROW_SHIFT) - 1
        return Pairs(np.diff(row_starts), cells, weights)

    def _settle(self) -> None:
        """Merge the runs in bands of keys small enough for the processor's cache."""
        if len(self._runs) == 1:
            return
        runs, self._runs = self._runs or [Run(np.zeros(0, np.int64), np.zeros(0, np.uint8))], []
        sample = np.sort(np.concatenate([run.keys[::256] for run in runs]))
        bounds = sample[:: 2 * _BLOCK // 256][1:]
        cuts = [np.searchsorted(run.keys, bounds) for run in runs]
        bands = zip(
            *(
                map(Run, np.split(run.keys, at), np.split(run.weights, at))
                for run, at in zip(runs, cuts, strict=True)
            ),
            strict=True,
        )
        # Only the part of `keys` that is filled takes memory.
        keys, weights = np.empty(sum(len(run.keys) for run in runs), np.int64), []
        self._settled = 0
        for band in self._executor.map(_merge, bands, Work.ARRAYS):
            keys[self._settled : self._settled + len(band.keys)] = band.keys
            self._settled += len(band.keys)
            weights.append(band.weights)
        del runs, bands
        self._runs = [Run(keys[: self._settled], np.concatenate(weights))]


def _merge(runs: Sequence[Run]) -> Run:
    keys, weights = _joined(runs)
    if not len(keys):
        return Run(keys, weights)
    lowest, bits = keys.min(), int(weights.max()).bit_length()
    if int(keys.max() - lowest).bit_length() + bits >= 64:
        order = np.argsort(keys)
        return _summed(keys[order], weights[order])
    # Sorting is far quicker than argsort, so the weights ride in the keys whenever they fit.
    keys -= lowest
    keys <<= bits
    keys |= weights.astype(np.int64)
    keys.sort()
    return _summed((keys >> bits) + lowest, keys & ((1 << bits) - 1))
