"""Every method on every quality suite, as a Markdown table: `python -m benchmarks.accuracy`."""

import argparse
import json
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import fmean

from gstl_cli.analysis.settings import METHODS

SWAP_SEEDS = range(5)


def score(shared: Path, suite: str, *options: str, seed: int = 0) -> dict[str, float]:
    """The figures of one suite, from the data folder's own scorer."""
    gstl = shlex.join([sys.executable, "-m", "gstl_cli"])
    command = [sys.executable, shared / "tools/score", suite, "--gstl", gstl, "--seed", str(seed)]
    return json.loads(subprocess.check_output([*command, "--", *options]).splitlines()[-1])


def row(shared: Path, *options: str) -> list[str]:
    articles, collections = (
        score(shared, suite, *options) for suite in ("articles", "collections")
    )
    swaps = fmean(score(shared, "swaps", *options, seed=seed)["ap"] for seed in SWAP_SEEDS)
    figures = articles["ap"], collections["ap"], swaps, score(shared, "terms", *options)["f1"]
    cells = [f"{figure:.3f}" for figure in figures]
    if articles["flagged_per_text"]:
        for suite in articles, collections:
            cells.append(f"{suite['flag_precision']:.2f} of {suite['flagged_per_text']:.1f}")
        cells.append(f"{score(shared, 'null', *options)['flagged_per_text']:.2f}")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("shared", type=Path, help="the data folder, with corpora/ and labels/")
    parser.add_argument("proxy", help="a vector file or a proxy's name")
    parser.add_argument("methods", nargs="*", default=METHODS, help="(default: all)")
    options = parser.parse_args()
    columns = ["method", "articles", "collections", "swaps", "terms"]
    columns += ["article flags", "collection flags", "null flags"]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for method in options.methods:
        cells = row(options.shared, "--proxy", options.proxy, "--method", method)
        print(f"| {' | '.join([method, *cells])} |", flush=True)


if __name__ == "__main__":
    main()
