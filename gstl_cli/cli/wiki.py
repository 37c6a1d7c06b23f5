"""`gstl wiki`: download articles as clean prose."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

log = logging.getLogger(__name__)


def wiki(
    titles: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TITLE]...", help="Titles of articles, or their addresses."),
    ] = None,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FOLDER", help="Where to save; - for a pipe.")
    ] = "articles",
    category: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Take this category's articles. May be repeated."),
    ] = None,
    depth: Annotated[
        int, typer.Option(min=0, metavar="N", help="Levels of subcategories to take too.")
    ] = 0,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop at this many articles.")
    ] = None,
    lang: Annotated[str, typer.Option(metavar="CODE", help="Which Wikipedia.")] = "en",
    contact: Annotated[
        str | None,
        typer.Option(
            envvar="GSTL_CONTACT",
            metavar="EMAIL|URL",
            help="How the wiki can reach you. Wikimedia slows down those who do not say.",
        ),
    ] = None,
    api_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The api.php of another MediaWiki.")
    ] = None,
    form: Annotated[
        Literal["text", "jsonl"],
        typer.Option("--format", help="With -o -: bare prose, or a credited record an article."),
    ] = "text",
) -> None:
    """Download Wikipedia articles as clean prose.

    Each goes to a .txt file, and its title, revision, address and licence to wiki-index.jsonl.
    Articles that the folder already has are skipped.

    \b
    Example:
      gstl wiki "Put option" "Prime number" -o articles/
      gstl wiki --category "Options (finance)" --limit 40 -o - | gstl scan -
    """
    from gstl_cli.corpus.wiki.api import open_api, wikipedia_url
    from gstl_cli.corpus.wiki.download import Download, Request
    from gstl_cli.corpus.wiki.shelf import Shelf
    from gstl_cli.report.formats import to_json
    from gstl_cli.runtime.writing import STANDARD_STREAM, open_output

    piped = output == STANDARD_STREAM
    if not titles and not category:
        raise typer.BadParameter("name an article, or a --category.", param_hint="TITLE")
    if form != "text" and not piped:
        raise typer.BadParameter("a folder holds text; add -o - for JSONL.", param_hint="--format")
    request = Request(titles or (), category or (), depth, limit)
    url = api_url or wikipedia_url(lang)
    shelf = None if piped else Shelf(Path(output), url)
    fetched = 0
    with open_api(url, contact) as api:
        download = Download(api, request, shelf)
        for article in download.articles():
            fetched += 1
            credit = f", revision {article.revision}, {article.url}, {article.licence}"
            log.info(f"{article.title}: {len(article.text.split()):,} words{credit * piped}")
            if piped:
                text = article.text if form == "text" else to_json(asdict(article))
                with open_output(output) as stream:
                    stream.write(f"{text}\n".encode())
    if shelf:
        log.info(f"{output}: {fetched:,} saved, {download.already_held:,} already there.")
    if download.failed:
        raise typer.Exit(1)
