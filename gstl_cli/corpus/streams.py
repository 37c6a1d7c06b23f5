"""A file, or standard input, as blocks of bytes and then of text."""

import codecs
import io
import math
import re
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
# Nearly any bytes decode as Windows-1252. These are the ones that Western text does not hold.
_GARBLED = re.compile(
    rb"""[\x80-\xff] (?:
      (?<=[\xc2-\xc5\xce-\xd1]) [\x80-\xbf] | (?<=[\xe2\xef\xf0]) [\x80-\xbf]{2,3}  # UTF-8
    | (?<=[\xc0-\xff]) [\xc0-\xff]{3,}                                              # another script
    | (?<=[a-z][\x8e\xc0-\xd6]) | (?<=[\d ][\xd0\xd1]) (?=[\d ])                    # Mac Roman
    | (?<=[a-z][\xb1\xb3\xb6\xb9\xbc\xbe\xbf]) (?=[a-z])                            # Polish
    )""",
    re.VERBOSE,
)
_ASCII = bytes(range(128))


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
    guessing = encoding is None
    for number, block in enumerate(chain(blocks, [b""])):
        # ASCII reads the same either way, so the first block with anything else decides.
        if decoder is None and not block.isascii():
            block, encoding = _detect(block, blocks, source)
            decoder = _decoder(encoding)
        if guessing and encoding == "cp1252" and (start := _garbled_from(block)) is not None:
            raise _undecodable(source, line + block.count(b"\n", 0, start), encoding)
        try:
            text = decoder.decode(block, final=not block) if decoder else block.decode("ascii")
        except UnicodeError as error:
            line += block.count(b"\n", 0, getattr(error, "start", 0))
            raise _undecodable(source, line, encoding) from error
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
    if match is None and b"\0" in block:
        raise _not_text(source)
    if match is None or (match.encoding == "cp1252" and _garbled_from(both) is not None):
        return both, "utf_8"  # Which fails, and so finds the line at fault.
    return both, match.encoding


def _garbled_from(block: bytes) -> int | None:
    """Where a block starts to be nonsense in Windows-1252, if over a tenth of its accents are."""
    found = list(_GARBLED.finditer(block))
    garbled = sum(len(match[0]) for match in found)
    return found[0].start() if 10 * garbled > len(block.translate(None, _ASCII)) else None


def _undecodable(source: str, line: int, encoding: str | None) -> InputError:
    return InputError(
        f"{source}: line {line} is not valid {encoding}. Mend that line, or give the file's "
        "--encoding (such as cp1252, cp1251 or mac_roman)."
    )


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
