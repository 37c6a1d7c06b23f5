"""The words most over-used against general text."""

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.problem import Problem
from gstl_cli.runtime.arrays import Floats


def score(problem: Problem) -> Floats:
    """The binomial log-likelihood ratio G², negative for a word that is under-used."""
    counts = problem.observe(tuple(Fold)).counts.astype(np.float64)
    expected = problem.tokens * problem.frequencies.astype(np.float64)
    ratio = _information(counts, expected)
    ratio += _information(problem.tokens - counts, problem.tokens - expected)
    signed: Floats = 2 * ratio * np.sign(counts - expected)
    return signed


def _information(observed: Floats, expected: Floats) -> Floats:
    """observed · log(observed / expected), finite where either is 0."""
    floor = 1e-12
    information: Floats = observed * np.log(observed.clip(floor) / expected.clip(floor))
    return information
