"""Counts made apart, added up to exactly what one run would give."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from itertools import chain

import numpy as np

from gstl_cli.corpus import quotes
from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold
from gstl_cli.corpus.numbering import numbered
from gstl_cli.corpus.pairs import RARE, add_up
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.corpus.usage import UsageSum
from gstl_cli.corpus.vocabulary import MAX_RARE_WORDS, select_words
from gstl_cli.runtime.arrays import Ints
from gstl_cli.runtime.errors import InputError


def merge_counts(
    parts: Mapping[str, Cooccurrence],
    min_count: int | None = None,
    max_vocab: int | None = None,
    *,
    source: str,
) -> Cooccurrence:
    """Merge `parts`, named by file and in the order of the text, or raise if it cannot be exact."""
    settings = replace(_common_settings(parts), min_count=min_count, max_vocab=max_vocab)
    listed = [[*part.words, *part.rare_words] for part in parts.values()]
    words, places = numbered(list(chain.from_iterable(listed)))
    seen = np.split(places, np.cumsum(list(map(len, listed)))[:-1])
    fold_counts = np.zeros((len(Fold), len(words)), np.int64)
    for part, places in zip(parts.values(), seen, strict=True):
        fold_counts[:, places] += np.hstack([part.fold_counts, part.rare_fold_counts])
    tokens = sum(part.tokens for part in parts.values())
    selection = select_words(words, fold_counts.sum(axis=0), settings, tokens, source)
    kept = len(selection.words)
    kept_ranks = np.where(selection.ranks < kept, selection.ranks, RARE)

    runs, renumberings, usage = [], [], UsageSum(kept)
    for (name, part), places in zip(parts.items(), seen, strict=True):
        numbers, of_rare = np.split(kept_ranks[places], [len(part.words)])
        _require_exact(name, part, numbers, of_rare)
        runs.append(part.pairs.renumbered(numbers))
        usage.add(part.usage, numbers)
        renumberings.append(numbers)
    return Cooccurrence(
        source,
        selection.settings,
        tokens,
        sum(part.documents for part in parts.values()),
        selection.words,
        fold_counts.take(selection.order[:kept], axis=1),
        selection.rare_words,
        fold_counts.take(selection.order[kept:], axis=1),
        usage.usage,
        add_up(runs, kept),
        _merge_quotes([part.sample for part in parts.values()], renumberings),
    )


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
