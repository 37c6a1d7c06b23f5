"""Every command that has no peer, on one article and on 1.4M words."""

import shlex
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import GSTL, Bench, Row, measure

INPUTS = {"one article": "wiki/finance/option_finance.txt", "1.4M words": "other/scotus_arguments"}
ONCE = ["--help", "proxy list", "proxy info PROXY", "simulate toy"]
# In an order that gives each one the files it needs.
EACH = [
    "cooccur TEXT",
    "merge .gstl/counts.gstl -o merged.gstl",
    "fit",
    "shifted-words",
    "shifted-words --all --format tsv",
    "shifted-words --plot plot.png",
    "explain put",
    "report",
    "export -o vectors.txt",
    "evaluate",
    "scan TEXT --pool",
    "distance TEXT",
    "pretrain TEXT -o pretrained.txt",
]


def run(bench: Bench) -> Iterator[Row]:
    proxy = str(bench.glove_file())

    def timed(line: str, work: str, text: str = "") -> Row:
        command = [{"TEXT": text, "PROXY": proxy}.get(word, word) for word in shlex.split(line)]
        once = partial(measure, [*GSTL, *command], cwd=bench.scratch, env={"GSTL_PROXY": proxy})
        return Row(work, *bench.compare(once))

    measure(
        [*GSTL, "scan", bench.corpus(INPUTS["one article"]), "--proxy", proxy]
    )  # fills the cache
    for line in ONCE:
        yield timed(line, line)
    for size, name in INPUTS.items():
        for line in EACH:
            yield timed(line, f"{line}, {size}", str(bench.corpus(name)))
