"""Counts made apart, added up to exactly what one run would give."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace

import numpy as np

from gstl_cli.corpus import quotes
from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.corpus.pairs import RARE, PairSum
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.corpus.usage import UsageSum
from gstl_cli.corpus.vocabulary import MAX_RARE_WORDS, Vocabulary
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.executor import Executor


def merge_counts(
    parts: Mapping[str, Cooccurrence],
    min_count: int | None = None,
    max_vocab: int | None = None,
    *,
    source: str,
) -> Cooccurrence:
    """Merge `parts`, named by file and in the order of the text, or raise if it cannot be exact."""
    settings = replace(_common_settings(parts), min_count=min_count, max_vocab=max_vocab)
    vocabulary = Vocabulary()
    seen = [
        vocabulary.add(
            [*part.words, *part.rare_words], np.hstack([part.fold_counts, part.rare_fold_counts])
        )
        for part in parts.values()
    ]
    tokens = sum(part.tokens for part in parts.values())
    selection = vocabulary.select(settings, tokens, source)

    pairs, usage = PairSum(len(selection.words), Executor()), UsageSum(len(selection.words))
    renumberings = []
    for (name, part), places in zip(parts.items(), seen, strict=True):
        numbers, of_rare = np.split(selection.numbers[places], [len(part.words)])
        _require_exact(name, part, numbers, of_rare)
        pairs.add(part.pairs.renumbered(numbers))
        usage.add(part.usage, numbers)
        renumberings.append(numbers)
    documents = sum(part.documents for part in parts.values())
    sample = _merge_quotes([part.sample for part in parts.values()], renumberings)
    return selection.complete(source, tokens, documents, usage.usage, pairs.total(), sample)


def _common_settings(parts: Mapping[str, Cooccurrence]) -> CountSettings:
    (first_name, first), *rest = parts.items()
    for name, part in rest:
        for setting in (field.name for field in fields(CountSettings)):
            differs = getattr(part.settings, setting) != getattr(first.settings, setting)
            if differs and setting not in ("min_count", "max_vocab"):
                raise InputError(
                    f"{name}: was counted with another --{setting.replace('_', '-')} than "
                    f"{first_name}. Count every part with the same options."
                )
    return first.settings


def _require_exact(name: str, part: Cooccurrence, of_kept: Ints, of_rare: Ints) -> None:
    if len(part.rare_words) >= MAX_RARE_WORDS or (of_rare != RARE).any():
        raise InputError(
            f"{name}: lacks the pairs of its rare words, which the merged counts need. "
            "Count it again with --min-count 1 and no --max-vocab."
        )
    if part.settings.pretokenized and (of_kept == RARE).any():
        raise InputError(
            f"{name}: with --pretokenized, dropping a word moves the window, so merged counts "
            "cannot be pruned. Merge with --min-count 1, or count all the text in one run."
        )


def _merge_quotes(parts: list[quotes.Quotes], renumberings: Iterable[Ints]) -> quotes.Quotes:
    sources: dict[str, int] = {}
    samples, offset = [], np.int64(0)
    for part, numbers in zip(parts, renumberings, strict=True):
        quoted, mentions = part.sample
        places = np.array([sources.setdefault(name, len(sources)) for name in part.sources])
        quoted = quoted._replace(
            start=quoted.start + offset, stop=quoted.stop + offset, source=places[quoted.source]
        )
        word = numbers[mentions.word]
        kept = (column[word != RARE] for column in mentions._replace(word=word))
        samples.append(quotes.Sample(quoted, quotes.Mentions(*kept)))
        offset += len(part.text)
    return quotes.with_text(quotes.combine(samples), (part.text for part in parts), list(sources))
