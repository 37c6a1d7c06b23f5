"""The executor for a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.executor import Executor, Item, Result, Work, in_order
from gstl_cli.runtime.workers import Remote, attempt

_CONNECT_SECONDS = 10


class _Cluster(Executor):
    def __init__(self, client: Any) -> None:
        self._client = client

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item], work: Work = Work.UNKNOWN
    ) -> Iterator[Result]:
        def submit(item: Item) -> Remote:
            # An item sent inside its task, not scattered, outlives the worker that held it.
            return Remote(self._client.submit(partial(attempt, function, item), pure=False))

        return in_order(submit, items, 2 * max(1, sum(self._client.nthreads().values())))


@contextmanager
def connect(address: str) -> Iterator[Executor]:
    """Join the cluster whose scheduler is at `address`."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError("--scheduler needs Dask. Run: pip install 'gstl[dask]'") from error
    from concurrent.futures import CancelledError

    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(
            f"{address}: no Dask scheduler answers there. Give the address that "
            "'dask scheduler' printed, such as tcp://HOST:8786."
        ) from error
    with client:
        try:
            yield _Cluster(client)
        except (KilledWorker, CancelledError) as error:
            raise InputError(
                f"{address}: the cluster gave up on a task. See the scheduler's log; workers "
                "need this version of gstl and about 1 GB for each thread."
            ) from error
