"""How much gstl will read at once. Each limit lies well above real use."""

from collections.abc import Iterable
from typing import TypeVar

from gstl_cli.runtime.errors import InputError

PIECE = 1 << 20
"""Long text is read, and handed on, in about this many bytes or characters at a time."""
RECORD = 128 << 20
"""The most that is held whole: a row, a stretch with no sentence end, a PDF, a Markdown file."""
COMPRESSION_RATIO = 500
"""Prose packs about fourfold. The ratio is not judged until `UNPACKED_FREELY` bytes are out."""
UNPACKED_FREELY = 32 << 20

Block = TypeVar("Block", str, bytes)


def oversized(what: str) -> InputError:
    """The error for something past `RECORD`."""
    return InputError(f"{what} is over the limit of {RECORD >> 20} MB. Split it into parts.")


def gather(blocks: Iterable[Block], source: str) -> list[Block]:
    """All the blocks of a file whose format cannot be streamed."""
    gathered, size = [], 0
    for block in blocks:
        gathered.append(block)
        size += len(block)
        if size > RECORD:
            raise oversized(f"{source}: this kind of file is read whole, and it")
    return gathered


def check_ratio(source: str, packed: int, unpacked: int) -> None:
    """Refuse a decompression bomb."""
    if unpacked > max(UNPACKED_FREELY, COMPRESSION_RATIO * packed):
        raise InputError(
            f"{source}: unpacks to over {COMPRESSION_RATIO} times its size, which prose does not. "
            "If it is sound, unpack it first."
        )
