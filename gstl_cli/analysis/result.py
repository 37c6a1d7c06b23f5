"""What gstl has found out about one corpus."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from gstl_cli.analysis.settings import LOSSES, FitSettings
from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.model.problem import Fit
from gstl_cli.runtime.arrays import Bools, Floats, Ints
from gstl_cli.runtime.errors import InputError


@dataclass(frozen=True)
class Ranking:
    """One method's verdict on the d words that the corpus shares with the proxy."""

    order: Ints
    """Word numbers, best first."""
    scores: Floats
    """(d,)"""
    flagged: Bools
    """(d,) words that the method vouches for. Only `counts` can."""

    @cached_property
    def ranks(self) -> Ints:
        """(d,) each word's place in the order, from 1."""
        return self.order.argsort() + 1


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

    @cached_property
    def counts(self) -> Ints:
        """(d,) uses of each word."""
        return self.corpus.counts[self.corpus_rows]

    @property
    def method(self) -> str:
        """The method that ranks by default: the loss, if one was fitted."""
        return next(iter(self.rankings))

    def ranking(self, method: str | None = None) -> Ranking:
        """That method's ranking. One that was not computed gets the command that would."""
        if method is None or method in self.rankings:
            return self.rankings[method or self.method]
        baselines = ",".join([*self.settings.baselines, method])
        option = f"--loss {method}" if method in LOSSES else f"--baselines {baselines}"
        if method not in LOSSES and self.method in LOSSES[1:]:
            option += f" --loss {self.method}"
        raise InputError(
            f"{self.corpus.source}: this fit has {', '.join(self.rankings)}, but not {method}. "
            f"Run: gstl fit --proxy {shlex.quote(self.proxy_name)} {option}"
        )
