"""An analysis as rows: what the machine formats print and the Python API returns."""

from typing import TypeAlias

import numpy as np

from gstl_cli.analysis.result import Analysis
from gstl_cli.analysis.settings import FitSettings

Row: TypeAlias = dict[str, str | float | bool]

COLUMNS = ("source", "rank", "word", "score", "count", "shift", "flagged", "family")
NEW_TERM_COLUMNS = ("source", "rank", "word", "count")


def columns_of(settings: FitSettings) -> tuple[str, ...]:
    """The keys of `ranked_rows` for a fit with those settings."""
    return (*COLUMNS, *(f"{method}_rank" for method in settings.baselines))


def ranked_rows(analysis: Analysis, method: str | None = None, top: int | None = None) -> list[Row]:
    """One row for each word, best first. `shift` is 0 where no loss was fitted."""
    ranking = analysis.ranking(method)
    order = ranking.order[:top]
    shifts = np.linalg.norm(analysis.fit.shift[order], axis=1) if analysis.fit else 0.0 * order
    values = (
        [analysis.corpus.source] * len(order),
        range(1, len(order) + 1),
        [analysis.words[word] for word in order],
        ranking.scores[order].tolist(),
        analysis.counts[order].tolist(),
        shifts.tolist(),
        ranking.flagged[order].tolist(),
        [analysis.words[word] for word in analysis.families[order]],
        *(analysis.rankings[name].ranks[order].tolist() for name in analysis.settings.baselines),
    )
    columns = columns_of(analysis.settings)
    return [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]


def new_terms(analysis: Analysis, top: int | None = None) -> list[Row]:
    """The corpus's frequent words that the proxy lacks, commonest first."""
    corpus = analysis.corpus
    lacking = np.setdiff1d(np.flatnonzero(corpus.counts > 1), analysis.corpus_rows)[:top]
    return [
        {
            "source": corpus.source,
            "rank": rank,
            "word": corpus.words[word],
            "count": int(corpus.counts[word]),
        }
        for rank, word in enumerate(lacking, 1)
    ]
