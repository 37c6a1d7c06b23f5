"""Documents to a `Cooccurrence`, in two passes.

The first numbers the chunks of text and counts words. The second, knowing which words are kept,
counts their pairs. Between them the text waits on disk, so it is read once and may be a pipe.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from gstl_cli.corpus import quotes
from gstl_cli.corpus.batches import Batch, Batcher
from gstl_cli.corpus.census import take_census
from gstl_cli.corpus.company import Seam, Task, find_company
from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.languages import load_language
from gstl_cli.corpus.lexicon import Lexicon
from gstl_cli.corpus.pairing import Layout, PairSum
from gstl_cli.corpus.settings import CountSettings, ReadSettings
from gstl_cli.corpus.sources import read_documents
from gstl_cli.corpus.usage import UsageSum
from gstl_cli.corpus.vocabulary import select_words
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.executor import Executor, Work
from gstl_cli.runtime.progress import track
from gstl_cli.runtime.spool import Spool, open_spool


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
    batcher = Batcher(settings.pretokenized)
    with open_spool() as batches, open_spool() as chunks:
        census = take_census(
            _copied_to(batches, batcher.pack(documents)), settings, executor, chunks
        )
        tokens = census.running_words
        selection = select_words(census.words, census.counts, settings, tokens, source)
        kept = len(selection.words)
        layout = Layout(census.counts[selection.order[:kept]], settings.window)
        lexicon = census.lexicon.renumbered(selection.ranks)
        del census

        pairs, seam = PairSum(layout, executor), Seam(layout)
        usage, sample = UsageSum(kept), quotes.SampleSum(kept)
        by_rank = np.zeros((len(selection.order) + 1, len(Fold)), np.int64)
        tasks = _tasks(batches, chunks, lexicon, sample.ceilings, settings.pretokenized)
        found = executor.map(
            partial(find_company, layout, settings.pretokenized), tasks, Work.ARRAYS
        )
        for company in track(found, "Pairing", len(chunks), "batches"):
            pairs.add(seam.deal(company) + company.pairs)
            usage.add_habits(company.habits)
            usage.add_spread(company.spread)
            np.add.at(by_rank.reshape(-1), company.rare_uses, 1)
            sample.add(company.sample)
        return Cooccurrence(
            source,
            selection.settings,
            tokens,
            batcher.documents,
            selection.words,
            usage.usage.before.sum(axis=2).T.copy(),
            selection.rare_words,
            by_rank[kept:-1].T.copy(),
            usage.usage,
            pairs.total(),
            quotes.with_text(sample.total(), (text for text, *_ in batches), list(batcher.sources)),
        )


def _copied_to(spool: Spool, batches: Iterable[Batch]) -> Iterator[Batch]:
    for batch in batches:
        spool.append(batch)
        yield batch


def _tasks(
    batches: Spool, chunks: Spool, lexicon: Lexicon, ceilings: Ints, pretokenized: bool
) -> Iterator[Task]:
    offset = 0
    for batch, (numbers,) in zip(map(Batch._make, batches), chunks, strict=True):
        yield Task(batch, offset, lexicon.tokens(numbers, pretokenized), ceilings.copy())
        offset += len(batch.text)
