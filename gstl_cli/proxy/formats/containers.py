"""A vector file's bytes, out of whatever it was compressed or zipped in."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import PurePosixPath
from typing import IO

from xopen import xopen

from gstl_cli.proxy.formats.recognition import read_table
from gstl_cli.proxy.table import FETCH_AGAIN, Table
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.progress import progress

MAX_COMPRESSION_RATIO = 100
CHUNK_BYTES = 1 << 22


def read_vectors(source: str, file: IO[bytes], member: str | None = None) -> Table:
    """Read a seekable file, or that `member` of it if it is a zip."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    zipped = file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")
    file.seek(0)
    if member and not zipped:
        raise InputError(f"{source}: is not a zip, so it has no members. Leave out ':{member}'.")
    with ExitStack() as stack:
        with _unpacking(source):
            if zipped:
                archive = stack.enter_context(zipfile.ZipFile(file))
                chosen = _choose(source, archive, member)
                stream, size = archive.open(chosen), min(size, chosen.compress_size)
            else:
                stream = xopen(file, "rb", threads=0)
        stack.enter_context(stream)
        advance = stack.enter_context(progress("Reading the proxy", unit="MB"))
        return read_table(source, _chunks(source, stream, size, advance))


@contextmanager
def _unpacking(source: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Each decompressor has exceptions of its own.
        raise InputError(
            f"{source}: is cut off or cannot be unpacked ({error}). {FETCH_AGAIN}"
        ) from error


def _choose(source: str, archive: zipfile.ZipFile, member: str | None) -> zipfile.ZipInfo:
    members = {
        info.filename: info
        for info in archive.infolist()
        if not info.is_dir() and not PurePosixPath(info.filename).name.startswith(".")
    }
    if not members:
        raise InputError(f"{source}: is an empty zip. {FETCH_AGAIN}")
    first = next(iter(members))
    if member in members or (not member and len(members) == 1):
        return members[member or first]
    raise InputError(
        f"{source}: holds {', '.join(list(members)[:12])}{', …' * (len(members) > 12)}. "
        f"Choose one, as in --proxy {source}:{first}"
    )


def _chunks(
    source: str, stream: IO[bytes], packed_size: int, advance: Callable[[float], None]
) -> Iterator[bytes]:
    room = max(MAX_COMPRESSION_RATIO * packed_size, CHUNK_BYTES)
    with _unpacking(source):
        while chunk := stream.read(CHUNK_BYTES):
            room -= len(chunk)
            if room < 0:
                raise InputError(
                    f"{source}: unpacks to over {MAX_COMPRESSION_RATIO} times its size, as word "
                    "vectors do not. If you trust it, unpack it first."
                )
            advance(len(chunk) / 1e6)
            yield chunk
