"""A user's own list of words to leave out."""

from gstl_cli.corpus.lexicon import normalise
from gstl_cli.corpus.streams import decode, read_bytes


def read_stop_words(file: str, pretokenized: bool) -> tuple[str, ...]:
    """Spaces or lines part the words. For raw text so do commas, and `#` starts a comment."""
    text = "".join(decode(read_bytes(file), file, None))
    if pretokenized:
        return tuple(sorted(set(text.split())))
    lines = (line.partition("#")[0].replace(",", " ") for line in text.splitlines())
    return tuple(sorted({normalise(word).lower() for line in lines for word in line.split()}))
