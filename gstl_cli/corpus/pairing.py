"""From tokens to `Pairs`, by one sort.

Each pair of tokens becomes a key: row, column, fold and distance. The rows are cut into bands, and
keys are dealt to their bands as they are made. A band can then be sorted alone, in the processor's
cache, and its keys can do without the row's high bits, so they nearly always fit in 32.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gstl_cli.corpus.pairs import FOLD_BITS, Pairs, Run, add_up, unit_weight
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.executor import Executor, Work
from gstl_cli.runtime.segments import narrowed, sum_runs

_BLOCK_KEYS = 1 << 19
"""About this many keys are made, or sorted, at a time."""
_PENDING_BYTES = 300_000_000
_NARROW_BITS = 41
"""Cutting longer keys to 32 bits would take too many bands."""


class Stream(NamedTuple):
    """Tokens in order, one entry each. A word past the last row only holds its place."""

    word: Ints
    sentence: Ints
    fold: Ints

    def part(self, span: slice) -> "Stream":
        return Stream._make(column[span] for column in self)


class Dealt(NamedTuple):
    """Band i has `keys[bounds[i] : bounds[i + 1]]`."""

    keys: Ints
    bounds: list[int]


class _Band(NamedTuple):
    rows: range
    keys: list[Ints]
    tables: list[Pairs]
    """What its earlier keys came to."""


class Layout:
    """The bits of a key, and the rows of each band, for words that have these `counts`."""

    def __init__(self, counts: Ints, window: int) -> None:
        self.window = window
        self._step = _BLOCK_KEYS // (2 * window)
        word_bits = len(counts).bit_length()
        self._distance_bits = window.bit_length()
        self._row_shift = word_bits + FOLD_BITS + self._distance_bits
        is_narrow = word_bits + self._row_shift <= _NARROW_BITS
        self.key_type = np.dtype(np.uint32 if is_narrow else np.uint64)

        self.capacity = min(int(counts.sum()) * window, _PENDING_BYTES // self.key_type.itemsize)
        """The most keys that are held at once."""
        # A pair lies in the row of its rarer word, so the first rows hold this share of all pairs.
        share = ((np.cumsum(counts) - counts) / counts.sum()) ** 2
        high_bits = np.arange(len(counts)) >> (8 * self.key_type.itemsize - self._row_shift)
        opens = (
            np.diff((share * self.capacity).astype(int) // _BLOCK_KEYS + high_bits, prepend=-1) > 0
        )
        self._band_of = narrowed(np.cumsum(opens) - 1)
        starts = [*np.flatnonzero(opens).tolist(), len(counts)]
        self.bands = [range(*span) for span in pairwise(starts)]

    def deal(self, stream: Stream, skipped: int) -> list[Dealt]:
        """The keys of all pairs but those that end in the first `skipped` tokens."""
        dealt = []
        for start in range(skipped, len(stream.word), self._step):
            lead = min(start, self.window)
            block = stream.part(slice(start - lead, start + self._step))
            owned = self._keys(block, lead)
            band = self._band_of.take(block.word, mode="clip")
            keys = owned.take(band.argsort(kind="stable"), axis=0).ravel()
            filled = np.flatnonzero(keys > 0)
            ends = np.bincount(band, minlength=len(self.bands)).cumsum() * owned.shape[1]
            dealt.append(Dealt(keys.take(filled), [0, *np.searchsorted(filled, ends).tolist()]))
        return dealt

    def _keys(self, stream: Stream, lead: int) -> Ints:
        """(tokens, 2 × window): each key beside the token that gives its row, and 0 elsewhere."""
        word, sentence = stream.word.astype(self.key_type), stream.sentence
        fold = stream.fold.astype(self.key_type) << self._distance_bits
        owned = np.zeros((len(word), self.window, 2), self.key_type)
        for distance in range(1, min(self.window + 1, len(word))):
            start = max(distance, lead)
            first, second = slice(start - distance, -distance), slice(start, None)
            row = np.maximum(word[first], word[second])
            key = np.minimum(word[first], word[second])
            key <<= FOLD_BITS + self._distance_bits
            key |= row << self._row_shift
            key |= fold[second]
            key |= distance
            key *= (sentence[first] == sentence[second]) & (row < len(self._band_of))
            by_first = key * (row == word[first])
            owned[first, distance - 1, 0], owned[second, distance - 1, 1] = by_first, key - by_first
        return owned.reshape(len(word), -1)

    def tabulate(self, rows: range, pieces: Sequence[Ints]) -> Pairs:
        """The table of a band's keys."""
        keys = np.frombuffer(bytearray().join(piece.data for piece in pieces), self.key_type)
        keys -= (rows.start << self._row_shift) % (1 << 8 * keys.itemsize)
        keys.sort()
        distances = np.arange(self.window + 1).clip(1)
        by_distance = np.round(unit_weight(self.window) / distances).astype(np.int64)
        weights = by_distance.take(keys.astype(np.uint8) & ((1 << self._distance_bits) - 1))
        keys >>= self._distance_bits
        return Run(*sum_runs(keys, weights)).pairs(len(rows), self._row_shift - self._distance_bits)


class PairSum:
    """Adds up keys, in memory that follows the number of distinct pairs."""

    def __init__(self, layout: Layout, executor: Executor) -> None:
        self._layout = layout
        self._executor = executor
        self._tables: list[list[Pairs]] = [[] for _ in layout.bands]
        self._pending: list[Dealt] = []
        # Unlike many small arrays, one large one goes back to the system when it is dropped.
        self._store = self._room = np.empty(layout.capacity, layout.key_type)

    def add(self, dealt: list[Dealt]) -> None:
        for keys, bounds in dealt:
            if len(keys) > len(self._room):
                self._settle(last=False)
            held, self._room = self._room[: len(keys)], self._room[len(keys) :]
            held[:] = keys
            self._pending.append(Dealt(held, bounds))

    def total(self) -> Pairs:
        self._settle(last=True)
        del self._store, self._room
        parts = (vars(table).values() for (table,) in self._tables)
        return Pairs(*map(np.concatenate, zip(*parts, strict=True)))

    def _settle(self, *, last: bool) -> None:
        settle = partial(_settled, self._layout, last)
        for number, tables in enumerate(self._executor.map(settle, self._bands(), Work.ARRAYS)):
            self._tables[number] = tables
        self._pending, self._room = [], self._store

    def _bands(self) -> Iterator[_Band]:
        for number, rows in enumerate(self._layout.bands):
            pieces = [keys[bounds[number] : bounds[number + 1]] for keys, bounds in self._pending]
            yield _Band(rows, pieces, self._tables[number])


def _settled(layout: Layout, last: bool, band: _Band) -> list[Pairs]:
    tables = [*band.tables, layout.tabulate(band.rows, band.keys)]
    first, *later = (len(table.cells) for table in tables)
    # Waiting until the later tables outweigh the first keeps the cost of merging linear.
    if later and (last or sum(later) > first):
        return [add_up([table.run() for table in tables], len(band.rows))]
    return tables
