"""`gstl export`: write the adapted vectors."""

import logging
from pathlib import Path
from typing import Annotated, Literal

import typer

from gstl_cli.cli.options import COUNTS_FILE, DEFAULT_WORKDIR, Workdir
from gstl_cli.cli.stored import FitFile, MovedProxy, fit_path, open_fit
from gstl_cli.runtime.writing import refuse_overwriting

log = logging.getLogger(__name__)


def export(
    output: Annotated[
        str,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Where to write, or - for standard output."
        ),
    ],
    fit: FitFile = None,
    form: Annotated[
        Literal["glove", "word2vec", "word2vec-binary", "gensim"] | None,
        typer.Option(
            "--format",
            help="[default: word2vec for .vec, word2vec-binary for .bin, gensim for .kv, "
            "else glove]",
        ),
    ] = None,
    vocabulary: Annotated[
        Literal["all", "corpus"],
        typer.Option(help="Every word of the proxy, or only those counted in the corpus."),
    ] = "all",
    new_words: Annotated[
        bool, typer.Option(help="Give words that the proxy lacks a vector from their contexts.")
    ] = True,
    min_count: Annotated[int, typer.Option(min=1, help="Uses that a new word needs.")] = 5,
    proxy: MovedProxy = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Write the adapted vectors, in the proxy's own space and scale.

    \b
    Example:
      gstl export -o finance.vec
    """
    from gstl_cli.analysis.adaptation import adapt
    from gstl_cli.analysis.reopening import reopen_proxy
    from gstl_cli.store.vectors import save_vectors

    analysis = open_fit(fit, workdir)
    pretrained = reopen_proxy(analysis, proxy)
    stored: list[str | Path] = [fit_path(fit, workdir), workdir / COUNTS_FILE]
    refuse_overwriting(output, [*stored, *pretrained.files, *analysis.corpus.sample.sources])
    adapted = adapt(
        analysis,
        pretrained,
        corpus_only=vocabulary == "corpus",
        min_count=min_count if new_words else None,
    )
    save_vectors(output, adapted.words, adapted.vectors, form)
    log.info(f"Wrote {len(adapted.words):,} vectors: {adapted.moved:,} moved, {adapted.new:,} new.")
