"""A folder of downloaded articles, and the index that credits them."""

import json
import re
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from gstl_cli.corpus.folders import WIKI_INDEX
from gstl_cli.corpus.wiki.pages import Article
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.writing import open_output

VERSION = 1
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\w")


class Shelf:
    """The articles of one wiki in one folder. No file that is already there is replaced."""

    def __init__(self, folder: Path, api_url: str) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder}: is not a folder. Give -o a folder, or - for a pipe.")
        self._folder, self._api_url, self._index = folder, api_url, folder / WIKI_INDEX
        self._held = {
            name: entry["title"]
            for entry in self._entries()
            if entry["api"] == api_url and (folder / entry["file"]).is_file()
            for name in (entry["title"], *entry["aliases"])
        }

    def held_as(self, name: str) -> str | None:
        """The title of the article that `name` led to, if its file is still here."""
        return self._held.get(name)

    def add(self, article: Article, asked: str) -> Path | None:
        """Save and credit an article. If it is here already, only note its other name."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / f".{WIKI_INDEX}.lock"):
                path = self._add(article, asked)
        except OSError as error:
            raise InputError(
                f"{self._folder}: cannot be written ({error.strerror}). Choose another folder."
            ) from error
        self._held |= {asked: article.title, article.title: article.title}
        return path

    def _add(self, article: Article, asked: str) -> Path | None:
        entries = {(entry["api"], entry["title"]): entry for entry in self._entries()}
        entry = entries.pop((self._api_url, article.title), {"aliases": []})
        path = None
        if "file" not in entry or not (self._folder / entry["file"]).is_file():
            path = self._free_path(article, {other["file"] for other in entries.values()})
            with open_output(path) as stream:
                stream.write(article.text.encode())
            entry |= {"version": VERSION, "file": path.name, "api": self._api_url} | asdict(article)
            del entry["text"]
        entry["aliases"] = sorted({*entry["aliases"], asked} - {article.title})
        with open_output(self._index) as stream:
            for row in (*entries.values(), entry):
                stream.write(json.dumps(row, ensure_ascii=False, sort_keys=True).encode() + b"\n")
        return path

    def _free_path(self, article: Article, indexed: set[str]) -> Path:
        """A name of letters, digits and underscores only, so it cannot lead out of the folder."""
        stem = "_".join(re.findall(r"[^\W_]+", article.title.lower()))[:60] or "article"
        stem += "_" if _WINDOWS_DEVICE.fullmatch(stem) else ""
        paths = (self._folder / (f"{stem}-{n}.txt" if n > 1 else f"{stem}.txt") for n in count(1))
        # A run that was stopped before it wrote the index has left this very text behind.
        return next(
            path
            for path in paths
            if path.name not in indexed
            and not path.is_symlink()
            and (
                not path.exists() or (path.is_file() and path.read_bytes() == article.text.encode())
            )
        )

    def _entries(self) -> list[dict[str, Any]]:
        if not self._index.exists():
            return []
        try:
            entries = [json.loads(row) for row in self._index.read_bytes().splitlines() if row]
            if all(map(_is_sound, entries)):
                return entries
        except (OSError, ValueError, LookupError, TypeError):
            pass
        raise InputError(
            f"{self._index}: is damaged, or from a newer gstl. Move it away or use another folder."
        )


def _is_sound(entry: dict[str, Any]) -> bool:
    names = [entry["file"], entry["title"], entry["api"], *entry["aliases"]]
    return entry["version"] == VERSION and all(isinstance(name, str) for name in names)
