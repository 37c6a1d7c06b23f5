"""The default method: what a corpus says about each word's sense."""

from functools import cached_property
from typing import Any

import numpy as np

from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.corpus.forms import stem
from gstl_cli.model.problem import Fit, Problem
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Bools, Floats, Ints


class Senses:
    """A corpus read against a proxy. Each part is computed when it is first asked for."""

    def __init__(
        self, corpus: Cooccurrence, proxy: Proxy, corpus_rows: Ints, problem: Problem
    ) -> None:
        self.corpus, self.proxy, self.corpus_rows, self.problem = (
            corpus,
            proxy,
            corpus_rows,
            problem,
        )

    @cached_property
    def families(self) -> Ints:
        """(d,) the number of each word's commonest form."""
        first: dict[str, int] = {}
        stems = (stem(self.corpus.words[row]) for row in self.corpus_rows)
        return np.array([first.setdefault(key, number) for number, key in enumerate(stems)])

    @cached_property
    def expected(self) -> Floats:
        """(d,) the count that the proxy and the topic predict."""
        return self.problem.frequencies * self.corpus.tokens

    def estimator(self) -> Any:
        """The `counts` loss, for `fit_shift`."""
        raise NotImplementedError

    def judge(self, fit: Fit) -> tuple[Floats, Bools]:
        """The final score and the flag of each word, from a fit of the `counts` loss."""
        return fit.scores, fit.scores > 7

    def terms(self) -> Floats:
        """How much each word belongs to the field's vocabulary, shifted or not."""
        return np.log(self.corpus.counts[self.corpus_rows] / self.expected)
