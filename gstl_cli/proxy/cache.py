"""The cache: a folder for each proxy, and in it a mapped file for each thing worked out once."""

import hashlib
import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

import platformdirs

from gstl_cli.proxy.mapped import Entry, read_entry, write_entry
from gstl_cli.runtime.errors import InputError

log = logging.getLogger(__name__)

TABLE = "table"
"""The part that holds a proxy's words, vectors and frequencies."""

_FORMAT_VERSION = 1
_OWN_FOLDER = re.compile(r"[0-9a-f]{16}")
_OWN_FILE = re.compile(r"[0-9a-f]{16}\.arrays|\.[0-9a-f]{32}\.partial|lock")


def cache_folder() -> Path:
    """`GSTL_CACHE_DIR`, else the platform's place for caches."""
    chosen = os.environ.get("GSTL_CACHE_DIR") or platformdirs.user_cache_dir("gstl", False)
    return Path(chosen).expanduser()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]


def cached(proxy: str, part: str, stamp: str, build: Callable[[], Entry]) -> Entry:
    """That part of a proxy, built only if the cache has no whole copy with this `stamp`."""
    path = cache_folder() / "proxies" / _digest(proxy) / f"{_digest(part)}.arrays"
    stamp = f"{_FORMAT_VERSION} {stamp}"
    return read_entry(path, stamp) or _fill(path, stamp, build)


def _fill(path: Path, stamp: str, build: Callable[[], Entry]) -> Entry:
    from filelock import FileLock

    with ExitStack() as stack:
        # The lock only saves work, since writes are atomic: go on where it cannot be had.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(path.with_name("lock"), is_singleton=True))
            for abandoned in path.parent.glob(".*.partial"):
                abandoned.unlink()
        if entry := read_entry(path, stamp):
            return entry
        entry = build()
        try:
            write_entry(path, stamp, entry)
        except (InputError, OSError):
            _warn_unwritable(cache_folder())
        return read_entry(path, stamp) or entry


@cache
def _warn_unwritable(folder: Path) -> None:
    log.warning(
        "%s: the cache cannot be written, so the proxy is prepared anew on each run. "
        "Set GSTL_CACHE_DIR to a writable folder.",
        folder,
    )


def _proxy_folders() -> list[Path]:
    folders = (cache_folder() / "proxies").glob("*")
    return sorted(f for f in folders if _OWN_FOLDER.fullmatch(f.name) and not f.is_symlink())


def _own_files(folder: Path) -> list[Path]:
    return [file for file in folder.glob("*") if _OWN_FILE.fullmatch(file.name)]


def cached_tables() -> Iterator[tuple[Entry, int]]:
    """The table of each proxy in the cache, with the bytes that the proxy takes up there."""
    for folder in _proxy_folders():
        if entry := read_entry(folder / f"{_digest(TABLE)}.arrays", None):
            yield entry, sum(file.stat().st_size for file in _own_files(folder))


def clear_cache() -> int:
    """Remove the files that gstl made, and no others. Returns the bytes freed."""
    freed = 0
    for folder in _proxy_folders():
        for file in _own_files(folder):
            try:
                freed += file.lstat().st_size
                file.unlink()
            except OSError as error:
                raise InputError(
                    f"{file}: cannot be removed ({error.strerror}). "
                    "Check its permissions, and that no other gstl is running."
                ) from error
        with suppress(OSError):
            folder.rmdir()
    return freed
