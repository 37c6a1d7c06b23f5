"""Documents to a `Cooccurrence`, in two passes.

The first numbers the tokens and counts words. The second, knowing which words are kept, counts
their pairs. Between them the tokens wait on disk, so the input is read once and may be a pipe.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from gstl_cli.corpus import quotes
from gstl_cli.corpus.batches import Batch, Batcher
from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold, fold_of
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.languages import load_language
from gstl_cli.corpus.pairs import RARE, PairSum, Run, Stream, count_pairs
from gstl_cli.corpus.settings import CountSettings, ReadSettings
from gstl_cli.corpus.sources import read_documents
from gstl_cli.corpus.tokens import Passages, Tokenized, Uses, tokenize
from gstl_cli.corpus.usage import Spread, UsageSum, spread_of
from gstl_cli.corpus.vocabulary import Vocabulary
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.executor import Executor, Work
from gstl_cli.runtime.progress import progress, track
from gstl_cli.runtime.spool import Spool, open_spool


@dataclass(frozen=True)
class _Task:
    """A batch, for the second pass."""

    uses: Uses
    passages: Passages
    numbers: Ints
    """For each of the batch's words, its number among those kept, or `RARE`."""
    ceilings: Ints
    """For each of them, the highest hash that is still worth quoting."""
    carried: Ints
    """The end of a sentence that began in the batch before."""


@dataclass(frozen=True)
class _Company:
    """What the second pass finds out about the kept words of a batch."""

    pairs: Run
    uses: Uses
    folds: Ints
    spread: Spread
    sample: quotes.Sample


def count_files(
    files: Sequence[str],
    reading: ReadSettings,
    settings: CountSettings,
    *,
    source: str,
    executor: Executor | None = None,
) -> Cooccurrence:
    """Count `files` as one corpus."""
    documents = (
        document
        for file in files
        for document in read_documents(file, reading, pretokenized=settings.pretokenized)
    )
    return count(documents, settings, source=source, executor=executor)


def count(
    documents: Iterable[Document],
    settings: CountSettings,
    *,
    source: str,
    executor: Executor | None = None,
) -> Cooccurrence:
    """Count `documents` as one corpus called `source`. The result does not depend on `executor`."""
    executor = executor or Executor()
    # Fail before any reading if spaCy or its model is missing.
    load_language(settings.lang, settings.lemmatize)
    batcher, vocabulary = Batcher(settings.pretokenized), Vocabulary()
    with open_spool() as text, open_spool() as tokens:
        running_words = 0
        with progress("Reading", unit="words") as advance:
            for found, fold_counts in executor.map(
                partial(_count_words, settings),
                _copied_to(text, batcher.pack(documents)),
                Work.ARRAYS if settings.pretokenized else Work.PYTHON,
            ):
                numbers = vocabulary.add(found.words, fold_counts)
                tokens.append(
                    [numbers, np.array([found.open_sentence]), *found.uses, *found.passages]
                )
                running_words += found.running_words
                advance(found.running_words)
        selection = vocabulary.select(settings, running_words, source)
        del vocabulary

        pairs, usage = PairSum(len(selection.words), executor), UsageSum(len(selection.words))
        sample = quotes.SampleSum(len(selection.words))
        tasks = _tasks(tokens, text, selection.numbers, sample.ceilings, settings)
        results = executor.map(partial(_count_company, settings), tasks, Work.ARRAYS)
        for company in track(results, "Pairing", len(tokens), "batches"):
            pairs.add(company.pairs)
            usage.add_uses(company.uses, company.folds)
            usage.add_spread(company.spread)
            sample.add(company.sample)
        table = pairs.total()
        blocks = (block for (block,) in text)
        kept_quotes = quotes.with_text(sample.total(), blocks, list(batcher.sources))
    return selection.complete(
        source, running_words, batcher.documents, usage.usage, table, kept_quotes
    )


def _copied_to(spool: Spool, batches: Iterable[Batch]) -> Iterator[Batch]:
    for batch in batches:
        spool.append([np.frombuffer(batch.text, np.uint8)])
        yield batch


def _count_words(settings: CountSettings, batch: Batch) -> tuple[Tokenized, Ints]:
    found = tokenize(batch, settings)
    words = len(found.words)
    cells = np.repeat(fold_of(found.passages.hash) * words, found.passages.size) + found.uses.word
    return found, np.bincount(cells, minlength=len(Fold) * words).reshape(len(Fold), words)


def _tasks(
    tokens: Spool, text: Spool, kept: Ints, ceilings: Ints, settings: CountSettings
) -> Iterator[_Task]:
    carried, offset = np.zeros(0, np.int32), np.int64(0)
    for (numbers, (open_sentence,), *columns), size in zip(tokens, text.sizes(), strict=True):
        uses = Uses(*columns[: len(Uses._fields)])
        passages = Passages(*columns[len(Uses._fields) :])
        passages = passages._replace(start=passages.start + offset, stop=passages.stop + offset)
        offset += size
        numbers = kept[numbers]
        if len(uses.word):
            yield _Task(uses, passages, numbers, ceilings.take(numbers, mode="clip"), carried)
        unfinished = passages.size[passages.sentence == open_sentence].sum()
        tail = numbers[uses.word[len(uses.word) - unfinished :]]
        if settings.pretokenized:
            tail = tail[tail != RARE]
        carried = (tail if open_sentence else np.append(carried, tail))[-settings.window :]


def _count_company(settings: CountSettings, task: _Task) -> _Company:
    passages = task.passages
    word = task.numbers.take(task.uses.word)
    passage = np.repeat(np.arange(len(passages.size)), passages.size)
    kept = np.flatnonzero(word != RARE)
    uses = Uses(*(column.take(kept) for column in task.uses._replace(word=word)))
    kept_passage = passage.take(kept)
    if settings.pretokenized:
        word, passage = uses.word, kept_passage

    folds, lead = fold_of(passages.hash).astype(np.uint8), np.zeros_like(task.carried)
    stream = Stream(
        np.append(task.carried, word),
        np.append(lead, passages.sentence.take(passage)),
        np.append(lead, folds.take(passage)),
    )
    quoted = quotes.Quoted(
        passages.hash,
        np.ones(len(passages.hash), np.int64),
        passages.start,
        passages.stop,
        passages.source,
        passages.line,
        passages.spans_lines,
    )
    is_low = np.repeat(passages.hash, passages.size) <= task.ceilings.take(task.uses.word)
    low = np.flatnonzero(is_low.take(kept))
    mentions = quotes.Mentions(uses.word[low], kept_passage[low], uses.position[low])
    return _Company(
        count_pairs(stream, settings.window, len(task.carried)),
        uses,
        folds.take(kept_passage),
        spread_of(uses.word, passages.document.take(kept_passage)),
        quotes.select(quotes.Sample(quoted, mentions)),
    )
