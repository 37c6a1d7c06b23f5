"""From the paths that a user names to documents."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gstl_cli.corpus.document import Document
from gstl_cli.corpus.readers.plain import read_plain
from gstl_cli.corpus.settings import ReadSettings
from gstl_cli.corpus.streams import decode, read_bytes, source_name


def find_files(paths: Sequence[str], files_from: str | None = None) -> list[str]:
    """The files that `paths` stand for, in order."""
    files: list[str] = []
    for path in paths:
        files += sorted(map(str, Path(path).rglob("*.txt"))) if Path(path).is_dir() else [path]
    return files


def read_documents(
    file: str, settings: ReadSettings, *, pretokenized: bool = False
) -> Iterator[Document]:
    """The documents of one file; `-` is standard input."""
    source = source_name(file)
    text = decode(read_bytes(file), source, settings.encoding)
    return read_plain(text, source, pretokenized=pretokenized)
