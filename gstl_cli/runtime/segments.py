"""Arrays that are runs of items laid end to end."""

import numpy as np

from gstl_cli.runtime.arrays import Bools, Ints


def expand(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Each `range(start, start + length)` in turn, and for each number which range it is from."""
    owners = np.repeat(np.arange(len(lengths)), lengths)
    shifts = starts - (np.cumsum(lengths) - lengths)
    return np.arange(len(owners)) + shifts.take(owners), owners


def is_first(keys: Ints) -> Bools:
    """Whether each key differs from the one before it."""
    first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return first


def sum_runs(keys: Ints, values: Ints) -> tuple[Ints, Ints]:
    """The key of each run of equal keys, and the sum of its values."""
    last = np.flatnonzero(np.roll(is_first(keys), -1))
    return keys.take(last), np.diff(np.cumsum(values, dtype=np.int64).take(last), prepend=0)


def narrowed(counts: Ints) -> Ints:
    """Non-negative integers in the smallest type that holds them."""
    return counts.astype(np.min_scalar_type(int(counts.max(initial=0))), copy=False)
