"""Options of every command that reads or counts text."""

from collections.abc import Sequence
from typing import Annotated

import typer

from gstl_cli.cli.groups import Group
from gstl_cli.corpus.settings import MAX_WINDOW, CountSettings, ReadSettings
from gstl_cli.runtime.errors import InputError

Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PATH...", help="Files and folders; - is standard input.", show_default=False
    ),
]
FilesFrom = Annotated[
    str | None,
    typer.Option(
        metavar="FILE", help="Take paths from this list, one a line; - is standard input."
    ),
]
MinCount = Annotated[
    int | None,
    typer.Option(
        min=1,
        metavar="N",
        help="Keep words used this often.  [default: 2 for an article, up to 5 for a large corpus]",
    ),
]
MaxVocab = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Keep only the N commonest words.")
]


def _reading(
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The text's encoding.  [default: detected]"),
    ] = None,
    text_field: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The field or column of JSONL, CSV or TSV to read."),
    ] = None,
) -> ReadSettings:
    return ReadSettings(encoding, text_field)


def _counting(
    window: Annotated[
        int,
        typer.Option(
            min=1, max=MAX_WINDOW, metavar="N", help="Pair words up to N apart; k apart weighs 1/k."
        ),
    ] = CountSettings.window,
    min_count: MinCount = None,
    max_vocab: MaxVocab = None,
    pretokenized: Annotated[
        bool,
        typer.Option(
            "--pretokenized", help="Take tokens as they are; a window never crosses a line."
        ),
    ] = False,
    lang: Annotated[
        str, typer.Option(metavar="CODE|MODEL", help="A language code or a spaCy model.")
    ] = CountSettings.lang,
    lemmatize: Annotated[
        bool, typer.Option("--lemmatize", help="Count lemmas, not word forms (extra: spacy).")
    ] = False,
    stop_words: Annotated[
        str | None,
        typer.Option(
            metavar="FILE|none", help="Words to leave out.  [default: the function words]"
        ),
    ] = None,
) -> CountSettings:
    listed = None
    if stop_words is not None:
        from gstl_cli.corpus.stop_words import read_stop_words

        listed = () if stop_words == "none" else read_stop_words(stop_words, pretokenized)
    try:
        return CountSettings(window, min_count, max_vocab, pretokenized, lang, lemmatize, listed)
    except InputError as error:
        raise typer.BadParameter(str(error)) from error


Reading = Annotated[ReadSettings, Group(_reading)]
Counting = Annotated[CountSettings, Group(_counting)]


def input_files(paths: Sequence[str] | None, files_from: str | None) -> list[str]:
    """The files to read. Standard input is never assumed."""
    from gstl_cli.corpus.sources import find_files

    if not paths and files_from is None:
        raise typer.BadParameter("name a file, a folder, or - for standard input.")
    return find_files(paths or [], files_from)


def corpus_name(paths: Sequence[str] | None, files_from: str | None = None) -> str:
    """What to call several paths that are read as one corpus."""
    from gstl_cli.corpus.streams import source_name

    first, *rest = [*(paths or []), *([files_from] if files_from else [])]
    return source_name(first) + (f" and {len(rest)} more" if rest else "")
