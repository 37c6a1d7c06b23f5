"""From the counts of a general corpus to the makings of a proxy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gstl_cli.corpus.cooccurrence import Cooccurrence
from gstl_cli.model.pretraining import STEPS, factorise
from gstl_cli.runtime.arrays import Floats, Ints
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.progress import progress


@dataclass(frozen=True)
class Pretrained:
    """Stage one's result, commonest word first."""

    words: Sequence[str]
    vectors: Floats
    counts: Ints


def pretrain(
    corpus: Cooccurrence,
    dimensions: int = 50,
    loss: Literal["glove", "linear"] = "glove",
    *,
    steps: int = STEPS,
    seed: int = 0,
    jobs: int | None = None,
) -> Pretrained:
    """Train a vector for each word of the corpus that stands near some other."""
    table = corpus.table()
    kept = table.sum(axis=1).nonzero()[0]
    if len(kept) <= dimensions:
        raise InputError(
            f"{corpus.source}: too short for {dimensions} dimensions: only {len(kept)} words are "
            "used often enough. Give more text, or lower --dimensions or --min-count."
        )
    with progress("Training", steps, "steps") as advance:
        vectors = factorise(
            table, dimensions, loss, steps=steps, seed=seed, threads=jobs, advance=advance
        )
    return Pretrained(
        [corpus.words[row] for row in kept.tolist()], vectors[kept], corpus.counts[kept]
    )
