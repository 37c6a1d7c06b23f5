"""Tell what a file is by its first bytes, never its suffix, and read it or say why not."""

import codecs
import itertools
import re
from collections.abc import Iterator

from gstl_cli.proxy.formats.binary import read_binary
from gstl_cli.proxy.formats.text import HEADER, NUMBER, read_text
from gstl_cli.proxy.table import FETCH_AGAIN, Table
from gstl_cli.runtime.errors import InputError

_SAMPLE_BYTES = 4096
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19]")
_REFUSED = {
    rb"\s*\Z": f"is empty. {FETCH_AGAIN}",
    rb"(?i)\s*(<!doctype\s+html|<html(>|\s+[a-z])|<head>|<\?xml\s+v)": (
        "is a web page, as a failed download leaves. Download the file from its direct address."
    ),
    rb"version https://git-lfs": (
        "is a Git LFS pointer, not the file itself. Run 'git lfs pull' in its repository."
    ),
    rb"\x80[\x02-\x05]": (
        "is a pickle, such as gensim's .kv and .model, and opening one can run code. If you trust "
        "it, load it in gensim and call save_word2vec_format('vectors.txt') on it or its .wv."
    ),
    rb"\xba\x16\x4f\x2f": (
        "is a fastText model, not a word2vec binary. Give the .vec file that comes with it."
    ),
}
_UNKNOWN = "is not a GloVe or word2vec file. Convert it to text with a word and its vector a line."


def read_table(source: str, chunks: Iterator[bytes]) -> Table:
    """Read word vectors from a file's uncompressed bytes."""
    head = next(chunks, b"")
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = codecs.iterdecode(itertools.chain([head], chunks), "utf-16", "replace")
        return read_table(source, map(str.encode, text))
    head = head.removeprefix(codecs.BOM_UTF8)
    for signature, fault in _REFUSED.items():
        if re.match(signature, head):
            raise InputError(f"{source}: {fault}")
    if b"\n" not in head and b"\r" in head:
        head, chunks = head.replace(b"\r", b"\n"), (c.replace(b"\r", b"\n") for c in chunks)
    header = HEADER.match(head)
    if not _is_binary(head[header.end() if header else 0 :]):
        return read_text(source, head, chunks)
    if header:
        return read_binary(source, header, chunks)
    raise InputError(f"{source}: {_UNKNOWN}")


def _is_binary(body: bytes) -> bool:
    last_fields = body.partition(b"\n")[0].rsplit(maxsplit=2)[1:]
    if len(last_fields) == 2 and all(map(NUMBER.fullmatch, last_fields)):
        return False
    sample = body[:_SAMPLE_BYTES]
    # The sample may end in mid-character, which an incremental decoder lets pass.
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    return bool(_CONTROL.search(sample)) or "\ufffd" in text
