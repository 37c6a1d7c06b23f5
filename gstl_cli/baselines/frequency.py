"""The commonest words first."""

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.problem import Problem
from gstl_cli.runtime.arrays import Floats


def score(problem: Problem) -> Floats:
    """Each word's count."""
    return problem.observe(tuple(Fold)).counts
