"""Pretrained vectors, ready to use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from gstl_cli.runtime.arrays import Floats, Ints

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Proxy:
    """A vocabulary of V words with r-dimensional vectors, in the order of its file."""

    name: str
    """What `open_proxy` takes to open it again: a built-in name or an absolute path."""
    fingerprint: str
    """Changes when the vectors do."""
    vectors: Floats
    """(V, r) float32, memory-mapped."""
    frequencies: Floats
    """(V,) each word's share of general text; sums to 1."""

    def rows(self, words: Sequence[str]) -> Ints:
        """The row of each word, or -1 where the proxy lacks it."""
        raise NotImplementedError

    def words_at(self, rows: Ints) -> list[str]:
        """The word of each row."""
        raise NotImplementedError

    def derived(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        """Arrays that depend on the proxy alone, computed once and cached beside it."""
        raise NotImplementedError
