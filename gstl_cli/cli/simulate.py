"""`gstl simulate`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from gstl_cli.cli import options

if TYPE_CHECKING:
    from gstl_cli.analysis.experiments.outcome import Outcome, Trials

Experiment = Literal["sensing", "toy", "sample-size", "lambda", "word-pairs"]
_USUAL = {"words": 20, "rank": 5, "shifted": 2, "measurements": 50}
_SIZES = {
    "toy": {"words": 10, "rank": 5, "shifted": 3, "measurements": 30},
    "sample-size": _USUAL | {"measurements": 1000},
}


def simulate(
    experiment: Annotated[Experiment, typer.Argument(metavar="EXPERIMENT")],
    words: Annotated[
        int | None,
        typer.Option(metavar="N", min=2, max=150, help="Rows, d.  [default: 20; toy: 10]"),
    ] = None,
    rank: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Dimensions, r.  [default: 5]")
    ] = None,
    shifted: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Rows that shift, s.  [default: 2; toy: 3]"),
    ] = None,
    measurements: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=5,
            max=5000,
            help="Gold measurements.  [default: 50; toy: 30; sample-size: 1000]",
        ),
    ] = None,
    debias: Annotated[
        bool, typer.Option("--debias", help="Refit the longest rows without the penalty.")
    ] = False,
    trials: Annotated[
        int, typer.Option(metavar="N", min=1, max=100_000, help="Independent draws.")
    ] = 20,
    seed: options.Seed = 0,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw the results, as .png or .svg.")
    ] = None,
    form: options.Format = "table",
    jobs: options.Jobs = None,
) -> None:
    """Run one of the paper's experiments on made-up data.

    \b
    sensing      errors of proxy-only, gold-only and transfer
    toy          whether the rows that shifted are the ones found
    sample-size  the errors as the gold sample grows
    lambda       the error of transfer at fixed values of λ
    word-pairs   the linear loss on sampled pairs, against Procrustes

    \b
    Example:
      gstl simulate sensing --words 20 --rank 5 --shifted 2 --trials 200 --format json
    """
    from gstl_cli.analysis.experiments.outcome import Trials
    from gstl_cli.report.formats import to_json
    from gstl_cli.report.plot import plot_format
    from gstl_cli.report.terminal import console, print_rows
    from gstl_cli.runtime.executor import open_executor

    asked = {"words": words, "rank": rank, "shifted": shifted, "measurements": measurements}
    sizes = _sizes(experiment, {name: size for name, size in asked.items() if size})
    if debias and experiment in ("lambda", "word-pairs"):
        raise typer.BadParameter(f"{experiment} has no refit.", param_hint="--debias")
    if plot:
        plot_format(plot)
    with open_executor(jobs) as executor:
        outcome = _run(experiment, sizes, Trials(trials, seed, executor), debias)

    if form == "json":
        run = {"experiment": experiment, "trials": trials, "seed": seed, "debias": debias}
        typer.echo(to_json({**run, **outcome.figures, "rows": outcome.rows}))
    else:
        if form == "table":
            console().print(f"{outcome.title}\nTrials: {trials:,}, seed: {seed}\n")
        print_rows(list(outcome.rows[0]), outcome.rows, form)
    if plot:
        from gstl_cli.report.experiments import save_experiment_plot

        save_experiment_plot(outcome, plot)


def _sizes(experiment: Experiment, given: dict[str, int]) -> dict[str, int]:
    if given and experiment == "word-pairs":
        raise typer.BadParameter("word-pairs has a fixed size.", param_hint=f"--{min(given)}")
    sizes = _SIZES.get(experiment, _USUAL) | given
    for name in ("rank", "shifted"):
        if sizes[name] > sizes["words"]:
            message = f"{sizes[name]} is more than the {sizes['words']} words."
            raise typer.BadParameter(message, param_hint=f"--{name}")
    return sizes


def _run(
    experiment: Experiment, sizes: dict[str, int], trials: "Trials", debias: bool
) -> "Outcome":
    from gstl_cli.analysis.experiments import gaussian, sensing

    setting = gaussian.Setting(**sizes)
    match experiment:
        case "sensing":
            return sensing.compare_estimators(setting, trials, debias)
        case "toy":
            return sensing.recover_rows(setting, trials, debias)
        case "sample-size":
            return sensing.vary_sample_size(setting, trials, debias)
        case "lambda":
            return sensing.vary_strength(setting, trials)
        case "word-pairs":
            from gstl_cli.analysis.experiments.word_pairs import vary_pairs

            return vary_pairs(trials)
