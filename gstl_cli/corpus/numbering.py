"""Strings numbered, so that equal ones get the same number."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.segments import expand

_BLOCK = 1 << 16
_FREE = -1
_KEY_BYTES = 16
# No UTF-8 text holds the byte 0xFF, which pads a short string, or 0xFE, which marks a long one.
_PADDING = np.triu(np.full((_KEY_BYTES + 1, _KEY_BYTES), 0xFF, np.uint8)).view(np.uint64)
_LONG = 0xFE


def numbered(items: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of appearance, and each item's place among them."""
    places: defaultdict[str, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(places.__getitem__, items), np.int32, len(items))
    return list(places), numbers


class Spans(NamedTuple):
    """String i is the UTF-8 in `text[starts[i]:stops[i]]`. None holds a line break."""

    text: Ints
    starts: Ints
    stops: Ints


def keys_of(spans: Spans) -> Ints:
    """(n, 2) the first 16 bytes of each string."""
    text = np.append(spans.text, np.zeros(_KEY_BYTES, np.uint8))
    # Any type of 16 bytes would do, and NumPy copies this one fastest.
    windows = np.ndarray(len(spans.text), np.complex128, text, strides=(1,))
    keys = windows[spans.starts].view(np.uint64).reshape(-1, 2)
    keys |= _PADDING.take(spans.stops - spans.starts, axis=0, mode="clip")
    return keys


def as_lines(strings: Sequence[str]) -> bytes:
    """The form in which many strings are cheap to hold and to send."""
    return "\n".join([*strings, ""]).encode()


def from_lines(lines: bytes) -> list[str]:
    return lines.decode().split("\n")[:-1]


class Numbering:
    """A hash table that looks up a whole array at once.

    At a million strings a `dict` spends its time waiting for memory, one string after another.
    Here a string's key is its own 16 bytes, so that most never become Python objects.
    """

    def __init__(self) -> None:
        self.size = 0
        self._keys = np.zeros((0, 2), np.uint64)
        self._table = np.zeros(0, np.int32)
        self._long: defaultdict[bytes, int] = defaultdict(count().__next__)

    def add(self, spans: Spans, keys: Ints | None = None) -> tuple[Ints, bytes]:
        """Each string's number, and as lines the strings whose numbers are new, in that order.

        `keys` is `keys_of(spans)`, if another thread has had time for it.
        """
        keys = keys_of(spans) if keys is None else np.require(keys, requirements="W")
        long, text = np.flatnonzero(spans.stops - spans.starts > _KEY_BYTES), spans.text.tobytes()
        edges = zip(spans.starts[long].tolist(), spans.stops[long].tolist(), strict=True)
        keys[long, 0] = _LONG
        keys[long, 1] = [self._long[text[start:stop]] for start, stop in edges]

        numbers, known = np.empty(len(keys), np.int32), self.size
        for start in range(0, len(keys), _BLOCK):
            numbers[start : start + _BLOCK] = self._find(keys[start : start + _BLOCK])

        new = np.flatnonzero(numbers >= known)
        example = np.empty(self.size - known, np.intp)
        example[numbers.take(new) - known] = new
        sizes = spans.stops[example] - spans.starts[example] + 1
        lines = spans.text.take(expand(spans.starts[example], sizes)[0], mode="clip")
        lines[np.cumsum(sizes) - 1] = ord("\n")
        return numbers, lines.tobytes()

    def add_lines(self, lines: bytes) -> tuple[Ints, bytes]:
        text = np.frombuffer(lines, np.uint8)
        stops = np.flatnonzero(text == ord("\n"))
        return self.add(Spans(text, np.append(0, stops + 1)[:-1], stops))

    def _make_room(self, more: int) -> None:
        """The table is kept at most a quarter full."""
        if self.size + more > len(self._keys):
            keys, capacity = self._keys[: self.size], 1 << (self.size + more).bit_length()
            self._keys = np.empty((capacity, 2), np.uint64)
            self._keys[: self.size] = keys
            self._table = np.full(4 * capacity, _FREE, np.int32)
            waiting, cells = np.arange(self.size), self._home(keys)
            while len(waiting):
                free = self._table.take(cells) == _FREE
                self._table[cells.compress(free)] = waiting.compress(free)
                lost = self._table.take(cells) != waiting
                waiting, cells = waiting.compress(lost), self._next(cells.compress(lost))

    def _find(self, keys: Ints) -> Ints:
        """The numbers of `keys`, which are entered if they are new."""
        self._make_room(len(keys))
        cells = self._home(keys)
        numbers, wrong = self._probe(keys, cells)
        waiting = wrong
        while len(waiting):
            keys, cells = keys.take(wrong, axis=0), self._next(cells.take(wrong))
            numbers[waiting], wrong = self._probe(keys, cells)
            waiting = waiting.take(wrong)
        return numbers

    def _probe(self, keys: Ints, cells: Ints) -> tuple[Ints, Ints]:
        """The number in each cell, once free ones are filled, and where it is another key's."""
        numbers = self._table.take(cells)
        if len(asking := np.flatnonzero(numbers == _FREE)):
            # Of several keys that ask for one cell, the last to write has it.
            asked = cells.take(asking)
            self._table[asked] = asking
            winners = asking.compress(self._table.take(asked) == asking)
            new = slice(self.size, self.size + len(winners))
            self._table[cells.take(winners)] = np.arange(new.start, new.stop)
            self._keys[new], self.size = keys.take(winners, axis=0), new.stop
            numbers[asking] = self._table.take(asked)
        differs = (self._keys.take(numbers, axis=0) != keys).view(np.uint16)
        return numbers, np.flatnonzero(differs != 0)

    def _home(self, keys: Ints) -> Ints:
        mixed = keys[:, 0] * 0x9E3779B97F4A7C15
        mixed ^= mixed >> 32
        mixed += keys[:, 1]
        mixed *= 0xBF58476D1CE4E5B9
        mixed >>= 65 - len(self._table).bit_length()
        return mixed.view(np.int64)

    def _next(self, cells: Ints) -> Ints:
        return (cells + 1) & (len(self._table) - 1)
