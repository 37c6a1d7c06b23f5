"""The four experiments on Gaussian sensing."""

from dataclasses import asdict, replace
from functools import partial

import numpy as np

from gstl_cli.analysis.experiments.gaussian import SEARCH, Setting, draw
from gstl_cli.analysis.experiments.outcome import (
    ESTIMATORS,
    Outcome,
    Panel,
    Seed,
    Trials,
    as_rows,
)
from gstl_cli.model.losses.sensing import SensingLoss
from gstl_cli.model.penalty import RowPenalty, row_lengths
from gstl_cli.model.solver import solve, unmoved
from gstl_cli.runtime.arrays import Floats

_ERROR = "error, ‖Θ − ÛÛᵀ‖"
_SAMPLE_SHARES = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
_STRENGTHS = tuple(2.0**power for power in range(-4, 11))


def compare_estimators(setting: Setting, trials: Trials, debias: bool) -> Outcome:
    """The errors of proxy-only, gold-only and transfer."""
    errors, row_errors = np.transpose(trials.run(partial(_errors, setting, debias)), (1, 2, 0))
    lower, medians, upper = np.quantile(errors, [0.25, 0.5, 0.75], axis=1).tolist()
    columns = {
        "estimator": ESTIMATORS,
        "median": medians,
        "mean": errors.mean(axis=1).tolist(),
        "lower_quartile": lower,
        "upper_quartile": upper,
        "row_error": np.median(row_errors, axis=1).tolist(),
    }
    shares = np.linspace(0, 100, trials.count + 1)[1:].tolist()
    ranked = _by_estimator(np.sort(errors))
    return Outcome(
        f"Error with {_described(setting)}",
        asdict(setting) | dict(zip(ESTIMATORS, medians, strict=True)),
        as_rows(columns),
        [Panel("trials with at most this error (%)", _ERROR, shares, ranked, log_y=True)],
    )


def _errors(setting: Setting, debias: bool, seed: Seed) -> list[list[float]]:
    world = draw(setting, seed)
    estimates = world.estimates(debias)
    return [list(map(error, estimates)) for error in (world.error, world.row_error)]


def recover_rows(setting: Setting, trials: Trials, debias: bool) -> Outcome:
    """Whether the longest rows of the fitted shift are the ones that truly moved."""
    lengths = np.array(trials.run(partial(_lengths, setting, debias)))
    longest = np.argsort(-lengths[:, 1])[:, : setting.shifted]
    found = np.take_along_axis(lengths[:, 0], longest, axis=1) > 0
    recovered = float(found.all(axis=1).mean())
    numbers = list(range(1, setting.words + 1))
    first = dict(zip(("true", "fitted"), lengths[0].tolist(), strict=True))
    return Outcome(
        f"First trial, with {_described(setting)}\n"
        f"The longest rows are exactly the shifted ones in {recovered:.0%} of trials",
        asdict(setting) | {"recovered": recovered, "precision": float(found.mean())},
        as_rows({"row": numbers} | first),
        [Panel("row", "length of shift, ‖Δ‖", numbers, first, bars=True)],
    )


def _lengths(setting: Setting, debias: bool, seed: Seed) -> tuple[Floats, Floats]:
    world = draw(setting, seed)
    return row_lengths(world.shift), row_lengths(world.transfer(debias) - world.proxy)


def vary_sample_size(setting: Setting, trials: Trials, debias: bool) -> Outcome:
    """The three errors as the gold sample grows to `setting.measurements`."""
    sizes = sorted({max(5, round(share * setting.measurements)) for share in _SAMPLE_SHARES})
    errors = trials.run(partial(_errors_by_size, setting, debias, sizes))
    series = _by_estimator(np.median(errors, axis=0).T)
    return Outcome(
        f"Median error with up to {_described(setting)}",
        asdict(setting),
        as_rows({"measurements": sizes} | series),
        [Panel("gold measurements", _ERROR, sizes, series, log_x=True, log_y=True)],
    )


def _errors_by_size(
    setting: Setting, debias: bool, sizes: list[int], seed: Seed
) -> list[list[float]]:
    world = draw(setting, seed)
    smaller = (replace(world, gold=world.gold.select(slice(size))) for size in sizes)
    return [list(map(world.error, part.estimates(debias))) for part in smaller]


def vary_strength(setting: Setting, trials: Trials) -> Outcome:
    """The error of transfer at fixed values of λ, against the two estimates that have none."""
    series = _by_estimator(np.median(trials.run(partial(_errors_by_strength, setting)), axis=0).T)
    return Outcome(
        f"Median error with {_described(setting)}",
        asdict(setting),
        as_rows({"lambda": _STRENGTHS} | series),
        [Panel("λ", _ERROR, _STRENGTHS, series, log_x=True, log_y=True)],
    )


def _errors_by_strength(setting: Setting, seed: Seed) -> list[list[float]]:
    world = draw(setting, seed)
    fixed = [world.error(world.proxy), world.error(world.gold_only())]
    loss = SensingLoss(world.gold, world.proxy)
    solution, errors = unmoved(loss), []
    for strength in reversed(_STRENGTHS):
        penalty = RowPenalty(strength, loss.weights)
        solution = solve(loss, penalty, solution, SEARCH.tolerance * strength)
        errors.append([*fixed, world.error(world.proxy + solution.shift)])
    return errors[::-1]


def _by_estimator(values: Floats) -> dict[str, list[float]]:
    return dict(zip(ESTIMATORS, values.tolist(), strict=True))


def _described(setting: Setting) -> str:
    return (
        f"{setting.measurements:,} gold measurements: {setting.words} words, "
        f"rank {setting.rank}, {setting.shifted} shifted"
    )
