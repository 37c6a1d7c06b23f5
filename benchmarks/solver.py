"""`--lambda auto` beside plain proximal gradient: the same path, to the same objectives.

The peer has warm starts and, at each λ, the step 1/L for the largest curvature L at the two ends
of its way. Finding L and checking its objective are not timed. Both run in this process, on losses
that are already built.
"""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.harness import Bench, Row, Timing
from gstl_cli.analysis.alignment import Alignment, align
from gstl_cli.analysis.pipeline import estimator as estimator_named
from gstl_cli.analysis.senses import Senses
from gstl_cli.analysis.settings import LOSSES
from gstl_cli.corpus.cooccurrence import Cooccurrence, Fold
from gstl_cli.corpus.counting import count_files
from gstl_cli.corpus.settings import CountSettings, ReadSettings
from gstl_cli.corpus.sources import find_files
from gstl_cli.model.fitting import fit_loss
from gstl_cli.model.path import Split
from gstl_cli.model.penalty import RowPenalty
from gstl_cli.model.protocols import Estimator, Loss
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.proxy.proxy import Proxy
from gstl_cli.runtime.arrays import Floats

ARTICLE, COLLECTION = "wiki/finance/option_finance.txt", "wiki/finance"
# The peer is stopped once it has taken this many times as long, and at least this many seconds.
PATIENCE, LEAST_SECONDS = 15, 10
STEPS_BETWEEN_CHECKS = 5


def run(bench: Bench) -> Iterator[Row]:
    for text, size in (ARTICLE, "one article"), (COLLECTION, "187,000 words"):
        corpus, proxy, aligned = prepared(bench, text)
        senses = Senses(corpus, proxy, aligned)
        for name in LOSSES:
            with threadpool_limits(1):
                ours, peer, note = _race(bench, estimator_named(name, senses))
            yield Row(f"--lambda auto, {name} loss, {size}", ours, "fixed steps", peer, note)


def prepared(bench: Bench, text: str) -> tuple[Cooccurrence, Proxy, Alignment]:
    files = find_files([str(bench.corpus(text))])
    corpus = count_files(files, ReadSettings(), CountSettings(), source=text)
    proxy = open_proxy(str(bench.glove_file()))
    return corpus, proxy, align(corpus, proxy)


def timed(work: Callable[[], object]) -> Timing:
    """The processor time of work in this process, summed over its threads."""
    started = time.process_time()
    work()
    return Timing(time.process_time() - started)


def _race(bench: Bench, estimator: Estimator[Any]) -> tuple[Timing, Timing, str]:
    whole, training = estimator.loss(tuple(Fold)), estimator.loss([Fold.TRAIN])
    error = estimator.held_out(training, [Fold.VALIDATION, Fold.TEST])
    goals: list[Floats] = []

    def recorded(shift: Floats) -> float:
        goals.append(shift)
        return error(shift)

    fit = fit_loss(whole, lambda: [Split(training, recorded)])
    [ours] = bench.compare(lambda: timed(lambda: fit_loss(whole, lambda: [Split(training, error)])))

    peer = _FixedSteps(max(PATIENCE * ours.seconds, LEAST_SECONDS))
    shifts, shift = {}, training.origin
    for point, goal in zip(fit.path, goals, strict=True):
        strength = point.strength * training.noise / whole.noise
        shifts[point.strength] = shift = peer.reach(training, strength, shift, goal)
        peer.timing += timed(lambda shift=shift: error(shift))
    peer.reach(whole, fit.strength, shifts[fit.strength], fit.shift)
    note = f"{len(fit.path)} values of λ; the peer took {peer.steps:,} steps"
    return ours, peer.timing, note + (", and was stopped unfinished" if peer.stopped else "")


class _FixedSteps:
    def __init__(self, most_seconds: float) -> None:
        self.most_seconds = most_seconds
        self.timing, self.steps, self.stopped = Timing(0), 0, False

    def reach(self, loss: Loss, strength: float, shift: Floats, goal: Floats) -> Floats:
        """Step until the objective is as low as at `goal`."""
        penalty = RowPenalty(strength, loss.weights)
        sizes = np.full(len(shift), 1 / max(_curvature(loss, shift), _curvature(loss, goal)))
        sizes = sizes.astype(shift.dtype)
        target = loss.value(goal) + penalty.value(goal)

        def advance() -> None:
            nonlocal shift
            for _ in range(STEPS_BETWEEN_CHECKS):
                shift = penalty.shrink(shift - sizes[0] * loss.gradient(shift), sizes)

        while self.timing.seconds < self.most_seconds:
            # The slack is single precision's rounding.
            if loss.value(shift) + penalty.value(shift) <= target + 2e-7 * abs(target):
                return shift
            self.timing += timed(advance)
            self.steps += STEPS_BETWEEN_CHECKS
        self.stopped = True
        return shift


def _curvature(loss: Loss, shift: Floats) -> float:
    """The Hessian's largest eigenvalue, by power iteration on finite differences."""
    here, nudge = loss.gradient(shift), 1e-2
    change = np.random.default_rng(0).normal(size=shift.shape).astype(shift.dtype)
    for _ in range(30):
        change = loss.gradient(shift + nudge * change / np.linalg.norm(change)) - here
    return float(np.linalg.norm(change)) / nudge
