"""Arrays set aside between two passes over a corpus."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from gstl_cli.runtime.errors import InputError

_MEMORY_BYTES = 1 << 23


class Spool:
    """Records of one-dimensional arrays: all written, then read back in order."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._layouts: list[list[tuple[int, np.dtype[Any]]]] = []

    def append(self, arrays: Iterable[NDArray[Any]]) -> None:
        self._layouts.append([])
        try:
            for array in arrays:
                self._layouts[-1].append((array.nbytes, array.dtype))
                self._file.write(np.ascontiguousarray(array).data)
            self._file.flush()
        except OSError as error:
            raise InputError(
                f"{gettempdir()}: no room for temporary files ({error.strerror}). "
                "Free some space, or set TMPDIR to another folder."
            ) from error

    def __len__(self) -> int:
        return len(self._layouts)

    def __iter__(self) -> Iterator[list[NDArray[Any]]]:
        self._file.seek(0)
        for layout in self._layouts:
            yield [np.frombuffer(self._file.read(size), dtype) for size, dtype in layout]


@contextmanager
def open_spool() -> Iterator[Spool]:
    """A spool in memory while it is small, then in a file that vanishes even after a kill."""
    with SpooledTemporaryFile(_MEMORY_BYTES, buffering=1 << 16) as file:
        yield Spool(file)
