"""Pools of threads and of spawned processes.

The standard process pools cannot be relied on to stop at once: one waits for running tasks, the
other hangs when a worker is killed. Here each process has a pipe and a thread of its own.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from gstl_cli.runtime.errors import InputError

Task = Callable[[Any], Any]


@dataclass
class Outcome:
    """What a task returned or raised in another process, and the warnings it gave there."""

    value: Any = None
    error: Exception | None = None
    warnings: list[str] = field(default_factory=list)

    def unwrap(self) -> Any:
        """Act as if the task had run here."""
        for warning in self.warnings:
            logging.getLogger(__name__).warning(warning)
        if self.error:
            raise self.error
        return self.value


def attempt(function: Task, item: Any) -> Outcome:
    """Run a task on behalf of another process."""
    outcome, thread = Outcome(), threading.get_ident()

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread:
                outcome.warnings.append(record.getMessage())

    log, collector = logging.getLogger("gstl_cli"), Collector(logging.WARNING)
    log.addHandler(collector)
    try:
        outcome.value = function(item)
    except Exception as error:
        error.add_note(traceback.format_exc())
        outcome.error = error
    finally:
        log.removeHandler(collector)
    return outcome


@dataclass(frozen=True)
class Remote:
    """The future of an `Outcome`."""

    future: Any

    def result(self) -> Any:
        return self.future.result().unwrap()


class Threads:
    """For tasks that release the GIL."""

    def __init__(self, size: int) -> None:
        self._threads = ThreadPoolExecutor(size)

    def submit(self, function: Task, item: Any) -> Future[Any] | Remote:
        return self._threads.submit(function, item)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


class Processes(Threads):
    """For tasks that hold it. A process starts when there is first a task for it."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self._own = threading.local()
        self._processes: list[BaseProcess] = []
        self._starting = threading.Lock()

    def submit(self, function: Task, item: Any) -> Remote:
        return Remote(self._threads.submit(self._delegate, function, item))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._starting:
            for process in self._processes:
                process.kill()
        self._threads.shutdown()
        for process in self._processes:
            process.kill()
            process.join()

    def _delegate(self, function: Task, item: Any) -> Any:
        if not hasattr(self._own, "pipe"):
            self._own.pipe = self._start()
        try:
            self._own.pipe.send((function, item))
            return self._own.pipe.recv()
        except (EOFError, OSError) as error:
            raise InputError(
                "A worker was killed, perhaps for want of memory. Try fewer --jobs."
            ) from error

    def _start(self) -> Connection:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        if sys.platform != "win32":
            # The child inherits this thread's mask, and so is deaf to Ctrl-C while it starts.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        with self._starting, theirs:
            process.start()
            self._processes.append(process)
        return ours


def _serve(pipe: Connection) -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(attempt(*pipe.recv()))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
