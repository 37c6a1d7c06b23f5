"""Small problems whose shifted rows are known."""

import numpy as np
from scipy.sparse import csr_array

from gstl_cli.model.losses.glove import GloveLoss
from gstl_cli.model.losses.linear import LinearLoss
from gstl_cli.model.losses.sensing import Measurements, SensingLoss
from gstl_cli.model.matrix import thinned_problem

SHIFTED = [3, 11, 17]


def vectors(seed=0, words=24, rank=3):
    """The proxy's, and the domain's."""
    proxy = np.random.default_rng(seed).gamma(1.5, 0.5, (words, rank))
    domain = proxy.copy()
    domain[SHIFTED, 0] += 2
    return proxy, domain


def table(seed=0, rate=1.0, **sizes):
    _, domain = vectors(seed, **sizes)
    drawn = np.random.default_rng(seed).poisson(rate * domain @ domain.T / 2)
    return csr_array((drawn + drawn.T).astype(float))


def problem(seed=0, rate=1.0, **sizes):
    return thinned_problem(table(seed, rate, **sizes), vectors(seed, **sizes)[0], seed)


def linear(seed=0):
    return LinearLoss(table(seed), vectors(seed)[0])


def glove(seed=0):
    return GloveLoss.of(table(seed), vectors(seed)[0])


def sensing(seed=0):
    proxy, domain = vectors(seed)
    designs = np.random.default_rng(seed).standard_normal((60, len(proxy), len(proxy)))
    return SensingLoss(Measurements(designs, np.tensordot(designs, domain @ domain.T)), proxy)


LOSSES = [linear, glove, sensing]
