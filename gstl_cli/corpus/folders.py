"""The files of a folder that hold its text."""

import logging
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from gstl_cli.corpus import formats
from gstl_cli.corpus.streams import read_bytes
from gstl_cli.runtime.errors import InputError

log = logging.getLogger(__name__)

WIKI_INDEX = "wiki-index.jsonl"
_OWN = "written by gstl"
_HEAD = 4096
_OWN_OUTPUT = re.compile(
    rb"""
      source [\t,] (?: rank[\t,]word | other[\t,]mmd ) [\t,]                  # TSV and CSV
    | (?:\[\n)? \{"source":\ "[^\n]*?",\ (?: "rank":\ \d+,\ "word" | "other":[^\n]*"mmd" ):
    | (?:[^\n]*\n){2,9} \ *\#\ +word\ [^\n]*score\ +count                     # the table
    | source\ +other\ +MMD
    | <!(?i:doctype\ html)> .{0,500} <meta\ name="generator"\ content="gstl
    """,
    re.VERBOSE | re.DOTALL,
)
_VECTORS = re.compile(rb"(?:\d+ \d+ ?\r?\n)?\S+(?: -?\d[\d.e+-]*){8}")


def files_in(folder: str) -> list[str]:
    """Every text file under `folder`, by name. What is left out is counted aloud."""
    files, skipped = [], Counter[str]()
    redirected = _redirected_output()
    for entry in _walk(folder, set()):
        reason = _reason_to_skip(entry, redirected)
        if reason is None:
            files.append(entry.path)
        elif reason != _OWN:
            skipped[reason] += 1
    kinds = ", ".join(f"{number} {kind}" for kind, number in skipped.most_common(6))
    if not files:
        raise InputError(
            f"{folder}: holds no text files{f' (only {kinds})' if kinds else ''}. "
            "Add .txt, .md, .html, .jsonl, .csv, .tsv, .pdf or .docx files, or name files singly."
        )
    if total := skipped.total():
        log.warning(
            f"{folder}: skipped {total:,} other file{'s' * (total > 1)} ({kinds}). "
            "Name a file to have it read."
        )
    return files


def _reason_to_skip(entry: os.DirEntry[str], redirected: list[os.stat_result]) -> str | None:
    kind = formats.suffix(entry.name)
    if entry.name == WIKI_INDEX or kind == ".gstl":
        return _OWN
    # A name like README or minutes.2019 says nothing of the format.
    bare = not kind or kind[1:].isdigit()
    if not bare and kind not in formats.BY_SUFFIX:
        return kind
    if not os.path.isfile(entry):  # noqa: PTH113 (never raises)
        return "special or dangling"
    head = _head(entry.path)
    if _OWN_OUTPUT.match(head) or any(os.path.samestat(Path(entry).stat(), o) for o in redirected):
        return _OWN
    if _VECTORS.match(head):
        return "of vectors"
    if bare and b"\0" in head and not head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "binary"
    # JSON in a folder is far more often settings or metadata than text.
    return kind if kind == ".json" else None


def _walk(folder: str, visited: set[Path]) -> Iterator[os.DirEntry[str]]:
    """All but hidden files and Word's lock files. Links are followed, each folder once."""
    if (real := Path(folder).resolve()) in visited:
        return
    visited.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(
            f"{folder}: cannot be listed ({error.strerror}). Check its permissions."
        ) from error
    for entry in entries:
        if not entry.name.startswith((".", "~$")):
            is_folder = os.path.isdir(entry)  # noqa: PTH112 (never raises)
            yield from _walk(entry.path, visited) if is_folder else [entry]


def _head(file: str) -> bytes:
    # A file that cannot be read is reported when its turn comes.
    with suppress(InputError), closing(read_bytes(file, _HEAD)) as blocks:
        return next(blocks, b"")
    return b""


def _redirected_output() -> list[os.stat_result]:
    """In `gstl scan . > out.txt` the shell has made out.txt before the folder is listed."""
    outputs = []
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            outputs.append(os.fstat(stream.fileno()))
    return outputs
