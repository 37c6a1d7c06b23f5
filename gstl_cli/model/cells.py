"""GloVe's weighted least squares, summed over the non-zero cells of a table alone."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csc_array, csr_array

from gstl_cli.model.penalty import row_dots
from gstl_cli.runtime.arrays import Floats, Ints

X_MAX = 100.0
EXPONENT = 0.75
# Cells times dimensions. From here up, compiling the kernel (about a second) pays within one fit.
COMPILE_FROM = 10_000_000
# With this share of cells filled, multiplying whole strips is quicker than picking out pairs.
_DENSE_SHARE = 0.03
# Numbers held at a time: few enough to stay in the processor's cache.
_SCRATCH = 1 << 18


@dataclass(frozen=True)
class Cells:
    """½ Σ_ij f_ij (left_i·right_j − y_ij)², for (k, r) `left` and (d, r) `right`."""

    weights: csr_array
    """(k, d) f"""
    targets: Floats
    """y, in the order of `weights.data`."""
    threads: int | None = None
    """For a large table. None is every core, unless this process is itself one of many workers."""
    whole_size: int = 0
    """The cells of the table that these were taken from, for which the kernel may be compiled."""

    @classmethod
    def of(cls, table: csr_array, dtype: type[np.floating] = np.float32) -> Cells:
        """f = min(1, X/x_max)^0.75 and y = log X."""
        weights = table.astype(dtype)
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
        return Cells(
            self.weights[rows], self.targets[wanted[self.rows]], self.threads, len(self.targets)
        )

    def residuals(self, left: Floats, right: Floats) -> Floats:
        """left_i·right_j − y_ij for each cell."""
        dots = np.empty_like(self.targets)
        if len(dots) >= _DENSE_SHARE * len(left) * len(right):
            for rows, cells, places in self._strips:
                (left[rows] @ right.T).take(places, out=dots[cells], mode="clip")
        else:
            size = _SCRATCH // (4 * right.shape[1]) + 1
            for cells in (slice(start, start + size) for start in range(0, len(dots), size)):
                own, other = self.rows[cells], self.weights.indices[cells]
                dots[cells] = row_dots(left.take(own, axis=0), right.take(other, axis=0))
        dots -= self.targets
        return dots

    def weighted(self, values: Floats) -> csr_array:
        """The (k, d) table of f times one value for each cell."""
        pattern = self.weights
        return csr_array((pattern.data * values, pattern.indices, pattern.indptr), pattern.shape)

    def gradient(self, left: Floats, right: Floats) -> Floats:
        """(k, r) with respect to `left`."""
        if self._is_large(right):
            from gstl_cli.model.kernel import compiled_gradient

            return compiled_gradient(self.weights, self.targets, left, right, self.threads)
        pulls, _ = self._pulls
        np.multiply(self.weights.data, self.residuals(left, right), out=pulls.data)
        gradient: Floats = pulls @ right
        return gradient

    def gradients(self, left: Floats, right: Floats) -> tuple[Floats, Floats]:
        """With respect to `left` and to `right`, for a symmetric table."""
        first = self.gradient(left, right)
        return first, self.gradient(right, left) if self._is_large(right) else self._pulls[1] @ left

    def _is_large(self, right: Floats) -> bool:
        return (self.whole_size or len(self.targets)) * int(right.shape[1]) >= COMPILE_FROM

    @cached_property
    def _pulls(self) -> tuple[csr_array, csc_array]:
        """A table of f · residual and its transpose, which share values that each step rewrites."""
        table = self.weighted(self.targets)
        return table, table.T

    @cached_property
    def _strips(self) -> list[tuple[slice, slice, Ints]]:
        """Runs of rows, with their cells and each cell's place in the run's dense product."""
        (height, width), starts = self.weights.shape, self.weights.indptr
        strips = []
        for top, bottom in pairwise([*range(0, height, _SCRATCH // width + 1), height]):
            cells = slice(starts[top], starts[bottom])
            places = (self.rows[cells] - top) * width + self.weights.indices[cells]
            strips.append((slice(top, bottom), cells, places.astype(np.intp)))
        return strips
