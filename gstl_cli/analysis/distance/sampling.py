"""A corpus, or general usage, as a bounded sample of sentence vectors."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from gstl_cli.analysis.alignment import LEAST_SHARE, everyday_share
from gstl_cli.analysis.distance.measures import Cloud
from gstl_cli.corpus.batches import Batcher
from gstl_cli.corpus.document import Document
from gstl_cli.corpus.settings import CountSettings
from gstl_cli.corpus.tokens import tokenize
from gstl_cli.proxy.background import background_of
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Floats
from gstl_cli.runtime.errors import InputError

SAMPLE = 2000
FEWEST_SENTENCES = 20
FEWEST_WORDS = 3
GENERAL_WORDS = 10
"""The content words of a made-up general sentence."""


def sample_sentences(
    documents: Iterable[Document], settings: CountSettings, seed: int = 0
) -> list[list[str]]:
    """The counted words of up to `SAMPLE` distinct sentences, in random order.

    They are those with the lowest hashes, so the order of the text makes no difference.
    """
    salt = np.random.default_rng(seed).integers(2**64, dtype=np.uint64) | np.uint64(1)
    kept: dict[int, list[str]] = {}
    for batch in Batcher(settings.pretokenized).pack(documents):
        words, found = tokenize(batch, settings)
        sizes, ends = found.passages.size, np.cumsum(found.passages.size)
        long = np.flatnonzero(sizes >= FEWEST_WORDS)
        keys, firsts = np.unique(found.passages.hash[long] * salt, return_index=True)
        for key, passage in zip(keys[:SAMPLE].tolist(), long[firsts[:SAMPLE]], strict=True):
            numbers = found.uses.word[ends[passage] - sizes[passage] : ends[passage]]
            kept[key] = [words[number] for number in numbers.tolist()]
        kept = dict(sorted(kept.items())[:SAMPLE])
    return list(kept.values())


def embed(sentences: Sequence[Sequence[str]], proxy: Proxy, source: str) -> Cloud:
    """Each sentence as the direction of the sum of its words' whitened vectors."""
    _require_enough(len(sentences), source)
    numbers: dict[str, int] = {}
    uses = np.array([numbers.setdefault(word, len(numbers)) for word in chain(*sentences)])
    rows = proxy.rows(list(numbers))
    if (share := everyday_share(proxy, rows, np.bincount(uses))) < LEAST_SHARE:
        raise InputError(
            f"{source}: only {share:.0%} of it is the proxy's everyday words. "
            "Choose a --proxy in the text's language, and set --lang."
        )
    known = rows >= 0
    vectors = background_of(proxy).whiten(proxy.vectors[rows]) * known[:, None]
    starts = np.cumsum([0, *map(len, sentences[:-1])])
    usable = np.add.reduceat(known[uses], starts, dtype=int) >= FEWEST_WORDS
    _require_enough(int(usable.sum()), source)
    return _cloud(np.add.reduceat(vectors[uses], starts)[usable])


def general_usage(proxy: Proxy, seed: int = 0) -> Cloud:
    """Sentences with no topic: content words drawn by their frequency in general text."""
    background = background_of(proxy)
    shares = background.frequencies / background.frequencies.sum()
    words = np.random.default_rng(seed).choice(len(shares), (SAMPLE, GENERAL_WORDS), p=shares)
    return _cloud(background.points[words].sum(axis=1))


def _cloud(sums: Floats) -> Cloud:
    sizes = np.sqrt((sums**2).mean(axis=1, keepdims=True))
    return Cloud((sums / sizes.clip(min=1e-12)).astype(np.float32))


def _require_enough(sentences: int, source: str) -> None:
    if sentences < FEWEST_SENTENCES:
        raise InputError(
            f"{source}: too short to compare: {sentences} distinct sentences with {FEWEST_WORDS} "
            f"or more known content words. Give at least {FEWEST_SENTENCES}."
        )
