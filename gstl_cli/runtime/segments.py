"""Arrays that are runs of items laid end to end."""

import numpy as np

from gstl_cli.runtime.arrays import Bools, Ints


def expand(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Each `range(start, start + length)` in turn, and for each number which range it is from."""
    ends = np.cumsum(lengths, dtype=np.intp)
    owners = np.bincount(ends)[:-1]  # With the sum below, np.repeat but several times faster.
    np.cumsum(owners, out=owners)
    ends -= starts + lengths
    numbers = np.arange(len(owners))
    numbers -= ends.take(owners)
    return numbers, owners


def is_first(keys: Ints) -> Bools:
    """Whether each key differs from the one before it."""
    first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return first


def sum_runs(keys: Ints, values: Ints) -> tuple[Ints, Ints]:
    """The key of each run of equal keys, and the sum of its values."""
    is_last = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=is_last[:-1])
    last = np.flatnonzero(is_last)
    totals = np.cumsum(values, dtype=np.int64).take(last)
    sums = totals.copy()
    sums[1:] -= totals[:-1]
    return keys.take(last), sums


def tally(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct non-negative keys in order, and how often each comes."""
    # Narrow keys sort twice as fast.
    ordered: Ints = keys.astype(np.uint32 if keys.max(initial=0) < 1 << 32 else np.int64)
    ordered.sort()
    starts = np.flatnonzero(is_first(ordered))
    return ordered.take(starts).astype(np.int64), np.diff(starts, append=len(ordered))


def narrowed(counts: Ints) -> Ints:
    """Non-negative integers in the smallest type that holds them."""
    return counts.astype(np.min_scalar_type(int(counts.max(initial=0))), copy=False)
