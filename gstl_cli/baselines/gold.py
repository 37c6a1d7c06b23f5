"""Gold-only vectors: those of the domain text alone, which three baselines set against the proxy."""

from weakref import WeakKeyDictionary

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.problem import Problem
from gstl_cli.model.spectral import leading_factor, positive_pmi
from gstl_cli.runtime.arrays import Floats

_computed: WeakKeyDictionary[Problem, Floats] = WeakKeyDictionary()


def gold_vectors(problem: Problem) -> Floats:
    """(d, r) a factor of the positive PMI table, computed once for each problem."""
    if problem not in _computed:
        association = positive_pmi(problem.observe(tuple(Fold)).table)
        _computed[problem] = leading_factor(association, problem.proxy.shape[1], problem.seed)
    return _computed[problem]
