"""A labelled text read against one proxy: its signals, and what each word teaches."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gstl_cli.analysis.alignment import align
from gstl_cli.analysis.scoring.forest import Signals
from gstl_cli.analysis.scoring.signals import all_signals, ungrouped
from gstl_cli.analysis.scoring.terms import term_signals
from gstl_cli.analysis.senses import Senses
from gstl_cli.model.fitting import fit_whole
from gstl_cli.model.problem import Fit
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Bools, Floats
from training.texts import Text

RIGHT = ("shifted", "term")
# Borderline words teach nothing. Nor do the unswapped, since some of those are truly shifted.
WRONG = ("same", "name")
_FEWEST_USES = 4
"""As in the labelled articles. A label says little of a rarer word in a part of one."""
WEIGHTS = {"articles": 2.0, "parts": 0.35, "fields": 0.3, "swaps": 1.7, "more swaps": 1.7}


@dataclass(frozen=True)
class Example:
    """Arrays follow `senses.words`."""

    text: Text
    proxy: str
    senses: Senses
    groups: Mapping[str, Signals]
    fit: Fit | None

    @cached_property
    def signals(self) -> Signals:
        return ungrouped(self.groups)

    @cached_property
    def weights(self) -> Floats:
        counted = self.senses.counts >= (_FEWEST_USES if self.fit else 1)
        return WEIGHTS.get(self.text.kind, 1.0) * (counted & self.labelled(*RIGHT, *WRONG))

    def labelled(self, *labels: str) -> Bools:
        return np.isin(self._labels, labels)

    @cached_property
    def _labels(self) -> np.ndarray:
        return np.array([self.text.labels.get(word, "") for word in self.senses.words])


def read_examples(texts: Iterable[Text], proxies: Mapping[str, Proxy]) -> list[Example]:
    """Each text with each proxy, through the code that `gstl scan` runs."""
    return [_example(text, *named) for text in texts for named in proxies.items()]


def design_matrix(
    examples: Sequence[Example], signals: Sequence[str]
) -> tuple[Floats, Bools, Floats]:
    """The signals, the truth and the weight of every word that teaches something."""
    values = np.vstack([np.array([e.signals[name] for name in signals]).T for e in examples])
    right = np.concatenate([example.labelled(*RIGHT) for example in examples])
    weights = np.concatenate([example.weights for example in examples])
    kept = weights > 0
    return values[kept], right[kept], weights[kept]


def _example(text: Text, name: str, proxy: Proxy) -> Example:
    aligned = align(text.corpus, proxy)
    senses = Senses(text.corpus, proxy, aligned)
    if text.kind == "terms":
        return Example(text, name, senses, {"terms": term_signals(senses)}, None)
    loss, fit = fit_whole(senses.estimator())
    return Example(text, name, senses, all_signals(senses, loss, fit.shift), fit)
