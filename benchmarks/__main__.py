"""Time each step of gstl beside its peer, and print a table of ratios and peak memory."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import HEADER, Bench, UnavailableError, format_row

# Each is a module here with `run(bench: Bench) -> Iterator[Row]`.
COMPARISONS = [
    "counting",
    "scale",
    "scanning",
    "commands",
    "mittens_package",
    "solver",
    "large_fit",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(COMPARISONS)} (default: all)")
    parser.add_argument(
        "--shared",
        type=Path,
        default=Path(__file__).parents[2] / "shared",
        help="the data folder, with corpora/ in it (default: beside the checkout)",
    )
    parser.add_argument("--glove", type=Path, help="the file glove.6B.50d.txt")
    parser.add_argument("--stanford", type=Path, help="the folder with vocab_count and cooccur")
    parser.add_argument("--repeats", type=int, default=3, help="the fastest of these runs counts")
    options = parser.parse_args()
    if unknown := set(options.names) - set(COMPARISONS):
        parser.error(f"no such comparison: {', '.join(sorted(unknown))}")

    print(HEADER, flush=True)
    with tempfile.TemporaryDirectory(prefix="gstl-benchmarks-") as scratch:
        os.environ["GSTL_CACHE_DIR"] = str(Path(scratch) / "cache")
        given = (options.glove, options.stanford)
        glove, stanford = (path and path.resolve() for path in given)
        bench = Bench(options.shared.resolve(), glove, stanford, Path(scratch), options.repeats)
        for name in options.names or COMPARISONS:
            try:
                for row in importlib.import_module(f"benchmarks.{name}").run(bench):
                    print(format_row(row), flush=True)
            except UnavailableError as reason:
                print(f"Skipped {name}: {reason}.", file=sys.stderr)


if __name__ == "__main__":
    main()
