"""Mittens (Dingwall and Potts 2018): GloVe with a squared penalty on the distance from the proxy.

    ½ Σ f(X_ij)(w_i·c_j + b_i + b'_j − log X_ij)² + μ Σ ‖w_i + c_i − p_i‖²

The steps and defaults are those of the `mittens` package, on the non-zero cells alone.
"""

import numpy as np

from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.model.cells import Cells
from gstl_cli.model.penalty import row_lengths
from gstl_cli.model.problem import Problem
from gstl_cli.runtime.arrays import Floats

STRENGTH = 0.1
STEPS = 100
RATE = 0.05
FIRST_ACCUMULATOR = 0.1


def score(problem: Problem) -> Floats:
    """How far each word moves."""
    proxy = problem.proxy.astype(np.float32)
    cells = Cells.of(problem.observe(tuple(Fold)).table)
    return row_lengths(train(cells, proxy, *initial(proxy, problem.seed)) - proxy)


def initial(proxy: Floats, seed: int) -> tuple[Floats, Floats]:
    """(2, d, r) word and context vectors near half the proxy's, and (2, d) small biases."""
    random = np.random.default_rng(seed)
    bound = np.sqrt(6 / (len(proxy) + 1))
    vectors = proxy / 2 + random.normal(0, 0.01, (2, *proxy.shape))
    return vectors, random.uniform(-bound, bound, (2, len(proxy)))


def train(cells: Cells, proxy: Floats, vectors: Floats, biases: Floats) -> Floats:
    """w + c after full-batch AdaGrad from that start."""
    size, dimensions = proxy.shape
    # With rows (w, b, 1) and (c, 1, b'), one dot product gives the whole prediction.
    sides = np.ones((2, size, dimensions + 2), proxy.dtype)
    sides[:, :, :-2] = vectors
    sides[0, :, -2], sides[1, :, -1] = biases
    words, contexts = sides
    anchor = np.pad(proxy, ((0, 0), (0, 2)))
    accumulators = np.full_like(sides, FIRST_ACCUMULATOR)
    pull, scratch = np.empty_like(anchor), np.empty_like(anchor)
    for _ in range(STEPS):
        np.add(words, contexts, out=pull)
        pull -= anchor
        pull *= 2 * STRENGTH
        pull[:, -2:] = 0
        gradients = cells.gradients(words, contexts)
        gradients[0][:, -1] = gradients[1][:, -2] = 0
        for side, gradient, accumulator in zip(sides, gradients, accumulators, strict=True):
            gradient += pull
            accumulator += np.square(gradient, out=scratch)
            gradient *= RATE
            gradient /= np.sqrt(accumulator, out=scratch)
            side -= gradient
    adapted: Floats = (words + contexts)[:, :-2]
    return adapted
