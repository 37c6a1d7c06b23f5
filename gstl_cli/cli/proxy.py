"""`gstl proxy`: list, download and inspect pretrained vectors, and clear their cache."""

import logging
from typing import Annotated

import typer

from gstl_cli.cli.options import Format
from gstl_cli.proxy.catalogue import CATALOGUE, DEFAULT_PROXY

log = logging.getLogger(__name__)

proxy = typer.Typer(name="proxy", no_args_is_help=True, rich_markup_mode=None)


@proxy.callback()
def about() -> None:
    """List, download and inspect pretrained vectors.

    \b
    Example:
      gstl proxy download glove-100
    """


@proxy.command("list")
def list_proxies(form: Format = "table") -> None:
    """List the proxies that have a name, and the files in the cache.

    \b
    Example:
      gstl proxy list
    """
    from gstl_cli.proxy.inspection import LIST_COLUMNS, list_rows
    from gstl_cli.report.terminal import print_rows

    print_rows(LIST_COLUMNS, list_rows(), form)


@proxy.command()
def download(
    name: Annotated[str, typer.Argument(metavar="NAME", help=f"One of {', '.join(CATALOGUE)}.")],
) -> None:
    """Download a proxy now, so that later runs need no network.

    \b
    Example:
      gstl proxy download glove-100
    """
    from gstl_cli.proxy.cache import cache_folder, cached_tables
    from gstl_cli.proxy.loading import open_proxy
    from gstl_cli.runtime.errors import InputError

    if name not in CATALOGUE:
        raise typer.BadParameter(f"choose one of {', '.join(CATALOGUE)}.", param_hint="NAME")
    open_proxy(name)
    if not any(table.notes["name"] == name for table, _ in cached_tables()):
        raise InputError(
            f"{cache_folder()}: cannot keep {name}. Free some space, or set GSTL_CACHE_DIR."
        )
    log.info("%s is ready. Use it with --proxy %s", name, name)


@proxy.command()
def info(
    name: Annotated[
        str,
        typer.Argument(metavar="[PROXY]", envvar="GSTL_PROXY", help="A vector file or a name."),
    ] = DEFAULT_PROXY,
    form: Format = "table",
) -> None:
    """Check a proxy and show how it was read.

    \b
    Example:
      gstl proxy info glove.6B.100d.txt
    """
    from gstl_cli.proxy.inspection import describe
    from gstl_cli.proxy.loading import open_proxy
    from gstl_cli.report.terminal import cell, print_rows

    facts = describe(open_proxy(name))
    if form == "table":
        for fact, value in facts.items():
            typer.echo(f"{fact:<12} {cell(value)}")
    else:
        print_rows(list(facts), [facts], form)


@proxy.command()
def clear() -> None:
    """Empty the cache. Your own files stay; named proxies will download again.

    \b
    Example:
      gstl proxy clear
    """
    from gstl_cli.proxy.cache import cache_folder, clear_cache

    log.info("Freed %.0f MB in %s.", clear_cache() / 1e6, cache_folder())
