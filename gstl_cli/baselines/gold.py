"""Gold-only vectors: those of the domain text alone, to be set against the proxy's."""

from weakref import WeakKeyDictionary

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.penalty import row_lengths
from gstl_cli.model.pretraining import factorise
from gstl_cli.model.problem import Problem
from gstl_cli.runtime.arrays import Floats

_computed: WeakKeyDictionary[Problem, tuple[Floats, Floats]] = WeakKeyDictionary()


def both_views(problem: Problem) -> tuple[Floats, Floats]:
    """(d, r) gold-only and proxy vectors, computed once for each problem.

    Gold-only is stage one with the linear loss on log(1 + X). Rows get length 1, as is usual
    before two embeddings are aligned: their lengths mostly tell how frequent a word is.
    """
    if problem not in _computed:
        damped = problem.observe(tuple(Fold)).table.log1p().astype(np.float32)
        gold = factorise(damped, problem.proxy.shape[1], "linear", seed=problem.seed)
        _computed[problem] = _directions(gold), _directions(problem.proxy)
    return _computed[problem]


def _directions(vectors: Floats) -> Floats:
    lengths = row_lengths(vectors)
    # A row that is only rounding error has no direction, and stays near zero.
    return vectors / np.maximum(lengths, 1e-4 * lengths.max() or 1.0)[:, None]
