"""The `gstl` command: the table of subcommands, and the way failures are told."""

import atexit
import errno
import gc
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from gstl_cli import __version__
from gstl_cli.cli.cooccur import cooccur
from gstl_cli.cli.distance import distance
from gstl_cli.cli.evaluate import evaluate
from gstl_cli.cli.explain import explain
from gstl_cli.cli.export import export
from gstl_cli.cli.fit import fit
from gstl_cli.cli.groups import expand_groups
from gstl_cli.cli.merge import merge
from gstl_cli.cli.pretrain import pretrain
from gstl_cli.cli.proxy import proxy
from gstl_cli.cli.report import report
from gstl_cli.cli.scan import scan
from gstl_cli.cli.shifted_words import shifted_words
from gstl_cli.cli.simulate import simulate
from gstl_cli.cli.wiki import wiki
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.text import printable


@contextmanager
def _guarding_output() -> Iterator[None]:
    """Left to typer, a closed pipe would be a failure, and a full disk a traceback."""
    try:
        yield
    except OSError as error:
        closed = isinstance(error, BrokenPipeError)
        if not closed and error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        # Python flushes standard output again on exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if closed:
            raise typer.Exit from error
        raise InputError(
            f"{error.filename or 'the output'}: cannot be written ({error.strerror}). "
            "Free some space or choose another place."
        ) from error


class _Commands(TyperGroup):
    @_guarding_output()
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args)

    @_guarding_output()
    def invoke(self, ctx: Any) -> Any:
        return super().invoke(ctx)


app = typer.Typer(
    cls=_Commands,
    name="gstl",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

# Command modules import numpy and the rest inside their functions, which keeps --help quick.
for command in (
    scan,
    cooccur,
    fit,
    shifted_words,
    evaluate,
    explain,
    report,
    export,
    merge,
    pretrain,
    distance,
    simulate,
    wiki,
):
    app.command()(expand_groups(command))
app.add_typer(proxy)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"gstl {__version__}")
        raise typer.Exit


@app.callback()
def gstl(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find the everyday words that mean something else in a domain's text.

    \b
    Example:
      gstl scan article.txt
    """


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"gstl: {printable(record.getMessage())}"


def main() -> None:
    """Run the command line. Exit status: 0 for success, 1 for bad input, 2 for bad usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    # Imports make many objects and no garbage: collecting among them costs a sixth of a short run.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    log = logging.getLogger("gstl_cli")
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        app()
    except InputError as error:
        log.error(error)
        sys.exit(1)
