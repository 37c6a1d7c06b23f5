"""Writes that leave the earlier file whole if they are cut short."""

import os
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from gstl_cli.runtime.errors import InputError

STANDARD_STREAM = "-"


@contextmanager
def open_output(target: str | Path) -> Iterator[BinaryIO]:
    """Open a stream whose bytes become `target` only if the block succeeds; `-` is stdout."""
    if str(target) == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    # `Path` would drop the final slash, and write a file under the folder's name.
    if str(target).endswith(("/", os.sep)) or os.path.isdir(target):  # noqa: PTH112 (never raises)
        raise InputError(f"{target}: is a folder. Give the name of a file.")
    try:
        if Path(target).exists() and not Path(target).is_file():
            # A device or a named pipe must be written to, never replaced.
            with Path(target).open("wb") as stream:
                yield stream
        else:
            yield from _replace(Path(target).resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"{target}: cannot be written ({error.strerror or error}). "
            "Free some space or choose another place; any earlier file is unchanged."
        ) from error


def _replace(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("xb") as stream:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def refuse_overwriting(target: str | Path, inputs: Iterable[str | Path]) -> None:
    """Raise if writing `target` would destroy one of `inputs`, under whatever name."""
    if str(target) != STANDARD_STREAM and any(_is_same(source, target) for source in inputs):
        raise InputError(f"{target}: is also an input. Choose another output path.")


def _is_same(source: str | Path, target: str | Path) -> bool:
    """Standard input too may be the file, as in `- -o notes.txt < notes.txt`."""
    with suppress(OSError, ValueError):
        return Path(target).is_file() and os.path.samefile(  # noqa: PTH121 (takes a descriptor)
            sys.stdin.fileno() if source == STANDARD_STREAM else source, target
        )
    return False
