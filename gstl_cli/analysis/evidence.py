"""All that the text and the proxy say about a word, so that a reader can judge its rank."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from gstl_cli.analysis.collocates import Collocate, collocates
from gstl_cli.analysis.lookup import Unranked, why_unranked
from gstl_cli.analysis.nearby import Neighbour, neighbours_here, usual_neighbours
from gstl_cli.analysis.result import Analysis
from gstl_cli.analysis.typical import typical_quotes
from gstl_cli.corpus.cooccurrence import Quote
from gstl_cli.proxy.proxy import Proxy

SENTENCES = 3
_LISTED = 8
# Sentences are judged by more collocates than are listed.
_COMPANY = 24


@dataclass(frozen=True)
class Evidence:
    """The case for or against one word. What could not be found out is None or empty."""

    word: str
    source: str
    count: int | None
    """None for a word that was not counted, such as a function word."""
    expected: float | None = None
    """The count that the proxy and the topic predict."""
    flagged: bool = False
    score: float | None = None
    shift: float | None = None
    """‖Δ‖"""
    ranks: Mapping[str, int] = field(default_factory=dict)
    """By method, the default first."""
    usual_neighbours: Sequence[Neighbour] = ()
    neighbours_here: Sequence[Neighbour] = ()
    """Empty if the word did not move."""
    collocates: Sequence[Collocate] = ()
    sentences: Sequence[Quote] = ()
    unranked: Unranked | None = None


def gather(
    analysis: Analysis, proxy: Proxy, words: Sequence[str], sentences: int = SENTENCES
) -> list[Evidence]:
    """The evidence on each of `words`, ranked or not. They are spelt as the corpus counts them."""
    corpus = analysis.corpus
    corpus_numbers = {word: number for number, word in enumerate(corpus.words)}
    numbers = {word: number for number, word in enumerate(analysis.words)}
    counted = [word for word in words if word in corpus_numbers]
    ranked = [word for word in words if word in numbers]
    known = [word for word, row in zip(words, proxy.rows(words), strict=True) if row >= 0]

    companies = collocates(corpus, [corpus_numbers[word] for word in counted], _COMPANY)
    company = dict(zip(counted, companies, strict=True))
    usual = dict(zip(known, usual_neighbours(proxy, known, _LISTED), strict=True))
    adapted = neighbours_here(analysis, proxy, [numbers[word] for word in ranked], _LISTED)
    here = dict(zip(ranked, adapted, strict=True))

    found = []
    for word in words:
        if word in numbers:
            evidence = replace(_standing(analysis, numbers[word]), neighbours_here=here[word])
        else:
            count, unranked = why_unranked(analysis, word)
            evidence = Evidence(word, corpus.source, count, unranked=unranked)
        if word in company:
            quotes = typical_quotes(corpus.quotes(corpus_numbers[word]), company[word], sentences)
            evidence = replace(evidence, collocates=company[word][:_LISTED], sentences=quotes)
        if word in usual and evidence.count is not None:
            evidence = replace(evidence, usual_neighbours=usual[word])
        found.append(evidence)
    return found


def _standing(analysis: Analysis, number: int) -> Evidence:
    ranking = analysis.ranking()
    return Evidence(
        word=analysis.words[number],
        source=analysis.corpus.source,
        count=int(analysis.counts[number]),
        expected=float(analysis.expected[number]),
        flagged=bool(ranking.flagged[number]),
        score=float(ranking.scores[number]),
        shift=float(np.linalg.norm(analysis.fit.shift[number])) if analysis.fit else None,
        ranks={method: int(other.ranks[number]) for method, other in analysis.rankings.items()},
    )
