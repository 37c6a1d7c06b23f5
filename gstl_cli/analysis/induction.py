"""Vectors for words that the proxy lacks, from the company they keep.

This is the à la carte method of Khodak et al. (2018): regress the known words' vectors on the
mean vectors of their contexts, and apply that map to the contexts of the others.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from gstl_cli.proxy.neighbours import unit_rows
from gstl_cli.runtime.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Worth this many known words a dimension. On hidden words 10 did better than 1 or infinity.
_RIDGE = 10


def induce(
    table: csr_array, known: Ints, vectors: Floats, frequencies: Floats, wanted: Ints
) -> tuple[Ints, Floats]:
    """Those of the `wanted` words that occur beside a known one, and a vector for each.

    `known` and `wanted` number rows of the co-occurrence `table`. The proxy's `vectors` and
    general `frequencies` follow `known`.
    """
    company = table[:, known]
    totals = company.sum(axis=1)
    centred = vectors.astype(np.float64) - vectors.mean(axis=0)
    # A new word cannot have itself for company, so the examples must not either.
    selves = table.diagonal()[known]
    examples = unit_rows(company[known] @ centred - selves[:, None] * centred)
    weights = np.log1p(np.maximum(totals[known] - selves, 0))
    # New words are rare in general, and vectors encode rarity: learn most from the rare examples.
    weights *= frequencies.min() / (frequencies + np.quantile(frequencies, 0.1))
    wanted = wanted[totals[wanted] > 0]
    induced = _regress(examples, vectors, weights, unit_rows(company[wanted] @ centred))
    # Regression shortens what it cannot predict, and a short vector weighs little in a sum.
    return wanted, unit_rows(induced) * np.median(np.linalg.norm(vectors, axis=1))


def _regress(inputs: Floats, targets: Floats, weights: Floats, queries: Floats) -> Floats:
    """Weighted ridge regression, shrunk towards the best multiple of the identity.

    One article has too few words to learn a whole map, and then the context itself is the guess.
    """
    weights = (weights + 1e-9) / (weights + 1e-9).sum()
    input_mean, target_mean = weights @ inputs, weights @ targets
    weighted = (inputs - input_mean).T * weights
    gram, cross = weighted @ (inputs - input_mean), weighted @ (targets - target_mean)
    spread = np.trace(gram) + 1e-12
    prior = max(np.trace(cross) / spread, 0) * np.eye(len(gram))
    ridge = _RIDGE * spread / len(inputs)
    mapping = np.linalg.solve(gram + ridge * np.eye(len(gram)), cross + ridge * prior)
    predictions: Floats = target_mean + (queries - input_mean) @ mapping
    return predictions
