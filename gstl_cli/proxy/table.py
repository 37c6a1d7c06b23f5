"""Words and vectors as a reader hands them over, and the limits that every reader keeps."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.runtime.arrays import Floats
from gstl_cli.runtime.errors import InputError

MAX_DIMENSIONS = 8192
MAX_WORD_BYTES = 4096
MAX_MAGNITUDE = 1e6

FETCH_AGAIN = "Download or copy it again."


@dataclass(frozen=True)
class Table:
    """V words and their (V, r) float32 vectors."""

    words: list[str]
    vectors: Floats

    def distinct(self) -> "Table":
        """Without nameless rows, and with only the first row of a repeated word."""
        seen = set(self.words)
        if len(seen) == len(self.words) and "" not in seen:
            return self
        first = {"": -1}
        rows = [row for row, word in enumerate(self.words) if first.setdefault(word, row) == row]
        return Table([self.words[row] for row in rows], self.vectors[rows])


def check_dimensions(source: str, dimensions: int) -> None:
    """Refuse a width that no word vectors have."""
    if not 2 <= dimensions <= MAX_DIMENSIONS:
        raise InputError(
            f"{source}: its vectors are of dimension {dimensions:,}, and gstl takes 2 to "
            f"{MAX_DIMENSIONS:,}. Give a file with a word and its vector on each line."
        )


def usable(vectors: Floats) -> bool:
    """Whether every value is a number of a size that arithmetic can bear. NaN is not."""
    return bool(
        vectors.min(initial=0) >= -MAX_MAGNITUDE and vectors.max(initial=0) <= MAX_MAGNITUDE
    )


def check_values(source: str, table: Table) -> Table:
    """Refuse NaN, infinite and huge values, naming the first word that has one."""
    if not usable(table.vectors):
        row = int(np.argmin((np.abs(table.vectors) <= MAX_MAGNITUDE).all(axis=1)))
        raise InputError(
            f"{source}: vector {row + 1:,} ('{table.words[row][:40]}') holds NaN or a value past "
            f"±{MAX_MAGNITUDE:,.0f}. Train or download the vectors again."
        )
    return table


def decode_words(words: list[bytes]) -> list[str]:
    """Read words as UTF-8, and those that are not as Windows-1252.

    The choice is by word because word2vec cuts long words in mid-character, and one such word
    must not change how the rest are read.
    """
    try:
        return b"\n".join(words).decode().split("\n") if words else []
    except UnicodeDecodeError:
        if len(words) == 1:
            return [words[0].decode("cp1252", "replace")]
        return decode_words(words[: len(words) // 2]) + decode_words(words[len(words) // 2 :])
