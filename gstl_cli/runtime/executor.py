"""One way to map work over items: here, on this machine's cores, or on a Dask cluster."""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# About what starting workers costs. A job that ends sooner never pays it.
_PATIENCE_SECONDS = 0.5
_BLAS_VARIABLES = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


class Work(Enum):
    """What a task spends its time on, which decides where it is cheapest to run."""

    UNKNOWN = auto()
    """Runs here until the job proves long enough for worker processes."""
    ARRAYS = auto()
    """Releases the GIL: runs on threads, so that nothing is copied."""


class Executor:
    """Runs everything in the calling thread. Subclasses give the same results sooner."""

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], work: Work = Work.UNKNOWN
    ) -> Iterator[Result]:
        """Yield results in the order of `items`, reading only a few items ahead.

        `function`, the items and the results must be fit to send to another process.
        """
        return map(function, items)


class _Pending(Protocol):
    def result(self) -> Any: ...


def in_order(
    submit: Callable[[Item], _Pending], items: Iterable[Item], ahead: int
) -> Iterator[Any]:
    """Keep `ahead` tasks going, and yield their results first in, first out."""
    pending: deque[_Pending] = deque()
    for item in items:
        pending.append(submit(item))
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


class _Cores(Executor):
    def __init__(self, jobs: int, stack: ExitStack) -> None:
        self._jobs = jobs
        self._stack = stack

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], work: Work = Work.UNKNOWN
    ) -> Iterator[Result]:
        rest = iter(items)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while work is Work.UNKNOWN and time.monotonic() < deadline:
            if not (first := list(islice(rest, 1))):
                return
            yield function(first[0])
        head = list(islice(rest, 2))
        if len(head) < 2:
            yield from map(function, head)
            return

        from gstl_cli.runtime.workers import Processes, Threads

        pool = (Threads if work is Work.ARRAYS else Processes)(self._jobs)
        # The caller may drop this generator half way, and the workers must still end.
        self._stack.callback(pool.close)
        yield from in_order(
            lambda item: pool.submit(function, item), chain(head, rest), 2 * self._jobs
        )
        pool.close()


@contextmanager
def open_executor(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Executor]:
    """An executor on `jobs` cores (None: all), or on the Dask cluster at `scheduler`.

    Leaving the block, by Ctrl-C or otherwise, ends every worker that it started.
    """
    with ExitStack() as stack:
        stack.enter_context(_one_blas_thread())
        if scheduler:
            from gstl_cli.runtime.cluster import connect

            yield stack.enter_context(connect(scheduler))
        else:
            jobs = jobs or _usable_cores()
            yield _Cores(jobs, stack) if jobs > 1 else Executor()


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    """Tasks then neither fight over cores nor round differently here and in a worker."""
    from threadpoolctl import threadpool_limits

    # The variables reach workers, and libraries that are yet to be loaded.
    earlier = {name: os.environ[name] for name in _BLAS_VARIABLES if name in os.environ}
    os.environ.update(dict.fromkeys(_BLAS_VARIABLES, "1"))
    try:
        with threadpool_limits(1):
            yield
    finally:
        for name in _BLAS_VARIABLES:
            os.environ.pop(name, None)
        os.environ.update(earlier)
