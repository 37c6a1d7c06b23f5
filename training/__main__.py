"""Cross-validate the learned models by field, and with --write put them in the package."""

import argparse
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from gstl_cli.analysis.scoring.forest import Signals, path_of
from gstl_cli.analysis.scoring.terms import weigh
from gstl_cli.analysis.scoring.verdict import verdict
from gstl_cli.proxy.loading import open_proxy
from gstl_cli.runtime.arrays import Floats
from training.boosting import Recipe, grow
from training.examples import Example, read_examples
from training.logistic import regress
from training.texts import sense_texts, term_texts
from training.validation import Judge, Outcome, cross_validate, figures

Learner = Callable[[Sequence[Example]], Judge]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/ and labels/")
    parser.add_argument("glove", help="glove.6B.50d.txt")
    parser.add_argument("--ablate", action="store_true", help="also try with parts left out")
    parser.add_argument("--write", action="store_true", help="replace the package's models")
    options = parser.parse_args()
    proxies = {"GloVe 50d": open_proxy(options.glove), "minilm": open_proxy("minilm")}

    examples = read_examples(sense_texts(options.data), proxies)
    recipe = Recipe(list(examples[0].signals))
    learners = {"default": partial(_trees, recipe)}
    if options.ablate:
        learners.update(_ablations(examples[0].groups))
    if options.write:
        path_of("shifted").write_text(grow(examples, recipe).to_json())
    _print_table(examples, learners)

    examples = read_examples(term_texts(options.data), proxies)
    _print_table(examples, {"terms": _terms})
    if options.write:
        path_of("terms").write_text(json.dumps(regress(examples), indent=1) + "\n")


def _ablations(groups: Mapping[str, Signals]) -> Iterator[tuple[str, Learner]]:
    every = [signal for group in groups.values() for signal in group]
    for name, group in groups.items():
        yield f"only {name}", partial(_trees, Recipe(list(group)))
        yield f"without {name}", partial(_trees, Recipe([s for s in every if s not in group]))
    yield "logistic regression", _linear
    yield "50 trees of depth 2", partial(_trees, Recipe(every, 50, 2))
    yield "600 trees of depth 7", partial(_trees, Recipe(every, 600, 7))


def _trees(recipe: Recipe, examples: Sequence[Example]) -> Judge:
    return partial(_judged, grow(examples, recipe).log_odds)


def _linear(examples: Sequence[Example]) -> Judge:
    return partial(_judged, partial(weigh, weights=regress(examples)))


def _judged(log_odds: Callable[[Signals], Floats], example: Example) -> Outcome:
    return Outcome(example, *verdict(example.senses, log_odds(example.signals), example.fit.scores))


def _terms(examples: Sequence[Example]) -> Judge:
    weights = regress(examples)
    return lambda example: Outcome(example, weigh(example.signals, weights), np.zeros(0, bool))


def _print_table(examples: Sequence[Example], learners: Mapping[str, Learner]) -> None:
    heading = None
    for name, learn in learners.items():
        for proxy, results in figures(cross_validate(examples, learn)).items():
            if heading is None:
                heading = ["model", "proxy", *results]
                print(f"\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
            cells = [name, proxy, *(f"{value:.3f}" for value in results.values())]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
