"""What the paper's three losses have in common."""

from functools import cached_property

import numpy as np

from gstl_cli.runtime.arrays import Floats


class FactorisedLoss:
    """A loss on the products of rows of P + Δ: the rows interact, and all pay alike to move."""

    proxy: Floats
    separable = False

    @property
    def origin(self) -> Floats:
        return np.zeros_like(self.proxy)

    @cached_property
    def weights(self) -> Floats:
        return np.ones(len(self.proxy), self.proxy.dtype)
