"""The first pass over a corpus: its distinct chunks, what each holds, and how often each comes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from gstl_cli.corpus.batches import Batch
from gstl_cli.corpus.chunks import find_chunks
from gstl_cli.corpus.function_words import Slot
from gstl_cli.corpus.lexicon import NO_WORD, Lexicon, build_lexicon, join_lexicons
from gstl_cli.corpus.numbering import Numbering, Spans, keys_of
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.executor import Executor, Work
from gstl_cli.runtime.progress import progress
from gstl_cli.runtime.spool import Spool


@dataclass(frozen=True)
class Census:
    lexicon: Lexicon
    words: list[str]
    counts: Ints
    """Of each word."""
    running_words: int


def take_census(
    batches: Iterable[Batch], settings: CountSettings, executor: Executor, spool: Spool
) -> Census:
    """Spool each batch's chunks as their numbers in the lexicon."""
    tally = _Tally(spool)
    spans = executor.map(partial(_spans, settings.pretokenized), batches, Work.ARRAYS)
    # A chunk is described only the first time that it is seen, while reading goes on.
    described = executor.map(
        partial(build_lexicon, settings=settings),
        tally.new_chunks(spans),
        Work.ARRAYS if settings.pretokenized else Work.UNKNOWN,
    )
    words, lexicon = join_lexicons(described)

    tokens = lexicon.tokens(np.arange(len(lexicon.firsts)), settings.pretokenized)
    uses, counts = tally.counts.take(tokens.chunk), np.zeros(len(words) + 1, np.int64)
    np.add.at(counts, tokens.word, uses)
    running = uses.compress((tokens.slot != Slot.EDGE.value) | settings.pretokenized)
    return Census(lexicon, words, counts[:NO_WORD], int(running.sum()))


def _spans(pretokenized: bool, batch: Batch) -> tuple[Spans, Ints]:
    spans = find_chunks(batch.text, pretokenized).spans
    return spans, keys_of(spans)


class _Tally:
    """How often each chunk has come."""

    def __init__(self, spool: Spool) -> None:
        self.counts = np.zeros(0, np.int64)
        self._spool = spool

    def new_chunks(self, batches: Iterable[tuple[Spans, Ints]]) -> Iterator[bytes]:
        seen = Numbering()
        with progress("Reading", unit="words") as advance:
            for spans, keys in batches:
                numbers, new = seen.add(spans, keys)
                if seen.size > len(self.counts):
                    self.counts = np.append(self.counts, np.zeros(seen.size, np.int64))
                np.add.at(self.counts, numbers, 1)
                self._spool.append([numbers])
                advance(len(numbers))
                yield new
