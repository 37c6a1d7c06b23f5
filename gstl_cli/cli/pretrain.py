"""`gstl pretrain`: a general corpus to a proxy."""

import logging
from typing import Annotated, Literal

import typer

from gstl_cli.cli.corpus_options import (
    Counting,
    FilesFrom,
    Paths,
    Reading,
    corpus_name,
    input_files,
)
from gstl_cli.cli.options import Jobs, Scheduler, Seed
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.writing import STANDARD_STREAM, refuse_overwriting

log = logging.getLogger(__name__)


def pretrain(
    *,
    paths: Paths = None,
    output: Annotated[
        str,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Where to write the vectors. Word counts go beside them, in FILE.counts.",
        ),
    ],
    dimensions: Annotated[
        int, typer.Option(min=2, max=1000, metavar="N", help="The length of each vector.")
    ] = 50,
    loss: Annotated[Literal["glove", "linear"], typer.Option(help="What to minimise.")] = "glove",
    steps: Annotated[
        int, typer.Option(min=1, metavar="N", help="Passes over the counts, for the glove loss.")
    ] = 100,
    files_from: FilesFrom = None,
    reading: Reading,
    counting: Counting,
    seed: Seed = 0,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Train a proxy on your own general corpus, to compare other text with.

    \b
    Example:
      gstl pretrain 1990s/ -o 1990s.txt
      gstl scan 2020s/ --pool --proxy 1990s.txt
    """
    from gstl_cli.corpus.counting import count_files
    from gstl_cli.model.pretraining import factorise
    from gstl_cli.proxy.origins import counts_path
    from gstl_cli.runtime.executor import open_executor
    from gstl_cli.runtime.progress import progress
    from gstl_cli.store.vectors import save_proxy

    files = input_files(paths, files_from)
    for target in (output, counts_path(output)):
        refuse_overwriting(target, [*files, files_from] if files_from else files)
    with open_executor(jobs, scheduler) as executor:
        source = corpus_name(paths, files_from)
        corpus = count_files(files, reading, counting, source=source, executor=executor)
    table = corpus.table()
    # A word that never stands near another has nothing to give it a vector.
    kept = table.sum(axis=1).nonzero()[0]
    if len(kept) <= dimensions:
        raise InputError(
            f"{source}: too short for {dimensions} dimensions: only {len(kept)} words are used "
            "often enough. Give more text, or lower --dimensions or --min-count."
        )
    words, counts = [corpus.words[row] for row in kept], corpus.counts[kept]
    with progress("Training", steps, "steps") as advance:
        vectors = factorise(table, dimensions, loss, steps=steps, seed=seed, advance=advance)
    save_proxy(output, words, vectors[kept], counts)
    written = "" if output == STANDARD_STREAM else f" Wrote {output} and {counts_path(output)}."
    log.info(f"Trained {len(words):,} vectors on {corpus.tokens:,} words.{written}")
