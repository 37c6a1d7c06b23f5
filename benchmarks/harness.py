"""Whole processes, timed and weighed.

A comparison is a function that takes a `Bench` and yields `Row`s.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

GSTL = (sys.executable, "-m", "gstl_cli")
_SAMPLE_SECONDS = 0.02


class UnavailableError(Exception):
    """Something that a comparison needs is missing. The others still run."""


@dataclass(frozen=True)
class Bench:
    """What the command line gave."""

    shared: Path
    """The data folder, with `corpora/` in it."""
    glove: Path | None
    stanford: Path | None
    scratch: Path
    """Shared by the comparisons of one run, and removed after it."""
    repeats: int

    def corpus(self, name: str) -> Path:
        path = self.shared / "corpora" / name
        if not path.exists():
            raise UnavailableError(f"{path} is missing; give --shared")
        return path

    def glove_file(self) -> Path:
        if self.glove is None:
            raise UnavailableError("give --glove FILE")
        return self.glove

    def compare(self, *contenders: Callable[[], "Timing"]) -> list["Timing"]:
        """Run the contenders in turn, `repeats` times, and give the fastest run of each."""
        rounds = [[run() for run in contenders] for _ in range(self.repeats)]
        return [min(runs, key=lambda timing: timing.seconds) for runs in zip(*rounds, strict=True)]


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int = 0
    """The most that a process and its descendants held at once; 0 if not measured."""

    def __add__(self, later: "Timing") -> "Timing":
        """One step after the other."""
        return Timing(self.seconds + later.seconds, max(self.peak_bytes, later.peak_bytes))


@dataclass(frozen=True)
class Row:
    work: str
    ours: Timing
    peer_name: str = ""
    peer: Timing | None = None
    note: str = ""


def measure(
    command: Sequence[str | Path | int],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: Path | None = None,
    stdout: Path | None = None,
) -> Timing:
    """Run `command` from start to exit; `env` adds to the environment. A failure is an error."""
    with ExitStack() as stack:
        errors = stack.enter_context(tempfile.TemporaryFile())
        started = time.perf_counter()
        process = subprocess.Popen(
            [str(part) for part in command],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=stack.enter_context(stdin.open("rb")) if stdin else subprocess.DEVNULL,
            stdout=stack.enter_context(stdout.open("wb")) if stdout else subprocess.DEVNULL,
            stderr=errors,
        )
        samples, ended = [0], threading.Event()
        sampler = threading.Thread(target=_weigh, args=(process.pid, samples, ended), daemon=True)
        sampler.start()
        status = process.wait()
        seconds = time.perf_counter() - started
        ended.set()
        sampler.join()
        if status:
            errors.seek(0)
            told = errors.read().decode(errors="replace")[-2000:]
            raise RuntimeError(f"{process.args!r} ended with status {status}:\n{told}")
    return Timing(seconds, max(samples))


def _weigh(pid: int, samples: list[int], ended: threading.Event) -> None:
    family: list[psutil.Process] = []
    rounds = 0
    while not ended.wait(_SAMPLE_SECONDS):
        with suppress(psutil.Error):
            # Finding descendants costs far more than weighing them.
            if rounds % 10 == 0:
                root = psutil.Process(pid)
                family = [root, *root.children(recursive=True)]
            samples.append(sum(member.memory_info().rss for member in family))
        rounds += 1


HEADER = (
    "| work | gstl | peak | peer | its time | its peak | times faster | note |\n"
    "|---|--:|--:|---|--:|--:|--:|---|"
)


def format_row(row: Row) -> str:
    """A line of the Markdown table that starts with `HEADER`."""

    def cells(timing: Timing | None) -> list[str]:
        if timing is None:
            return ["", ""]
        peak = f"{timing.peak_bytes / 1e6:,.0f} MB" if timing.peak_bytes else ""
        return [f"{timing.seconds:.3g} s", peak]

    ratio = f"{row.peer.seconds / row.ours.seconds:.1f}" if row.peer else ""
    line = [row.work, *cells(row.ours), row.peer_name, *cells(row.peer), ratio, row.note]
    return f"| {' | '.join(line)} |"
