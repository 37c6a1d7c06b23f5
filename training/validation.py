"""Cross-validation by field: every figure comes from a model that never saw that field."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from gstl_cli.runtime.arrays import Bools, Floats
from training.examples import Example

FOLDS = 5
_FEWEST_SHIFTED = 3
_TESTED = ("articles", "collections", "swaps", "null", "long null", "terms")


@dataclass(frozen=True)
class Outcome:
    """The scores and flags of one example."""

    example: Example
    scores: Floats
    flagged: Bools


Judge = Callable[[Example], Outcome]


def cross_validate(
    examples: Sequence[Example], learn: Callable[[Sequence[Example]], Judge]
) -> Iterator[Outcome]:
    """Fields are dealt to folds in alphabetical order."""
    fields = sorted({example.text.field for example in examples})
    for fold in range(min(FOLDS, len(fields))):
        held_out = fields[fold::FOLDS]
        judge = learn([example for example in examples if example.text.field not in held_out])
        for example in examples:
            if example.text.field in held_out and example.text.kind in _TESTED:
                yield judge(example)


def figures(outcomes: Iterable[Outcome]) -> dict[str, dict[str, float]]:
    """By proxy, the figures of the quality suites."""
    suites = defaultdict(list)
    for outcome in outcomes:
        text = outcome.example.text
        if text.kind.endswith(("null", "terms")) or _shifted(outcome) >= _FEWEST_SHIFTED:
            suites[outcome.example.proxy, text.kind].append(outcome)
    results: dict[str, dict[str, float]] = defaultdict(dict)
    for (proxy, kind), suite in sorted(suites.items()):
        results[proxy] |= {f"{kind} {name}": value for name, value in _measures(kind, suite)}
    return results


def _measures(kind: str, suite: Sequence[Outcome]) -> Iterator[tuple[str, float]]:
    if kind == "terms":
        yield "f1", _mean_f1(suite)
    elif kind.endswith("null"):
        yield "flagged", fmean(outcome.flagged.sum() for outcome in suite)
    else:
        yield "ap", fmean(map(_average_precision, suite))
    if kind in ("articles", "collections"):
        right, wrong = (
            sum((outcome.flagged & outcome.example.labelled(*labels)).sum() for outcome in suite)
            for labels in (("shifted", "borderline"), ("same", "name"))
        )
        yield "flag precision", right / max(right + wrong, 1)
        yield "flagged", (right + wrong) / len(suite)


def _shifted(outcome: Outcome) -> int:
    return Counter(outcome.example.text.labels.values())["shifted"]


def _average_precision(outcome: Outcome) -> float:
    """A shifted word that the proxy lacks counts as never found."""
    example = outcome.example
    judged = example.labelled("shifted", "same", "name", "unswapped")
    hits = example.labelled("shifted")[judged][np.argsort(-outcome.scores[judged], kind="stable")]
    return float((np.cumsum(hits)[hits] / (np.flatnonzero(hits) + 1)).sum() / _shifted(outcome))


def _mean_f1(suite: Sequence[Outcome]) -> float:
    """F1 of the top tenth of each article's words: by article length in a field, then by field."""
    fields = defaultdict(list)
    for outcome in suite:
        text = outcome.example.text
        order = np.argsort(-outcome.scores)
        top = order[outcome.example.labelled("term", "same")[order]][: round(len(text.labels) / 10)]
        found = outcome.example.labelled("term")[top].sum()
        f1 = 2 * found / (len(top) + Counter(text.labels.values())["term"])
        fields[text.field].append((f1, text.corpus.tokens))
    return fmean(fmean(*zip(*scores, strict=True)) for scores in fields.values())
