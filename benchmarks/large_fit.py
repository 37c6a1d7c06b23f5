"""`gstl fit` with the default baselines on 1.4M words and 300 dimensions."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import GSTL, Bench, Row, measure
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.store.vectors import save_vectors

DIMENSIONS, WORDS = 300, 100_000


def run(bench: Bench) -> Iterator[Row]:
    workdir, proxy = bench.scratch / "large-fit", stand_in(bench)
    measure([*GSTL, "cooccur", bench.corpus("other/scotus_arguments"), "--workdir", workdir])
    measure([*GSTL, "proxy", "info", proxy])
    [ours] = bench.compare(lambda: measure([*GSTL, "fit", "--proxy", proxy, "--workdir", workdir]))
    note = "a stand-in proxy: GloVe's 50 dimensions and 250 of noise"
    yield Row(f"fit with default baselines, 1.4M words, {DIMENSIONS} dimensions", ours, note=note)


def stand_in(bench: Bench) -> Path:
    """GloVe's commonest words, padded with noise: the work of 300 dimensions, not their sense."""
    glove, path = open_proxy(str(bench.glove_file())), bench.scratch / "stand-in-300d.txt"
    real = glove.vectors[:WORDS]
    noise = np.random.default_rng(0).normal(0, 0.25, (len(real), DIMENSIONS - real.shape[1]))
    save_vectors(path, glove.words_at(np.arange(len(real))), np.hstack([real, noise]).round(5))
    return path
