"""What gstl has found out about one corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gstl_cli.analysis.settings import FitSettings
from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.model.problem import Fit
from gstl_cli.runtime.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Ranking:
    """One method's verdict on the d words that the corpus shares with the proxy."""

    order: Ints
    """Word numbers, best first."""
    scores: Floats
    """(d,)"""
    flagged: Bools
    """(d,) words that the method vouches for. Only `counts` can."""


@dataclass(frozen=True)
class Analysis:
    """A corpus, its fitted shift and its rankings. Arrays of length d follow `words`."""

    corpus: Cooccurrence
    settings: FitSettings
    proxy_name: str
    proxy_fingerprint: str
    coverage: float
    """The share of counted uses whose word the proxy has."""
    words: Sequence[str]
    corpus_rows: Ints
    """(d,) each word's number in `corpus`."""
    proxy_rows: Ints
    """(d,) each word's row in the proxy."""
    families: Ints
    """(d,) the number of each word's commonest form: the same for exercise and exercised."""
    expected: Floats
    """(d,) the count that the proxy and the topic predict."""
    fit: Fit | None
    rankings: Mapping[str, Ranking]
    """By method; the first is the default."""
