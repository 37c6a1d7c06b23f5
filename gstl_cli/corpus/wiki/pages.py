"""Articles and the members of categories."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

from gstl_cli.corpus.wiki.api import Api
from gstl_cli.corpus.wiki.prose import clean
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.text import printable

_ARTICLES, _CATEGORIES = 0, 14


class NoArticleError(InputError):
    """One name leads to no prose. Other names are still worth asking for."""


@dataclass(frozen=True)
class Article:
    """Prose, and what is needed to credit it."""

    title: str
    revision: int | None
    url: str
    licence: str
    licence_url: str
    text: str


def title_of(name: str, api: Api) -> str:
    """The title meant by a name as it was typed, or by the pasted address of a page."""
    if name.startswith(("http://", "https://")) and "/wiki/" in name:
        site, path = name.split("/wiki/", 1)
        if site.split("/")[2].replace(".m.", ".") != urlsplit(api.url).netloc:
            raise NoArticleError(f"{name}: is on another wiki. Choose it with --lang or --api-url.")
        name = unquote(path.partition("?")[0])
    title = " ".join(name.partition("#")[0].replace("_", " ").split())
    # To the API a bar would separate two titles.
    if not title or "|" in title or printable(title) != title:
        raise NoArticleError(f"'{name}': not a valid title. Copy it from the top of the article.")
    return title


def fetch_article(api: Api, title: str) -> Article:
    """The article of that title, or the one that it redirects to."""
    page, rights = _page(
        api,
        title,
        prop="extracts|info|pageprops",
        explaintext="1",
        exsectionformat="wiki",
        inprop="url",
        ppprop="disambiguation",
        meta="siteinfo",
        siprop="rightsinfo",
        redirects="1",
    )
    if page.get("ns") == _CATEGORIES:
        raise NoArticleError(f"{title}: is a category. Give it with --category.")
    if "title" not in page or page.keys() & {"missing", "invalid", "special"}:
        raise NoArticleError(f"{title}: missing, no such article. Check its spelling and capitals.")
    if "disambiguation" in page.get("pageprops", {}):
        raise NoArticleError(
            f"{title}: is a disambiguation page. Choose one of the titles at {page.get('fullurl')}"
        )
    if "extract" not in page:
        raise InputError(f"{api.url}: gives no plain text. The wiki needs TextExtracts installed.")
    if not (text := clean(page["extract"].encode(errors="ignore").decode())):
        raise NoArticleError(f"{title}: has no prose, only tables or lists. Choose another.")
    return Article(
        title=page["title"],
        revision=page.get("lastrevid"),
        url=page.get("fullurl", ""),
        licence=rights.get("text", ""),
        licence_url=rights.get("url", ""),
        text=text,
    )


def _page(api: Api, title: str, **wanted: str) -> tuple[dict[str, Any], dict[str, str]]:
    """What the API tells of one page, and the wiki's licence. The API resolves the title."""
    page: dict[str, Any] = {}
    rights: dict[str, str] = {}
    for batch in api.query(titles=title, **wanted):
        rights |= batch.get("rightsinfo", {})
        parts = batch.get("pages", [])
        # A wiki that ignores formatversion keys its pages by number.
        for part in parts.values() if isinstance(parts, dict) else parts:
            page |= part
    return page, rights


def category_titles(api: Api, name: str, depth: int) -> Iterator[str]:
    """The articles of a category, then those of its subcategories, `depth` levels down."""
    # Each language has its own word for the prefix, and all of them accept the English one.
    prefixed = name.lower().startswith("category:") or (
        ":" in name and _page(api, name)[0].get("ns") == _CATEGORIES
    )
    root = name if prefixed else f"Category:{name}"
    waiting, seen, found = deque([(root, depth)]), {root}, False
    while waiting:
        category, levels = waiting.popleft()
        for batch in api.query(
            list="categorymembers",
            cmtitle=category,
            cmnamespace=f"{_ARTICLES}|{_CATEGORIES}",
            cmlimit="max",
        ):
            for member in batch.get("categorymembers", []):
                if member["ns"] == _ARTICLES:
                    found = True
                    yield member["title"]
                elif member["ns"] == _CATEGORIES and levels and member["title"] not in seen:
                    seen.add(member["title"])
                    waiting.append((member["title"], levels - 1))
    if not found:
        raise NoArticleError(f"{root}: holds no articles. Check its spelling, or raise --depth.")
