"""`gstl fit`: counts and a proxy to shifts and baselines."""

import logging
from typing import Annotated

import typer

from gstl_cli.cli.fit_options import Fitting
from gstl_cli.cli.options import COUNTS_FILE, DEFAULT_WORKDIR, FIT_FILE, ProxyName, Workdir
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.writing import refuse_overwriting

log = logging.getLogger(__name__)


def fit(
    *,
    counts: Annotated[
        str | None,
        typer.Argument(
            metavar="[COUNTS]",
            help="A file from 'gstl cooccur', or - for standard input.  "
            "[default: the work folder's]",
        ),
    ] = None,
    proxy: ProxyName = None,
    settings: Fitting,
    output: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Where to write the fit; - is standard output.  [default: the work folder]",
        ),
    ] = None,
    workdir: Workdir = DEFAULT_WORKDIR,
) -> None:
    """Fit the proxy's vectors to the counts; run the baselines.

    Each word that moves is charged for, so only those that the text bears out do.

    \b
    Example:
      gstl fit --proxy glove.6B.100d.txt --lambda auto
    """
    beside = workdir / COUNTS_FILE
    if not counts and not beside.exists():
        raise InputError(f"{workdir}: holds no counts yet. Run 'gstl cooccur TEXT' first.")

    from gstl_cli.analysis.pipeline import analyse
    from gstl_cli.proxy.loading import open_proxy
    from gstl_cli.report.listing import fit_facts
    from gstl_cli.store.counts import load_counts
    from gstl_cli.store.fits import save_fit

    # Counts that were already in the work folder do not make a fit of others stale.
    earlier = beside.stat().st_mtime_ns if counts and not output and beside.exists() else None
    corpus, vectors = load_counts(counts or beside), open_proxy(proxy)
    target = output or workdir / FIT_FILE
    refuse_overwriting(target, [counts or beside, *vectors.files, *corpus.sample.sources])
    analysis = analyse(corpus, vectors, settings)
    save_fit(analysis, target, newer_than=earlier)
    if target != "-":
        log.info("Fitted the %s. Wrote %s.", fit_facts(analysis), target)
