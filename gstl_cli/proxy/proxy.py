"""Pretrained vectors, ready to use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gstl_cli import __version__
from gstl_cli.proxy.cache import cached
from gstl_cli.proxy.mapped import Arrays, Entry
from gstl_cli.proxy.vocabulary import Vocabulary
from gstl_cli.runtime.arrays import Floats, Ints

__all__ = ["Arrays", "Proxy"]


@dataclass(frozen=True, eq=False)
class Proxy:
    """A vocabulary of V words with r-dimensional vectors, in the order of its file."""

    name: str
    """What `open_proxy` takes to open it again: a built-in name or an absolute path."""
    fingerprint: str
    """Changes when the vectors do."""
    vectors: Floats = field(repr=False)
    """(V, r) float32, memory-mapped."""
    frequencies: Floats = field(repr=False)
    """(V,) each word's share of general text; sums to 1."""
    frequency_source: str
    """Where the frequencies come from, in words."""
    vocabulary: Vocabulary = field(repr=False)
    files: tuple[Path, ...]
    """The user's files that it was read from, which no output may replace."""
    _derived: dict[str, Arrays] = field(default_factory=dict, init=False, repr=False)

    def rows(self, words: Sequence[str]) -> Ints:
        """The row of each word, or -1 where the proxy lacks it.

        A lower-case word with no row of its own gets that of its first cased spelling.
        """
        return self.vocabulary.rows(words)

    def words_at(self, rows: Ints) -> list[str]:
        """The word of each row."""
        return self.vocabulary.words_at(rows)

    def derived(self, name: str, compute: Callable[[], Arrays]) -> Arrays:
        """Read-only arrays that depend on the proxy alone, computed once and cached beside it."""
        if name not in self._derived:
            stamp = f"{self.fingerprint} {__version__}"
            entry = cached(self.name, f"derived {name}", stamp, lambda: Entry(compute()))
            self._derived[name] = entry.arrays
        return self._derived[name]

    def __reduce__(self) -> tuple[Any, ...]:
        """Travel to a worker by name: it maps the same cache instead of receiving a copy."""
        from gstl_cli.proxy.loading import open_proxy

        return open_proxy, (self.name,)
