"""A file, or standard input, as blocks of bytes and then of text."""

import codecs
import io
import math
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from gstl_cli.corpus import limits
from gstl_cli.runtime.errors import InputError
from gstl_cli.runtime.writing import STANDARD_STREAM

_COMPRESSIONS = {b"\x1f\x8b": "gz", b"BZh": "bz2", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zst"}
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def source_name(file: str) -> str:
    """The file as messages and quotations call it."""
    return "stdin" if file == STANDARD_STREAM else file


def read_bytes(file: str, size: int | None = None) -> Generator[bytes, None, None]:
    """Blocks of `size` bytes, unpacked if the file is compressed, whatever its name says."""
    source, size = source_name(file), size or limits.PIECE
    try:
        opened = nullcontext(sys.stdin.buffer) if file == STANDARD_STREAM else Path(file).open("rb")  # noqa: SIM115
        with opened as stream:
            head = stream.read(size)
            packing = next((v for k, v in _COMPRESSIONS.items() if head.startswith(k)), None)
            if packing:
                yield from _unpack(_Metered(head, stream), packing, source, size)
            elif head:
                yield head
                yield from iter(lambda: stream.read(size), b"")
    except FileNotFoundError as error:
        raise InputError(f"{source}: no such file or folder. Check the path.") from error
    except OSError as error:
        raise InputError(
            f"{source}: cannot be read ({error.strerror}). Check the path and its permissions."
        ) from error


class _Metered(io.RawIOBase):
    """Gives back `head` and then the rest of `stream`, counting the bytes taken."""

    def __init__(self, head: bytes, stream: BinaryIO) -> None:
        self.head, self.stream, self.taken = io.BytesIO(head), stream, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.head.read(len(buffer)) or self.stream.read(len(buffer))
        buffer[: len(data)] = data
        self.taken += len(data)
        return len(data)


def _unpack(packed: _Metered, packing: str, source: str, size: int) -> Iterator[bytes]:
    from xopen import xopen

    unpacked = 0
    try:
        with xopen(io.BufferedReader(packed), "rb", format=packing, threads=0) as stream:
            while block := stream.read(size):
                unpacked += len(block)
                limits.check_ratio(source, packed.taken, unpacked)
                yield block
    except InputError:
        raise
    except Exception as error:  # Every codec has its own class of error.
        raise InputError(
            f"{source}: a damaged or cut-off .{packing} file ({error}). Copy or download it again."
        ) from error


def decode(blocks: Iterator[bytes], source: str, encoding: str | None) -> Iterator[str]:
    """Blocks of text with LF line ends and no byte-order mark."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line, decoder = 1, None if encoding is None else _decoder(encoding)
    for number, block in enumerate(chain(blocks, [b""])):
        # ASCII reads the same either way, so the first block with anything else decides.
        if decoder is None and not block.isascii():
            block, encoding = _detect(block, blocks, source)
            decoder = _decoder(encoding)
        try:
            text = decoder.decode(block, final=not block) if decoder else block.decode("ascii")
        except UnicodeError as error:
            line += block.count(b"\n", 0, getattr(error, "start", 0))
            raise InputError(
                f"{source}: line {line} is not valid {encoding}. "
                "Give the right --encoding, or save the whole file as UTF-8."
            ) from error
        if number == 0:
            # Exports from databases do hold the odd NUL.
            if text.count("\0") > 2 + len(text) // 1000:
                raise _not_text(source)
            text = text.removeprefix("\ufeff")
        # Translating costs more than decoding, so it runs only on a CR, here or held over.
        if "\r" in text or newlines.getstate()[1]:
            text = newlines.decode(text, final=not block)
        if text:
            yield text
            line += text.count("\n")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # Refuses the codecs that are not for text, such as hex.
        return codecs.getincrementaldecoder(encoding)()
    except LookupError as error:
        raise InputError(
            f"--encoding {encoding}: no such encoding. Try utf-8, cp1252, cp1251 or shift_jis."
        ) from error


def _detect(block: bytes, rest: Iterator[bytes], source: str) -> tuple[bytes, str]:
    """The block with the one after it, and their encoding."""
    from charset_normalizer import from_bytes

    following = next(rest, b"")
    both, end = block + following, len(block)
    # The sample must not stop inside a character; steps of two suit UTF-16 as well.
    while end < len(both) and not both[end - 2 : end].isascii():
        end += 2
    # Judging how tidy the text looks is switched off: it takes UTF-8 formulas for Windows-1252.
    match = from_bytes(
        both[:end],
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
    ).best()
    if match is None:
        raise _not_text(source)
    return both, match.encoding


def _not_text(source: str) -> InputError:
    return InputError(
        f"{source}: a binary file, or text in an unusual encoding. "
        "Save it as UTF-8 text, or name its --encoding (such as utf-16-le or cp1251)."
    )


def split_lines(blocks: Iterable[str], source: str) -> Iterator[str]:
    """The lines of the text, without their ends."""
    pending: list[str] = []
    size, line = 0, 1
    for block in blocks:
        first, *others = block.split("\n")
        pending.append(first)
        size += len(first)
        if size > limits.RECORD:
            raise limits.oversized(f"{source}: line {line}")
        if others:
            yield "".join(pending)
            pending = [others.pop()]
            yield from others
            size, line = len(pending[0]), line + 1 + len(others)
    if size:
        yield "".join(pending)
