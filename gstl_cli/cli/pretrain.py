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
    ] = 50,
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
    from gstl_cli.analysis import pretraining
    from gstl_cli.corpus.counting import count_files
    from gstl_cli.proxy.origins import counts_path
    from gstl_cli.runtime.executor import open_executor
    from gstl_cli.store.vectors import save_proxy

    files = input_files(paths, files_from)
    for target in (output, counts_path(output)):
        refuse_overwriting(target, [*files, files_from] if files_from else files)
    with open_executor(jobs, scheduler) as executor:
        source = corpus_name(paths, files_from)
        corpus = count_files(files, reading, counting, source=source, executor=executor)
        trained = pretraining.pretrain(corpus, dimensions, loss, steps=steps, seed=seed, jobs=jobs)
    save_proxy(output, trained.words, trained.vectors, trained.counts)
    written = "" if output == STANDARD_STREAM else f" Wrote {output} and {counts_path(output)}."
    log.info(f"Trained {len(trained.words):,} vectors on {corpus.tokens:,} words.{written}")
