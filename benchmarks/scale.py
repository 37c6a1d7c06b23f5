"""Counting at ten times the size, with and without new pairs."""

import string
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.counting import cooccur, prepare
from benchmarks.harness import Bench, Row

TIMES = 10


def run(bench: Bench) -> Iterator[Row]:
    articles, tokens = prepare(bench)
    output = ("-o", bench.scratch / "scale.gstl")
    for form, once, options in (("raw", articles, ()), ("tokens", tokens, ("--pretokenized",))):
        repeated = _write(bench.scratch / f"repeated{once.suffix}", once, distinct=False)
        (small,) = bench.compare(partial(cooccur, once, *options, *output))
        large = cooccur(repeated, *options, *output, "--min-count", 5 * TIMES)
        repeated.unlink()
        note = f"{large.seconds / small.seconds:.1f} times as long as 15M words"
        yield Row(f"cooccur, 15M words ({form})", small)
        yield Row(f"cooccur, 150M words ({form}), the same pairs", large, note=note)

    varied = _write(bench.scratch / "varied.txt", tokens, distinct=True)
    for cap in ((), ("--max-vocab", 20_000)):
        large = cooccur(varied, "--pretokenized", *output, *cap)
        note = f"{large.seconds / small.seconds:.1f} times as long as 15M words"
        work = " ".join(["cooccur, 150M words (tokens), ten times the pairs", *map(str, cap)])
        yield Row(work, large, note=note)
    varied.unlink()


def _write(path: Path, once: Path, *, distinct: bool) -> Path:
    """Ten copies. Distinct ones each have their alphabet rotated: worse than any real corpus."""
    text, letters = once.read_bytes(), string.ascii_lowercase.encode()
    with path.open("wb") as file:
        for turn in range(TIMES):
            rotation = bytes.maketrans(letters, letters[turn:] + letters[:turn])
            file.write(text.translate(rotation) if distinct else text)
    return path
