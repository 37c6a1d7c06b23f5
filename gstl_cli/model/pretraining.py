"""Stage one: vectors for a table alone, with no proxy and no penalty."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from gstl_cli.model.cells import Cells
from gstl_cli.model.penalty import row_dots
from gstl_cli.model.solver import minimise
from gstl_cli.model.spectral import leading_factor, positive_pmi
from gstl_cli.runtime.arrays import Floats

STEPS = 50
RIDGE = 3.0


def factorise(
    table: csr_array,
    dimensions: int,
    loss: Literal["glove", "linear"] = "glove",
    *,
    steps: int = STEPS,
    seed: int = 0,
    threads: int | None = None,
    advance: Callable[[float], None] = lambda _: None,
) -> Floats:
    """(d, r) vectors for a symmetric table, on the scale that stage two expects of that loss.

    The linear loss is minimised by the leading eigenpairs of the table, scaled to sum to 1. The
    glove loss takes up to `steps` steps from those of its positive PMI, calling `advance(1)`.
    """
    if loss == "linear":
        return leading_factor(table * (1 / float(table.sum() or 1)), dimensions, seed)
    start = leading_factor(positive_pmi(table), dimensions, seed)
    cells = replace(Cells.of(table), threads=threads)
    weights = np.maximum(cells.weights.sum(axis=1), 1e-9)
    biases = -cells.weighted(cells.residuals(start, start)).sum(axis=1) / (2 * weights)
    free = FreeGlove(cells, start, advance)
    fitted = minimise(free, np.column_stack([start, biases]), 1e-5, steps)
    return 2 * fitted[:, :-1]


@dataclass(frozen=True)
class FreeGlove:
    """¼ Σ f(X_ij)(U_i·U_j + b_i + b_j − log X_ij)² + ½ ridge ‖U − anchor‖², in rows (U_i, b_i).

    A rare word has fewer cells than dimensions: the ridge keeps it from fitting their noise.
    """

    cells: Cells
    anchor: Floats
    advance: Callable[[float], None]

    def gradient(self, rows: Floats) -> Floats:
        self.advance(1)
        vectors, biases, ones = rows[:, :-1], rows[:, -1:], np.ones_like(rows[:, -1:])
        left, right = np.hstack([rows, ones]), np.hstack([vectors, ones, biases])
        gradient = self.cells.gradient(left, right)[:, :-1]
        gradient[:, :-1] += RIDGE * (vectors - self.anchor)
        return gradient

    def steps(self, rows: Floats) -> Floats:
        vectors = rows[:, :-1]
        steps: Floats = 1 / (self.cells.weights @ (1 + row_dots(vectors, vectors)) + RIDGE)
        return steps
