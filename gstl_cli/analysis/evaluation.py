"""How good a fit is: on text that it has not seen, and against a list of known words."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from gstl_cli.analysis.alignment import align
from gstl_cli.analysis.pipeline import analyse, estimator
from gstl_cli.analysis.reopening import reopen_proxy
from gstl_cli.analysis.result import Analysis, Ranking
from gstl_cli.analysis.senses import Senses
from gstl_cli.analysis.settings import LOSSES, FitSettings
from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold
from gstl_cli.model.fitting import held_out_errors
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Bools
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.executor import open_executor
from gstl_cli.runtime.progress import track


@dataclass(frozen=True)
class HeldOut:
    """One loss's errors on the test sentences. Lower is better; losses have their own units."""

    loss: str
    proxy_only: float
    gold_only: float
    transfer: float
    strength: float
    """The λ of `transfer`, chosen on other sentences."""


@dataclass(frozen=True)
class Agreement:
    """How well one method's ranking finds the listed words among those that were ranked."""

    method: str
    listed: int
    """Listed words that were ranked."""
    top: int
    """The cut-off for precision, recall and F1."""
    precision: float
    recall: float
    f1: float
    average_precision: float


def held_out(
    corpus: Cooccurrence, proxy: Proxy, losses: Sequence[str] = LOSSES, seed: int = 0
) -> list[HeldOut]:
    """Fit to 70% of the sentences, choose λ on 15%, and measure on the other 15%."""
    if unknown := set(losses) - set(LOSSES):
        raise ValueError(f"{min(unknown)!r} is not a loss. Choose from {', '.join(LOSSES)}.")
    aligned = align(corpus, proxy, seed)
    if not all(aligned.problem.observe([fold]).table.nnz for fold in Fold):
        raise InputError(
            f"{corpus.source}: has too few distinct sentences to hold any out. Give more text."
        )
    senses = Senses(corpus, proxy, aligned)
    with open_executor(jobs=1):
        errors = {
            loss: held_out_errors(estimator(loss, senses))
            for loss in track(losses, "Evaluating", len(losses), "losses")
        }
    return [HeldOut(loss, e.proxy, e.gold, e.transfer, e.strength) for loss, e in errors.items()]


def with_methods(
    analysis: Analysis, methods: Sequence[str], proxy_name: str | None = None
) -> dict[str, Ranking]:
    """The rankings by `methods` (the analysis's own if none), computing any that it lacks."""
    rankings = dict(analysis.rankings)
    for method in methods:
        if method not in rankings:
            settings = FitSettings.for_method(method, (), seed=analysis.settings.seed)
            proxy = reopen_proxy(analysis, proxy_name)
            rankings |= analyse(analysis.corpus, proxy, settings, evidence=False).rankings
    return {method: rankings[method] for method in methods or rankings}


def agreement(method: str, ranking: Ranking, listed: Bools, top: int | None = None) -> Agreement:
    """Score a ranking against the (d,) `listed` words. The default `top` is a tenth of d."""
    hits = listed[ranking.order]
    top = min(top or max(1, round(len(hits) / 10)), len(hits))
    found, wanted = int(hits[:top].sum()), int(hits.sum())
    precisions = np.arange(1, wanted + 1) / (np.flatnonzero(hits) + 1)
    f1 = 2 * found / (top + wanted)
    return Agreement(method, wanted, top, found / top, found / wanted, f1, float(precisions.mean()))


def listed_words(analysis: Analysis, words: Collection[str], source: str) -> Bools:
    """(d,) which ranked words are among `words`, in whatever case."""
    wanted = {word.casefold() for word in words}
    listed = np.array([word.casefold() in wanted for word in analysis.words])
    if not listed.any():
        raise InputError(
            f"{source}: lists none of the words that were ranked for "
            f"{analysis.corpus.source}. List words of that text, one on each line."
        )
    return listed
