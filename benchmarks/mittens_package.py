"""The Mittens baseline beside the `mittens` package, on one article, in this process."""

from collections.abc import Iterator

import numpy as np
from mittens.np_mittens import Mittens
from threadpoolctl import threadpool_limits

from benchmarks.harness import Bench, Row
from benchmarks.solver import ARTICLE, prepared, timed
from gstl_cli.baselines import mittens
from gstl_cli.corpus.cooccurrence import Fold
from gstl_cli.runtime.arrays import Floats


def run(bench: Bench) -> Iterator[Row]:
    problem = prepared(bench, ARTICLE)[2].problem
    table, proxy = problem.observe(tuple(Fold)).table.toarray(), problem.proxy

    def package() -> Floats:
        vectors, biases = mittens.initial(proxy, problem.seed)
        start = dict(zip(["W", "C", "bw", "bc"], [*vectors, *biases[..., None]], strict=True))
        model = Mittens(n=proxy.shape[1], test_mode=True, display_progress=0)
        adapted = model.fit(table, list(range(len(proxy))), dict(enumerate(proxy)), start)
        return np.linalg.norm(adapted - proxy, axis=1)

    with threadpool_limits(1):
        gap = np.abs(mittens.score(problem) - package()).max()
        ours, peer = bench.compare(
            lambda: timed(lambda: mittens.score(problem)), lambda: timed(package)
        )
    if gap > 1e-4:
        raise RuntimeError(f"The two sets of scores differ by up to {gap}.")
    note = f"{len(proxy)} words; scores within {gap:.0e}"
    yield Row("Mittens, one article", ours, "mittens 0.2", peer, note)
