"""`gstl cooccur` beside Stanford's `vocab_count` and `cooccur`, on 15M words."""

import json
import lzma
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array

from benchmarks.harness import GSTL, Bench, Row, Timing, UnavailableError, measure
from gstl_cli.store.counts import load_counts

WINDOW, MIN_COUNT = 5, 5
RECORD = np.dtype([("row", "<i4"), ("column", "<i4"), ("weight", "<f8")])


def run(bench: Bench) -> Iterator[Row]:
    programs = [_program(bench, name) for name in ("vocab_count", "cooccur")]
    articles, tokens = prepare(bench)
    vocabulary, records = bench.scratch / "vocab.txt", bench.scratch / "cooccur.bin"
    ours = bench.scratch / "tokens.gstl"

    def stanford() -> Timing:
        words = [programs[0], "-min-count", MIN_COUNT, "-verbose", 0]
        pairs = [programs[1], "-vocab-file", vocabulary, "-window-size", WINDOW, "-verbose", 0]
        return measure(words, stdin=tokens, stdout=vocabulary) + measure(
            pairs, cwd=bench.scratch, stdin=tokens, stdout=records
        )

    peer, pretokenized, raw = bench.compare(
        stanford,
        lambda: cooccur(tokens, "--pretokenized", "-o", ours),
        lambda: cooccur(articles, "-o", bench.scratch / "raw.gstl"),
    )
    cells = _require_same(ours, vocabulary, records)
    name = "vocab_count + cooccur"
    yield Row(
        "cooccur --pretokenized, 15M words", pretokenized, name, peer, f"same {cells:,} cells"
    )
    yield Row("cooccur, the same articles as raw JSONL", raw, name, peer, "the peer gets tokens")


def cooccur(*arguments: str | Path | int) -> Timing:
    return measure([*GSTL, "cooccur", "--window", WINDOW, "--min-count", MIN_COUNT, *arguments])


def prepare(bench: Bench) -> tuple[Path, Path]:
    """The articles uncompressed, and as lower-case runs of letters, an article a line."""
    articles, tokens = bench.scratch / "general.jsonl", bench.scratch / "general.tokens.txt"
    if not tokens.exists():
        with lzma.open(bench.corpus("general.jsonl.xz")) as packed, articles.open("wb") as plain:
            shutil.copyfileobj(packed, plain)
        with articles.open("rb") as rows, tokens.open("w", newline="\n") as lines:
            for row in rows:
                print(*re.findall("[a-z]+", json.loads(row)["text"].lower()), file=lines)
    return articles, tokens


def _program(bench: Bench, name: str) -> str:
    for folder in (bench.stanford, bench.stanford / "build") if bench.stanford else ():
        if found := shutil.which(name, path=folder):
            return found
    raise UnavailableError(f"give --stanford FOLDER, with Stanford's {name} built in it")


def _require_same(ours: Path, vocabulary: Path, records: Path) -> int:
    corpus = load_counts(ours)
    theirs = {word: int(n) for word, n in map(str.split, vocabulary.read_text().splitlines())}
    if theirs != dict(zip(corpus.words, corpus.counts.tolist(), strict=True)):
        raise RuntimeError("The two vocabularies differ.")
    place = {word: number for number, word in enumerate(corpus.words)}
    numbers = np.array([0, *(place[word] for word in theirs)], np.int32)
    cells, table = np.fromfile(records, RECORD), corpus.table()
    expected = coo_array((cells["weight"], (numbers[cells["row"]], numbers[cells["column"]])))
    if table.nnz != len(cells) or abs(table - expected).max() > 1e-5:
        raise RuntimeError("The two tables differ.")
    return len(cells)
