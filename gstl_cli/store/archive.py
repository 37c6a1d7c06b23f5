"""The container for stored counts and fits: an uncompressed zip of `.npy` arrays and JSON."""

import hashlib
import io
import json
import math
import sys
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.writing import STANDARD_STREAM, open_output

VERSION = 1
Members = Mapping[str, Any]
"""Each value is an array of numbers, or anything that JSON can hold."""

_MAKERS = {"counts": "gstl cooccur", "fit": "gstl fit"}
_ZIP_MAGIC = b"PK\x03\x04"
# All that zipfile, json, numpy and a constructor raise when given something malformed.
_MALFORMED = (
    zipfile.BadZipFile,
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def write_archive(target: str | Path, kind: str, members: Members) -> None:
    """Write `members` atomically to a file, or to standard output for `-`."""
    if str(target) == STANDARD_STREAM and sys.stdout.isatty():
        raise InputError("stdout: is a terminal, and this is binary. Pipe it, or name a file.")
    with open_output(target) as stream, zipfile.ZipFile(_Forward(stream), "w") as archive:
        for name, value in {"gstl": {"kind": kind, "version": VERSION}, **members}.items():
            is_array = isinstance(value, np.ndarray)
            entry = zipfile.ZipInfo(name + (".npy" if is_array else ".json"))
            entry.create_system = 3  # The default differs between platforms.
            with archive.open(entry, "w", force_zip64=True) as member:
                if is_array:
                    array = np.asarray(value, order="C")
                    npy.write_array_header_1_0(member, npy.header_data_from_array_1_0(array))
                    member.write(array.reshape(-1).view(np.uint8).data)
                else:
                    member.write(json.dumps(value, separators=(",", ":")).encode())


class _Forward:
    """Hides `seek`, so that a file and a pipe get the same bytes."""

    def __init__(self, stream: BinaryIO) -> None:
        self.write = stream.write
        self.flush = stream.flush

    def close(self) -> None:
        """The stream is closed by whoever opened it."""


class Archive:
    """An open file. A member is read, and its checksum tested, only when it is asked for."""

    def __init__(self, name: str, kind: str, members: zipfile.ZipFile) -> None:
        self.name = name
        self._kind = kind
        self._zip = members

    def __contains__(self, member: str) -> bool:
        return not {f"{member}.npy", f"{member}.json"}.isdisjoint(self._zip.namelist())

    def json(self, member: str) -> Any:
        with self.checking():
            return json.loads(self._read(f"{member}.json"))

    def array(
        self, member: str, kinds: str = "biuf", shape: tuple[int | None, ...] | None = None
    ) -> NDArray[Any]:
        """A read-only array whose `dtype.kind` is among `kinds`; None in `shape` is any length."""
        with self.checking():
            data = self._read(f"{member}.npy")
            header = io.BytesIO(data)
            self.require(npy.read_magic(header) == (1, 0))
            found, fortran_order, dtype = npy.read_array_header_1_0(header)
            self.require(dtype.kind in kinds and not fortran_order)
            if shape is not None:
                self.require(all(a in (None, b) for a, b in zip(shape, found, strict=True)))
            return np.frombuffer(data, dtype, math.prod(found), header.tell()).reshape(found)

    def digest(self, prefix: str = "") -> str:
        """An identity for the members whose names start with `prefix`, without reading them."""
        listing = [
            (entry.filename, entry.file_size, entry.CRC)
            for entry in self._zip.infolist()
            if entry.filename.startswith(prefix)
        ]
        return hashlib.sha256(json.dumps(sorted(listing)).encode()).hexdigest()

    def require(self, condition: object) -> None:
        """Call the file damaged unless `condition` holds."""
        if not condition:
            raise _damaged(self.name, self._kind)

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Call the file damaged if building something from its members fails."""
        try:
            yield
        except _MALFORMED as error:
            raise _damaged(self.name, self._kind) from error

    def _read(self, filename: str) -> bytes:
        # With nothing compressed, no member can take more memory than the file's size.
        self.require(self._zip.getinfo(filename).compress_type == zipfile.ZIP_STORED)
        return self._zip.read(filename)


@contextmanager
def open_archive(source: str | Path, kind: str) -> Iterator[Archive]:
    """Open a file of `kind` ("counts" or "fit"), or standard input for `-`."""
    piped = str(source) == STANDARD_STREAM
    name = "standard input" if piped else str(source)
    remedy = f"Make it with '{_MAKERS[kind]}'."
    with ExitStack() as stack:
        try:
            stream = sys.stdin.buffer if piped else stack.enter_context(Path(source).open("rb"))
            start = stream.read(len(_ZIP_MAGIC))
            if start != _ZIP_MAGIC:
                fault = f"is not a gstl {kind} file" if start else "is empty"
                raise InputError(f"{name}: {fault}. {remedy}")
            if piped or not stream.seekable():
                stream = io.BytesIO(start + stream.read())
        except OSError as error:
            raise InputError(f"{name}: cannot be read ({error.strerror}). {remedy}") from error
        try:
            archive = Archive(name, kind, stack.enter_context(zipfile.ZipFile(stream)))
        except _MALFORMED as error:
            raise _damaged(name, kind) from error
        if "gstl" not in archive:
            raise InputError(f"{name}: is not a gstl {kind} file. {remedy}")
        with archive.checking():
            header = archive.json("gstl")
            if header["version"] > VERSION:
                raise InputError(
                    f"{name}: has format version {header['version']}, and this gstl reads up to "
                    f"{VERSION}. Upgrade gstl."
                )
            if header["kind"] != kind:
                raise InputError(
                    f"{name}: comes from '{_MAKERS[header['kind']]}', but this step needs the "
                    f"output of '{_MAKERS[kind]}'."
                )
        yield archive


def _damaged(name: str, kind: str) -> InputError:
    return InputError(f"{name}: is damaged or cut short. Make it again with '{_MAKERS[kind]}'.")
