"""From counts and a proxy to an `Analysis`. Every command that fits comes through here."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gstl_cli.analysis.alignment import align
from gstl_cli.analysis.flags import too_short_to_tell
from gstl_cli.analysis.result import Analysis, Ranking
from gstl_cli.analysis.scoring.terms import terms
from gstl_cli.analysis.scoring.verdict import judge
from gstl_cli.analysis.senses import Senses
from gstl_cli.analysis.settings import FitSettings
from gstl_cli.baselines import registry
from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.model.fitting import fit_whole
from gstl_cli.model.problem import Fit
from gstl_cli.model.protocols import Estimator
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Bools, Floats
from gstl_cli.runtime.executor import open_executor

log = logging.getLogger(__name__)


def estimator(loss: str, senses: Senses) -> Estimator[Any]:
    """The loss of that name. Each is imported when it is asked for, since scipy takes a while."""
    if loss == "counts":
        return senses.estimator()
    if loss == "glove":
        from gstl_cli.model.losses.glove import GloveEstimator

        return GloveEstimator(senses.problem)
    from gstl_cli.model.losses.linear import LinearEstimator

    return LinearEstimator(senses.problem)


def analyse(
    corpus: Cooccurrence, proxy: Proxy, settings: FitSettings, *, evidence: bool = True
) -> Analysis:
    """Fit the loss, run the baselines and rank the words.

    Without `evidence` the topic is fitted only if a method needs it, and `expected` ignores it.
    """
    aligned = align(corpus, proxy, settings.seed)
    problem = aligned.problem
    senses = Senses(corpus, proxy, aligned)
    words, fit, rankings = senses.words, None, {}
    # This holds BLAS to one thread, so that a fit is the same alone and in a scan's worker.
    with open_executor(jobs=1):
        if settings.loss:
            chosen = estimator(settings.loss, senses)
            loss, fit = fit_whole(chosen, settings.strength)
            is_counts = settings.loss == "counts"
            scores, flagged = judge(senses, loss, fit) if is_counts else (fit.scores, None)
            fit = replace(fit, shift=chosen.to_proxy(loss, fit.shift))
            rankings[settings.loss] = rank(words, scores, flagged)
            for caution in cautions(corpus, fit):
                log.warning("%s: %s", corpus.source, caution)
        for method in settings.baselines:
            scores = terms(senses) if method == "terms" else registry.score(method, problem)
            rankings[method] = rank(words, scores)
        return Analysis(
            corpus=corpus,
            settings=settings,
            proxy_name=proxy.name,
            proxy_fingerprint=proxy.fingerprint,
            coverage=aligned.coverage,
            words=words,
            corpus_rows=aligned.corpus_rows,
            proxy_rows=aligned.proxy_rows,
            families=senses.families,
            expected=senses.expectation.words if evidence else problem.frequencies * corpus.tokens,
            fit=fit,
            rankings=rankings,
        )


def rank(words: Sequence[str], scores: Floats, flagged: Bools | None = None) -> Ranking:
    """Best score first. Scores that print alike are a tie, and ties go by alphabet."""
    printed = [float(f"{score:.6g}") for score in scores.tolist()]
    order = sorted(range(len(words)), key=lambda word: (-printed[word], words[word]))
    flags = np.zeros(len(words), dtype=bool) if flagged is None else flagged
    return Ranking(np.array(order), np.array(printed), flags)


def cautions(corpus: Cooccurrence, fit: Fit) -> Iterator[str]:
    """What the user should know before trusting a fit."""
    if not fit.converged:
        yield (
            f"the fit did not converge (optimality violation {fit.violation:.2g} of λ_max), "
            "so close ranks may be out of order. Try a larger --lambda."
        )
    if too_short_to_tell(corpus):
        yield f"{corpus.tokens} words is too short to tell which have shifted. Give more text."
    elif fit.path and min(point.held_out_error for point in fit.path) >= fit.path[0].held_out_error:
        yield (
            "transfer does not help: no shift predicts held-out text better than the proxy alone. "
            "The text may be close to general usage."
        )
