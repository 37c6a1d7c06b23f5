"""A file of named arrays that opens by memory map and knows when it has been damaged.

It is one line of JSON, then the arrays' bytes, each aligned. Reading every byte to check it
would undo the point of mapping, so the file is given a modification time that its header
records, and the checksum is verified only when something has touched the file since.
"""

import json
import mmap
import os
import time
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gstl_cli.runtime.writing import open_output

Arrays = Mapping[str, NDArray[Any]]

_ALIGNMENT = 64


@dataclass(frozen=True)
class Entry:
    """Arrays, with a few notes on them."""

    arrays: Arrays
    notes: Mapping[str, str] = field(default_factory=dict)


def checksum(arrays: Iterable[NDArray[Any]], start: int = 0) -> int:
    """CRC-32 of the arrays' bytes."""
    for array in arrays:
        start = zlib.crc32(_raw(array), start)
    return start


def _raw(array: NDArray[Any]) -> memoryview:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data


def _layout(arrays: Arrays) -> list[Any]:
    return [[name, array.dtype.str, array.shape] for name, array in arrays.items()]


def _seal(entry: Entry) -> int:
    description = json.dumps([_layout(entry.arrays), entry.notes]).encode()
    return checksum(entry.arrays.values(), zlib.crc32(description))


def write_entry(path: Path, stamp: str, entry: Entry) -> None:
    """Write `entry` as the one that goes with `stamp`."""
    # In the past, so that no later write can land on it; even, as FAT keeps only those.
    sealed = int(time.time()) // 2 * 2 - 2
    header = {"stamp": stamp, "sealed": sealed, "checksum": _seal(entry), "notes": entry.notes}
    with open_output(path) as stream:
        stream.write(json.dumps(header | {"arrays": _layout(entry.arrays)}).encode() + b"\n")
        for array in entry.arrays.values():
            stream.write(bytes(-stream.tell() % _ALIGNMENT))
            stream.write(_raw(array))
    os.utime(path, (sealed, sealed))


def read_entry(path: Path, stamp: str | None) -> Entry | None:
    """Map the entry at `path`; None if it is missing, damaged or goes with another stamp."""
    try:
        with path.open("rb") as stream:
            modified = os.fstat(stream.fileno()).st_mtime
            content = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        header = json.loads(content.readline())
        if stamp not in (None, header["stamp"]):
            return None
        arrays, offset = {}, content.tell()
        for name, dtype, shape in header["arrays"]:
            offset += -offset % _ALIGNMENT
            array = np.frombuffer(content, dtype, int(np.prod(shape)), offset)
            arrays[name] = array.reshape(shape)
            offset += array.nbytes
        entry = Entry(arrays, header["notes"])
        whole = modified == header["sealed"] or _seal(entry) == header["checksum"]
    except (OSError, ValueError, TypeError, KeyError, SyntaxError, OverflowError):
        return None
    return entry if whole else None
