"""A progress bar for long work, on a terminal only."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

Item = TypeVar("Item")

_QUIET_SECONDS = 1.0
_one_bar = threading.Lock()


@contextmanager
def progress(
    description: str, total: float | None = None, unit: str = ""
) -> Iterator[Callable[[float], None]]:
    """Give a function to call with each amount done.

    The bar shows after a second, if standard error is a terminal, the `gstl_cli` logger is set
    to INFO and no other bar is open. It leaves nothing behind.
    """
    wanted = sys.stderr.isatty() and logging.getLogger(__name__).isEnabledFor(logging.INFO)
    if not (wanted and _one_bar.acquire(blocking=False)):
        yield lambda _: None
        return
    due, done = time.monotonic() + _QUIET_SECONDS, 0.0
    show: Callable[[float], None] | None = None

    def advance(amount: float) -> None:
        nonlocal done, show
        done += amount
        if time.monotonic() >= due:
            show = show or stack.enter_context(_bar(description, total, unit))
            show(done)

    with ExitStack() as stack:
        stack.callback(_one_bar.release)
        yield advance


def track(
    items: Iterable[Item], description: str, total: float | None = None, unit: str = ""
) -> Iterator[Item]:
    """Yield `items`, advancing a bar by one for each."""
    with progress(description, total, unit) as advance:
        for item in items:
            yield item
            advance(1)


@contextmanager
def _bar(description: str, total: float | None, unit: str) -> Iterator[Callable[[float], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    amount = "{task.completed:,.0f}" + (f" of {total:,.0f}" if total else "")
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn(f"{amount} {unit}", markup=False),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        # Results bound for a file or a pipe must not be drawn above the bar instead.
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done: bar.update(task, completed=done)
