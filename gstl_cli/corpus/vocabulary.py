"""The choice of the words to keep."""

from dataclasses import dataclass, replace

import numpy as np

from gstl_cli.corpus.numbering import as_lines
from gstl_cli.corpus.pairs import RARE
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.errors import InputError

MAX_RARE_WORDS = 100_000


@dataclass(frozen=True)
class Selection:
    """The words that are kept, and then the commonest of the rest, in order of rank."""

    settings: CountSettings
    """With `min_count` as it was applied."""
    words: list[str]
    rare_words: list[str]
    order: Ints
    """For each rank, the word's place among those seen."""
    ranks: Ints
    """For each word seen, its rank. Those that are not listed have `len(order)`."""


def select_words(
    words: list[str], counts: Ints, settings: CountSettings, tokens: int, source: str
) -> Selection:
    """Apply the minimum count and the cap, and raise if no word is left."""
    min_count = settings.min_count or (2 if tokens <= 50_000 else 3 if tokens <= 500_000 else 5)
    kept = min(int(np.count_nonzero(counts >= min_count)), settings.max_vocab or len(words))
    if not counts.any():
        cause = "holds only function words, numbers and symbols" if tokens else "holds no words"
        raise InputError(f"{source}: {cause}. Give some prose.")
    if not kept:
        raise InputError(
            f"{source}: is too short: no counted word occurs {min_count} times. "
            "Give more text, or lower --min-count."
        )
    if kept > RARE:
        raise InputError(
            f"{source}: {kept:,} words reach the minimum count, and the limit is {RARE:,}. "
            "Set --max-vocab or raise --min-count."
        )
    listed = min(kept + MAX_RARE_WORDS, int(np.count_nonzero(counts)))
    least = np.sort(counts)[-listed]
    # UTF-8 has the order of its characters, and strings of one byte a character sort far faster.
    spellings = as_lines(words).decode("latin-1").split("\n")
    by_alphabet = sorted(np.flatnonzero(counts >= least).tolist(), key=spellings.__getitem__)
    order = np.array(by_alphabet, np.int64)
    order = order[np.argsort(-counts[order], kind="stable")][:listed]
    ranked = [words[number] for number in order.tolist()]
    ranks = np.full(len(words), listed, np.int32)
    ranks[order] = np.arange(listed)
    return Selection(
        replace(settings, min_count=min_count), ranked[:kept], ranked[kept:], order, ranks
    )
