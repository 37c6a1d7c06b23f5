"""What the table for people says about one corpus. Small, so that a worker can send it back."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import PurePath

import numpy as np

from gstl_cli.analysis.flags import THRESHOLD, too_short_to_tell
from gstl_cli.analysis.hints import Hint, hints
from gstl_cli.analysis.result import Analysis
from gstl_cli.analysis.rows import new_terms
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Ints

FLAG = "*"
NEW_TERMS = 8
MOST_HINTS = 200


@dataclass(frozen=True)
class Line:
    """A word's forms, with the score, flag and hint of the best one and the count of them all."""

    forms: tuple[str, ...]
    score: float
    count: int
    flagged: bool
    hint: Hint | None


@dataclass(frozen=True)
class Listing:
    """The top of one ranking, and what is said around it."""

    source: str
    facts: tuple[str, ...]
    lines: tuple[Line, ...]
    baselines: Mapping[str, list[str]]
    """Each other method's own top words."""
    notes: tuple[str, ...]


def listing(
    analysis: Analysis, proxy: Proxy | None, method: str | None = None, top: int | None = None
) -> Listing:
    """The `top` words by `method`. Hints need the proxy, and are left out without it."""
    ranking, method = analysis.ranking(method), method or analysis.method
    every_family = _families(analysis, ranking.order)
    families = every_family[:top]
    leaders = [analysis.words[forms[0]] for forms in families[:MOST_HINTS]]
    lines = tuple(
        Line(
            forms=tuple(analysis.words[form] for form in forms),
            score=float(ranking.scores[forms[0]]),
            count=int(analysis.counts[forms].sum()),
            flagged=bool(ranking.flagged[forms].any()),
            hint=hint,
        )
        for forms, hint in zip_longest(families, hints(analysis, proxy, leaders) if proxy else [])
    )
    baselines = {
        name: [analysis.words[forms[0]] for forms in _families(analysis, other.order)[:top]]
        for name, other in analysis.rankings.items()
        if name != method
    }
    flags = [bool(ranking.flagged[forms].any()) for forms in every_family]
    facts = tuple(_facts(analysis, method, sum(flags)))
    notes = tuple(_notes(analysis, method, lines, sum(flags[len(lines) :])))
    return Listing(analysis.corpus.source, facts, lines, baselines, notes)


def fit_facts(analysis: Analysis) -> str:
    """The loss, λ and how many words moved, in one line."""
    fit = analysis.fit
    assert fit is not None
    return (
        f"{analysis.settings.loss} loss, λ = {fit.strength:.3g}{' (auto)' if fit.path else ''}; "
        f"{np.count_nonzero(fit.shift.any(axis=1)):,} of {len(analysis.words):,} words moved"
        + ("" if fit.converged else "; did not converge")
    )


def shared_folder(sources: Sequence[str]) -> str:
    """The start that all the names share, up to and including its last separator."""
    shared = os.path.commonprefix(sources)  # noqa: RUF071 (cut back to a separator below)
    return shared[: max(shared.rfind("/"), shared.rfind(os.sep)) + 1]


def _families(analysis: Analysis, order: Ints) -> list[list[int]]:
    families: dict[int, list[int]] = {}
    for word, family in zip(order.tolist(), analysis.families[order].tolist(), strict=True):
        families.setdefault(family, []).append(word)
    return list(families.values())


def _facts(analysis: Analysis, method: str, flagged: int) -> Iterator[str]:
    corpus = analysis.corpus
    documents = f" in {corpus.documents:,} documents" if corpus.documents > 1 else ""
    proxy = PurePath(analysis.proxy_name).name
    yield f"{corpus.tokens:,} words{documents}; {analysis.coverage:.1%} coverage by {proxy}"
    if analysis.fit:
        yield fit_facts(analysis)
    if method != "counts":
        yield f"Ranked by {method}, which flags nothing."
    elif too_short_to_tell(corpus):
        yield "The text is too short to tell: take these words as guesses."
    elif flagged:
        yield f"{flagged:,} flagged ({FLAG}): probably used here in a sense of the field's own."
    else:
        yield "Nothing is flagged: no word clearly means something else. These come nearest."


def _notes(
    analysis: Analysis, method: str, lines: Sequence[Line], flagged_below: int
) -> Iterator[str]:
    scarce = [line.forms[0] for line in lines if line.score >= THRESHOLD and not line.flagged]
    if scarce and method == "counts" and not too_short_to_tell(analysis.corpus):
        yield f"Scored high, but used too seldom to flag: {', '.join(scarce)}"
    if flagged_below:
        yield f"{flagged_below:,} more flagged below these: raise --top to see them."
    if terms := new_terms(analysis):
        shown = ", ".join(f"{term['word']} ({term['count']:,})" for term in terms[:NEW_TERMS])
        rest = len(terms) - NEW_TERMS
        more = f" and {rest:,} more (--new-terms)" if rest > 0 else ""
        yield f"New terms, which the proxy lacks: {shown}{more}"
