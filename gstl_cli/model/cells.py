"""GloVe's weighted least squares, summed over the non-zero cells of a table alone."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from gstl_cli.model.penalty import row_dots
from gstl_cli.runtime.arrays import Floats, Ints

X_MAX = 100.0
EXPONENT = 0.75
# Cells times dimensions. From here up, compiling the kernel (about a second) pays within one fit.
COMPILE_FROM = 10_000_000
# Numbers gathered at a time: few enough to stay in the processor's cache.
_CHUNK = 1 << 16


@dataclass(frozen=True)
class Cells:
    """½ Σ_ij f_ij (left_i·right_j − y_ij)², for (k, r) `left` and (d, r) `right`."""

    weights: csr_array
    """(k, d) f"""
    targets: Floats
    """y, in the order of `weights.data`."""

    @classmethod
    def of(cls, table: csr_array, dtype: type[np.floating] = np.float32) -> Cells:
        """f = min(1, X/x_max)^0.75 and y = log X."""
        weights = csr_array(table, dtype=dtype, copy=True)
        weights.eliminate_zeros()
        targets = np.log(weights.data)
        weights.data = np.minimum(weights.data / X_MAX, 1) ** EXPONENT
        return cls(weights, targets)

    @cached_property
    def rows(self) -> Ints:
        """The row of each cell."""
        numbers = np.arange(self.weights.shape[0], dtype=self.weights.indices.dtype)
        return np.repeat(numbers, np.diff(self.weights.indptr))

    def restrict(self, rows: Ints) -> Cells:
        """The cells of those rows (ascending)."""
        wanted = np.zeros(self.weights.shape[0], bool)
        wanted[rows] = True
        return Cells(self.weights[rows], self.targets[wanted[self.rows]])

    def residuals(self, left: Floats, right: Floats) -> Floats:
        """left_i·right_j − y_ij for each cell."""
        dots = np.empty_like(self.targets)
        for cells in self._chunks(right.shape[1]):
            dots[cells] = row_dots(
                left.take(self.rows[cells], axis=0), right.take(self.weights.indices[cells], axis=0)
            )
        return dots - self.targets

    def weighted(self, values: Floats) -> csr_array:
        """The (k, d) table of f times one value for each cell."""
        pattern = self.weights
        return csr_array((pattern.data * values, pattern.indices, pattern.indptr), pattern.shape)

    def gradient(self, left: Floats, right: Floats) -> Floats:
        """(k, r) with respect to `left`."""
        if self._is_large(right):
            from gstl_cli.model.kernel import compiled_gradient

            return compiled_gradient(self.weights, self.targets, left, right)
        gradient: Floats = self.weighted(self.residuals(left, right)) @ right
        return gradient

    def gradients(self, left: Floats, right: Floats) -> tuple[Floats, Floats]:
        """With respect to `left` and to `right`, for a symmetric table."""
        if self._is_large(right):
            return self.gradient(left, right), self.gradient(right, left)
        pulls = self.weighted(self.residuals(left, right))
        return pulls @ right, pulls.T @ left

    def _is_large(self, right: Floats) -> bool:
        return len(self.targets) * right.shape[1] >= COMPILE_FROM

    def _chunks(self, dimensions: int) -> Iterator[slice]:
        size = _CHUNK // dimensions + 1
        return (slice(start, start + size) for start in range(0, len(self.targets), size))
