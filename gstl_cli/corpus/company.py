"""The second pass over a batch: the pairs, usage and quotations of its kept words."""

from dataclasses import dataclass

import numpy as np

from gstl_cli.corpus import quotes
from gstl_cli.corpus.batches import Batch
from gstl_cli.corpus.chunks import find_chunks
from gstl_cli.corpus.cooccurrence import Fold, fold_of
from gstl_cli.corpus.lexicon import Tokens
from gstl_cli.corpus.pairing import Dealt, Layout, Stream
from gstl_cli.corpus.tokens import Passages, Uses, find_passages
from gstl_cli.corpus.usage import Habits, Spread, habits_of, spread_of
from gstl_cli.runtime.arrays import Ints


@dataclass(frozen=True)
class Task:
    batch: Batch
    offset: int
    """Of the batch in the text of the corpus."""
    tokens: Tokens
    """With the words numbered by rank."""
    ceilings: Ints
    """For each kept word, the highest hash that is still worth quoting."""


@dataclass(frozen=True)
class Company:
    pairs: list[Dealt]
    """Less those that end in `head`, which may begin in the batch before."""
    head: Stream
    tail: Stream
    open_sentence: int
    habits: Habits
    rare_uses: Ints
    """The rank × 3 + the fold of each token that is not kept."""
    spread: Spread
    sample: quotes.Sample


def find_company(layout: Layout, pretokenized: bool, task: Task) -> Company:
    chunks = find_chunks(task.batch.text, pretokenized)
    found = find_passages(task.batch, chunks, task.tokens, pretokenized)
    passages, word = found.passages, found.uses.word
    fold = np.repeat(fold_of(passages.hash).astype(np.uint8), passages.size)
    passage = np.repeat(np.arange(len(passages.size)), passages.size)

    is_kept = word < len(task.ceilings)
    kept, rare = np.flatnonzero(is_kept), np.flatnonzero(~is_kept)
    uses = Uses._make(column.take(kept) for column in found.uses)
    kept_passage, kept_fold = passage.take(kept), fold.take(kept)
    if pretokenized:
        stream = Stream(uses.word, passages.sentence.take(kept_passage), kept_fold)
    else:
        stream = Stream(word, passages.sentence.take(passage), fold)
    head = layout.window if task.offset else 0
    return Company(
        layout.deal(stream, head),
        stream.part(slice(head)),
        stream.part(slice(-layout.window, None)),
        found.open_sentence,
        habits_of(uses, kept_fold),
        word.take(rare) * len(Fold) + fold.take(rare),
        spread_of(uses.word, passages.document.take(kept_passage)),
        _sample(task, passages, uses, kept_passage),
    )


def _sample(task: Task, passages: Passages, uses: Uses, passage: Ints) -> quotes.Sample:
    quoted = quotes.Quoted(
        passages.hash,
        np.ones(len(passages.hash), np.int64),
        passages.start + np.int64(task.offset),
        passages.stop + np.int64(task.offset),
        passages.source,
        passages.line,
        passages.spans_lines,
    )
    low = np.flatnonzero(passages.hash.take(passage) <= task.ceilings.take(uses.word))
    mentions = quotes.Mentions(uses.word.take(low), passage.take(low), uses.position.take(low))
    return quotes.select(quotes.Sample(quoted, mentions))


class Seam:
    """Pairs the first tokens of each batch, with each other and with the end of the one before."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._carried = Stream(*np.zeros((3, 0), np.int32))

    def deal(self, company: Company) -> list[Dealt]:
        carried, window = self._carried, self._layout.window
        dealt = self._layout.deal(_joined(carried, company.head), len(carried.word))
        end = _joined(carried, company.tail).part(slice(-window, None))
        # The sentence that is left open is the next batch's sentence 0.
        self._carried = end._replace(sentence=end.sentence - company.open_sentence)
        return dealt


def _joined(first: Stream, second: Stream) -> Stream:
    return Stream._make(map(np.append, first, second))
