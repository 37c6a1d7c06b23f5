"""Lining a corpus up with a proxy, and refusing a pair that cannot be compared."""

from dataclasses import dataclass
from functools import cache
from pathlib import PurePath

import numpy as np

from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold
from gstl_cli.model.problem import Observations, Problem
from gstl_cli.proxy.neighbours import EVERYDAY
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Bools, Ints
from gstl_cli.runtime.errors import InputError

FEWEST_TOKENS = 50
FEWEST_WORDS = 5
# Against a large English proxy, dense medical abstracts have an everyday share of 0.57 or more, and
# French, the nearest other language, up to 0.4. A small proxy, or a language with many
# inflections, covers less of its own text.
LEAST_ENGLISH_SHARE = 0.45
LEAST_SHARE = 0.3


@dataclass(frozen=True)
class Alignment:
    """The d words that a corpus shares with a proxy, commonest first."""

    corpus_rows: Ints
    proxy_rows: Ints
    every_proxy_row: Ints
    """The row of each of the corpus's words and then of its rare words, or -1."""
    coverage: float
    """The share of counted uses whose word the proxy has."""
    problem: Problem


def align(corpus: Cooccurrence, proxy: Proxy, seed: int = 0) -> Alignment:
    """Find the shared words. Raises `InputError` if there is too little to compare."""
    rows = proxy.rows([*corpus.words, *corpus.rare_words])
    counts = np.concatenate([corpus.counts, corpus.rare_fold_counts.sum(axis=0)])
    corpus_rows = np.flatnonzero(rows[: len(corpus.words)] >= 0)
    _refuse_mismatch(corpus, proxy, rows, counts)
    if len(corpus_rows) < FEWEST_WORDS:
        raise InputError(
            f"{corpus.source}: too short to rank: only {len(corpus_rows)} of the proxy's words "
            f"reach the minimum count of {corpus.settings.min_count}, and {FEWEST_WORDS} must. "
            "Give more text, or lower --min-count."
        )

    @cache
    def observe(folds: tuple[Fold, ...]) -> Observations:
        uses = corpus.fold_counts[list(folds)].sum(axis=0)[corpus_rows]
        table = corpus.table(folds)
        if len(corpus_rows) < len(corpus.words):
            table = table[corpus_rows][:, corpus_rows]
        return Observations(table, uses.astype(np.float64))

    proxy_rows = rows[corpus_rows]
    vectors = proxy.vectors[proxy_rows].astype(np.float64)
    if (vectors == vectors[0]).all():
        raise InputError(
            f"{proxy.name}: gives every word of {corpus.source} the same vector. "
            "Choose another --proxy."
        )
    problem = Problem(
        proxy=vectors,
        frequencies=proxy.frequencies[proxy_rows].astype(np.float64),
        tokens=corpus.tokens,
        observe=lambda folds: observe(tuple(folds)),
        seed=seed,
    )
    return Alignment(corpus_rows, proxy_rows, rows, _share(counts, rows >= 0), problem)


def everyday_share(proxy: Proxy, rows: Ints, counts: Ints) -> float:
    """How much of a text is made of the proxy's commonest words: low for another language.

    Plain coverage cannot tell, since a large English proxy has *der*, *une* and *porque* too.
    Those few words fill half of a foreign text, so no word counts for over 1 in 500 uses.
    """
    rarer = max(0, len(proxy.frequencies) - EVERYDAY)
    floor = np.partition(proxy.frequencies, rarer)[rarer]
    everyday = (rows >= 0) & (proxy.frequencies[rows] >= floor)
    return _share(np.minimum(counts, max(1, counts.sum() // 500)), everyday)


def _refuse_mismatch(corpus: Cooccurrence, proxy: Proxy, rows: Ints, counts: Ints) -> None:
    name = PurePath(proxy.name).name
    remedy = "Choose a --proxy in the text's language, and set --lang."
    if corpus.tokens < FEWEST_TOKENS or not len(rows):
        raise InputError(
            f"{corpus.source}: too short to rank: {corpus.tokens} words, {counts.sum()} of them "
            f"content words. Give at least {FEWEST_TOKENS} words of prose, and better a page."
        )
    if (rows < 0).all():
        raise InputError(f"{corpus.source}: has no words in common with {name}. {remedy}")
    english = corpus.settings.lang.startswith("en") and len(proxy.frequencies) > EVERYDAY
    everyday = everyday_share(proxy, rows, counts)
    if everyday < (LEAST_ENGLISH_SHARE if english else LEAST_SHARE):
        raise InputError(
            f"{corpus.source}: the everyday words of {name} cover only {everyday:.0%} of it "
            f"(coverage with its rare words: {_share(counts, rows >= 0):.0%}). {remedy}"
        )


def _share(counts: Ints, chosen: Bools) -> float:
    return float(counts[chosen].sum() / counts.sum())
