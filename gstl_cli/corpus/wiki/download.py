"""Going through titles and categories, each article once."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gstl_cli.corpus.wiki.api import Api
from gstl_cli.corpus.wiki.pages import (
    Article,
    NoArticleError,
    category_titles,
    fetch_article,
    title_of,
)
from gstl_cli.corpus.wiki.shelf import Shelf

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """Which articles are wanted."""

    titles: Sequence[str] = ()
    categories: Sequence[str] = ()
    depth: int = 0
    limit: int | None = None
    """Those already held count too, so that running a command twice adds nothing."""


@dataclass
class Download:
    """One pass over a request, and its tally."""

    api: Api
    request: Request
    shelf: Shelf | None = None
    already_held: int = 0
    failed: int = 0
    """Titles and categories that the user named and that gave nothing."""
    _done: set[str] = field(default_factory=set)

    def articles(self) -> Iterator[Article]:
        """Each new article, once it is on the shelf."""
        for name, named_by_user in self._names():
            try:
                yield from self._take(title_of(name, self.api))
            except NoArticleError as error:
                log.warning(error)
                self.failed += named_by_user
            if len(self._done) == self.request.limit:
                return

    def _names(self) -> Iterator[tuple[str, bool]]:
        yield from ((title, True) for title in self.request.titles)
        for name in self.request.categories:
            try:
                members = category_titles(self.api, title_of(name, self.api), self.request.depth)
                yield from ((title, False) for title in members)
            except NoArticleError as error:
                log.warning(error)
                self.failed += 1

    def _take(self, name: str) -> Iterator[Article]:
        if name in self._done:
            return
        title, is_new = self.shelf and self.shelf.held_as(name), False
        if not title:
            article = fetch_article(self.api, name)
            title = article.title
            is_new = bool(self.shelf.add(article, name)) if self.shelf else True
        if title not in self._done:
            self._done.add(title)
            self.already_held += not is_new
            if is_new:
                yield article
