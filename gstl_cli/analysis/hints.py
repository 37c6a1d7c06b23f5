"""A few words that tell a word's usual sense from its sense here.

The sense here is shown by the word's company in the text, not by its adapted vector, so that a hint
holds under every method and for a word that did not move.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.analysis.collocates import company
from gstl_cli.analysis.nearby import usual_neighbours
from gstl_cli.analysis.result import Analysis
from gstl_cli.proxy.background import background_of
from gstl_cli.proxy.neighbours import unit_rows
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Floats

_LENGTH = 3
_NEIGHBOURS = 8
_COMMONEST = 5000
_MOST_OVERUSE = 4.5
_OFF_TOPIC = 0.3


@dataclass(frozen=True)
class Hint:
    """Up to three words for each sense, best first."""

    usually: tuple[str, ...]
    here: tuple[str, ...]


def hints(analysis: Analysis, proxy: Proxy, words: Sequence[str]) -> list[Hint]:
    """A hint for each of `words`, which are among `analysis.words`."""
    corpus = analysis.corpus
    numbers = {word: number for number, word in enumerate(corpus.words)}
    telling = _telling(analysis, proxy)
    usual = usual_neighbours(proxy, words, _NEIGHBOURS)
    companies = company(corpus, [numbers[word] for word in words])
    found = []
    for word, near, (others, together, strengths) in zip(words, usual, companies, strict=True):
        usually = _unrelated((other.word for other in near), [word])
        merits = (together * strengths) ** 0.25 * telling[others]
        best = others[np.argsort(-merits, kind="stable")]
        found.append(Hint(usually, _unrelated((corpus.words[n] for n in best), [word, *usually])))
    return found


def _telling(analysis: Analysis, proxy: Proxy) -> Floats:
    """How well each word of the corpus names its field: it is overused, and near the topic."""
    common = np.argsort(-analysis.counts, kind="stable")[:_COMMONEST]
    counts, rows = analysis.counts[common], analysis.proxy_rows[common]
    points = unit_rows(background_of(proxy).whiten(proxy.vectors[rows]))
    nearness = points @ unit_rows((counts @ points)[None])[0]
    general = proxy.frequencies[rows] * analysis.corpus.tokens
    overuse = np.log(counts / np.maximum(general, 1e-9)).clip(0.1, _MOST_OVERUSE)
    # Words that the proxy lacks are the field's own, but may mean little to a reader.
    telling = np.full(len(analysis.corpus.words), _MOST_OVERUSE * _OFF_TOPIC)
    telling[analysis.corpus_rows[common]] = overuse * (_OFF_TOPIC + nearness.clip(0))
    return telling


def _unrelated(candidates: Iterable[str], taken: list[str]) -> tuple[str, ...]:
    """The first few that share no root with `taken` or each other: "writing" says nothing new."""
    chosen: list[str] = []
    for word in candidates:
        if len(word) > 2 and not any(_share_root(word, other) for other in taken + chosen):
            chosen.append(word)
        if len(chosen) == _LENGTH:
            break
    return tuple(chosen)


def _share_root(first: str, second: str) -> bool:
    shorter, longer = sorted((first.lower(), second.lower()), key=len)
    return longer.startswith(shorter[: max(3, len(shorter) - 2)]) or longer.endswith(shorter)
