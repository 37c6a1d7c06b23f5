"""What a `--proxy` value stands for, and how to tell whether that has changed."""

import os
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gstl_cli.proxy.catalogue import CATALOGUE
from gstl_cli.proxy.pipelines import SPACY_PREFIX, VOCABULARY_FILES, find_vocabulary, read_pipeline
from gstl_cli.proxy.table import Table
from gstl_cli.runtime.errors import InputError

_SAMPLE_BYTES = 1 << 16


@dataclass(frozen=True)
class Origin:
    """Where a proxy comes from."""

    name: str
    """The same from any working folder."""
    read: Callable[[], Table]
    files: tuple[Path, ...] = ()
    counts: Path | None = None

    def stamp(self) -> str:
        """Changes when any of the files does."""
        return " ".join(map(_stamp, self.files))


def counts_path(vectors: str | Path) -> Path:
    """Where the word counts that go with a vector file are kept."""
    return Path(f"{vectors}.counts")


def locate(name: str) -> Origin:
    """Resolve a catalogue name, `spacy:PIPELINE`, `FILE` or `FILE.zip:MEMBER`."""
    if name in CATALOGUE:
        return Origin(name, partial(_download, name))
    if name.startswith(SPACY_PREFIX):
        pipeline = name.removeprefix(SPACY_PREFIX)
        folder = find_vocabulary(pipeline).absolute()
        if (Path(pipeline).expanduser()).is_dir():
            name = f"{SPACY_PREFIX}{folder.parent}"
        files = tuple(folder / file for file in VOCABULARY_FILES)
        return Origin(name, partial(read_pipeline, name, folder), files)
    file, member = _split_member(os.path.expanduser(name))  # noqa: PTH111 (Path's can raise)
    given = Path(file)
    if not given.is_file():
        raise InputError(f"{file}: {_why_not_a_file(given)}")
    path = given.resolve()
    read = partial(_read_file, file, path, member)
    if member:
        return Origin(f"{path}:{member}", read, (path,))
    if (counts := counts_path(path)).is_file():
        return Origin(str(path), read, (path, counts), counts)
    return Origin(str(path), read, (path,))


def _split_member(name: str) -> tuple[str, str | None]:
    """A colon may also be part of a path, so it marks a member only where a file ends."""
    if not Path(name).exists():
        for colon in re.finditer(":", name):
            if Path(name[: colon.start()]).is_file():
                return name[: colon.start()], name[colon.end() :]
    return name, None


def _why_not_a_file(path: Path) -> str:
    if path.is_dir():
        return f"is a folder. Give a vector file, or {SPACY_PREFIX}{path} for a spaCy pipeline."
    if path.exists():
        return "is a pipe or a device, and a proxy is read more than once. Save it to a file."
    glove = re.match(r"glove(?:\.6B\.|-wiki-gigaword-|[._]?)(50|[123]00)(?!\d)", path.name, re.I)
    if glove:
        return f"no such file. To download these vectors, use --proxy glove-{glove[1]}"
    return f"no such file. Give a vector file or one of: {', '.join(CATALOGUE)}."


def _stamp(path: Path) -> str:
    # The change time catches an edit whose modification time was put back. The two ends catch
    # one made within a tick of the file system's clock.
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        head = file.read(_SAMPLE_BYTES)
        file.seek(max(status.st_size - _SAMPLE_BYTES, 0))
        ends = zlib.crc32(head + file.read(_SAMPLE_BYTES))
    return f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}-{ends}"


def _download(name: str) -> Table:
    from gstl_cli.proxy.downloads import download

    return download(name)


def _read_file(source: str, path: Path, member: str | None) -> Table:
    from gstl_cli.proxy.formats.containers import read_vectors

    with path.open("rb") as file:
        return read_vectors(source, file, member)
