"""`gstl evaluate`: held-out error, or agreement with a list of words."""

from dataclasses import asdict
from typing import Annotated

import typer

from gstl_cli.analysis.settings import LOSSES, METHODS
from gstl_cli.cli.fit_options import listed
from gstl_cli.cli.options import DEFAULT_WORKDIR, Format, Workdir
from gstl_cli.cli.stored import FitFile, MovedProxy, open_fit


def evaluate(
    fit: FitFile = None,
    words: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Score each method against these words, one a line."),
    ] = None,
    methods: Annotated[
        str | None,
        typer.Option(
            metavar="LIST|all",
            help="What to evaluate.  [default: every loss; with --words, the fit's methods]",
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="With --words, the cut-off.  [default: a tenth of the words]"
        ),
    ] = None,
    form: Format = "table",
    proxy: MovedProxy = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Measure a fit on held-out text or against a word list.

    For each loss, it gives the error of the proxy alone, of the text alone (gold) and of transfer,
    on sentences that played no part in fitting or in choosing λ. Lower is better, and each loss
    has its own units. With --words, it gives each method's precision, recall, F1 and average
    precision instead.

    \b
    Example:
      gstl evaluate
      gstl evaluate --words glossary.txt --methods all
    """
    known = METHODS if words else LOSSES
    names = known if methods == "all" else listed(methods or "none", known, "--methods")
    if top and not words:
        raise typer.BadParameter("it needs --words.", param_hint="--top")
    if fit == words == "-":
        raise typer.BadParameter("the fit and the words cannot both come from standard input.")

    from gstl_cli.analysis import evaluation
    from gstl_cli.analysis.reopening import reopen_proxy
    from gstl_cli.corpus.stop_words import read_stop_words
    from gstl_cli.report.terminal import print_rows

    analysis = open_fit(fit, workdir)
    if words:
        hits = evaluation.listed_words(
            analysis, read_stop_words(words, analysis.corpus.settings.pretokenized), words
        )
        rankings = evaluation.with_methods(analysis, names, proxy)
        rows = [asdict(evaluation.agreement(*pair, hits, top)) for pair in rankings.items()]
    else:
        errors = evaluation.held_out(
            analysis.corpus, reopen_proxy(analysis, proxy), names or LOSSES, analysis.settings.seed
        )
        rows = [asdict(error) for error in errors]
        for row in rows:
            row["lambda"] = row.pop("strength")
    print_rows(list(rows[0]), rows, form)
