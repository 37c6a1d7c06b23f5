"""Words to rows and back, straight from mapped arrays: no dictionary is built on opening."""

import unicodedata
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.runtime.arrays import Ints


def fold(words: Sequence[str]) -> list[str]:
    """Each word as a corpus spells it: in lower case, with accents composed."""
    return [unicodedata.normalize("NFC", word.lower()) for word in words]


def _hashes(words: Sequence[str]) -> Ints:
    keys = [word.encode("utf-8", "replace") for word in fold(words)]
    return np.fromiter(map(zlib.crc32, keys), np.uint32, len(keys))


@dataclass(frozen=True)
class Vocabulary:
    """V distinct words, none of which holds a line feed."""

    text: Ints
    """UTF-8 bytes of the words in row order, each followed by a line feed."""
    starts: Ints
    """(V + 1,) where each word begins in `text`."""
    hashes: Ints
    """(V,) CRC-32 of the folded words, ascending; equal ones are in row order."""
    hashed_rows: Ints
    """(V,) the row that each hash stands for."""

    @classmethod
    def of(cls, words: Sequence[str]) -> "Vocabulary":
        """Index `words`."""
        text = np.frombuffer(("\n".join(words) + "\n").encode(), np.uint8)
        starts = np.append(0, np.flatnonzero(text == ord("\n")) + 1)
        # Packing the row under its hash makes a plain sort stable, and far quicker than argsort.
        packed = _hashes(words).astype(np.uint64) << 32 | np.arange(len(words), dtype=np.uint64)
        packed.sort()
        return cls(text, starts, (packed >> 32).astype(np.uint32), packed.astype(np.int32))

    def words_at(self, rows: Ints) -> list[str]:
        """The word of each row."""
        rows = np.asarray(rows, np.intp)
        starts = self.starts[:-1][rows]
        lengths = self.starts[1:][rows] - starts
        jumps = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
        text: bytes = self.text[jumps + np.arange(len(jumps))].tobytes()
        return text.decode().split("\n")[:-1]

    def rows(self, words: Sequence[str]) -> Ints:
        """The row spelt as each word is, else the first that folds to it, else -1."""
        hashes = _hashes(words)
        first = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        rows = np.where(self.hashes[first] == hashes, self.hashed_rows[first], -1).astype(np.intp)
        hits = np.flatnonzero(rows >= 0)
        for hit, spelling in zip(hits.tolist(), self.words_at(rows[hits]), strict=True):
            if spelling != words[hit]:
                last = self.hashes.searchsorted(hashes[hit], side="right")
                rows[hit] = self._choose(words[hit], self.hashed_rows[first[hit] : last])
        return rows

    def _choose(self, word: str, candidates: Ints) -> int:
        spellings = self.words_at(candidates)
        if word not in spellings:
            spellings = fold(spellings)
        return int(candidates[spellings.index(word)]) if word in spellings else -1
