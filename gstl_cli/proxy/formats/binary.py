"""word2vec binary: a text header, then each word, a space, its float32s and perhaps a line feed."""

import itertools
import re
from collections.abc import Iterable

import numpy as np

from gstl_cli.proxy.table import (
    FETCH_AGAIN,
    MAX_WORD_BYTES,
    Table,
    check_dimensions,
    check_values,
    decode_words,
)
from gstl_cli.runtime.errors import InputError


def read_binary(source: str, header: re.Match[bytes], chunks: Iterable[bytes]) -> Table:
    """Read the file whose first chunk matched `header`, and which goes on with `chunks`."""
    promised, dimensions = int(header[1]), int(header[2])
    check_dimensions(source, dimensions)
    record = re.compile(rb"\n?([^ \n]{0,%d}+) (.{%d})" % (MAX_WORD_BYTES, 4 * dimensions), re.S)
    words: list[bytes] = []
    values = bytearray()
    rest = b""
    for chunk in itertools.chain([header.string[header.end() :]], chunks):
        block, position = rest + chunk, 0
        while match := record.match(block, position):
            words.append(match[1])
            values += match[2]
            position = match.end()
        rest = block[position:]
        if len(rest) > MAX_WORD_BYTES + 4 * dimensions + 2:
            raise InputError(
                f"{source}: vector {len(words) + 1:,} is damaged, or its word is past the limit "
                f"of {MAX_WORD_BYTES:,} bytes. {FETCH_AGAIN}"
            )
    if len(words) != promised or rest.strip():
        fault = "is cut off" if len(words) < promised else "is damaged"
        raise InputError(
            f"{source}: {fault} after vector {len(words):,} of the {promised:,} that its header "
            f"promises. {FETCH_AGAIN}"
        )
    vectors = np.frombuffer(values, "<f4").reshape(-1, dimensions)
    return check_values(source, Table(decode_words(words), vectors))
