"""`gstl scan` beside a script built on gensim and the `mittens` package."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import mittens_script
from benchmarks.harness import GSTL, Bench, Row, Timing, measure

PEER = "gensim + mittens"
SAMPLE_STEP = 20


def run(bench: Bench) -> Iterator[Row]:
    glove, article = bench.glove_file(), bench.corpus("wiki/finance/option_finance.txt")

    def scan(path: Path, **env: str) -> Timing:
        return measure([*GSTL, "scan", path, "--proxy", glove, "--top", 20], env=env)

    def first_scan() -> Timing:
        with tempfile.TemporaryDirectory(dir=bench.scratch) as cache:
            return scan(article, GSTL_CACHE_DIR=cache)

    def script(vectors: Path, *files: Path) -> Timing:
        return measure([sys.executable, mittens_script.__file__, vectors, *files])

    ours, peer = bench.compare(first_scan, lambda: script(glove, article))
    yield Row("scan, one article, first use of GloVe", ours, PEER, peer)

    saved = bench.scratch / "glove.kv"
    mittens_script.load(str(glove)).save(str(saved))
    scan(article)
    ours, peer = bench.compare(lambda: scan(article), lambda: script(saved, article))
    yield Row("scan, one article, warm cache", ours, PEER, peer, "both memory-map the vectors")

    # Articles spaced evenly by size, so that the sample is as hard as the whole.
    folder = bench.corpus("wiki")
    articles = sorted(folder.rglob("*.txt"), key=lambda file: file.stat().st_size)
    sample = articles[SAMPLE_STEP // 2 :: SAMPLE_STEP]
    ours, start_up, peer = bench.compare(
        lambda: scan(folder), lambda: script(saved), lambda: script(saved, *sample)
    )
    each = (peer.seconds - start_up.seconds) / len(sample)
    whole = Timing(start_up.seconds + each * len(articles), peer.peak_bytes)
    note = f"the peer's time is scaled from {len(sample)} articles"
    yield Row(f"scan, {len(articles)} articles", ours, PEER, whole, note)
