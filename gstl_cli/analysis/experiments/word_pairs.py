"""The experiment on pairs of words drawn from a made-up language of 30 words."""

import numpy as np
from scipy.sparse import csr_array

from gstl_cli.analysis.experiments.outcome import ESTIMATORS, Outcome, Panel, Seed, Trials, as_rows
from gstl_cli.baselines.procrustes import aligned_distances
from gstl_cli.model.fitting import fit_shift
from gstl_cli.model.losses.linear import LinearEstimator
from gstl_cli.model.matrix import thinned_problem
from gstl_cli.model.pretraining import factorise
from gstl_cli.runtime.arrays import Floats

WORDS, RANK, FINANCE_WORDS, SHIFTED = 30, 4, 11, 3
PROXY_PAIRS = 2_000_000
GOLD_PAIRS = (300, 600, 1000, 2000, 5000)


def vary_pairs(trials: Trials) -> Outcome:
    """Median errors, and the share of the top three that truly shifted, by number of gold pairs."""
    results = np.array(trials.run(_trial))
    errors = dict(zip(ESTIMATORS, np.median(results[..., :3], axis=0).T.tolist(), strict=True))
    ours, theirs = results[..., 3:].mean(axis=0).T.tolist()
    precision = {"transfer": ours, "procrustes": theirs}
    columns = {f"{name}_precision": values for name, values in precision.items()}
    return Outcome(
        f"Median error and mean precision at 3: {WORDS} words, rank {RANK}, {SHIFTED} shifted",
        {"words": WORDS, "rank": RANK, "shifted": SHIFTED},
        as_rows({"pairs": GOLD_PAIRS} | errors | columns),
        [
            Panel("gold pairs", "error, ‖Θ − ÛÛᵀ‖", GOLD_PAIRS, errors, log_x=True),
            Panel("gold pairs", "precision at 3", GOLD_PAIRS, precision, log_x=True),
        ],
    )


def _trial(seed: Seed) -> list[list[float]]:
    random = np.random.default_rng(seed)
    general = random.gamma(1.5, size=(WORDS, RANK))
    general[:FINANCE_WORDS, 0] *= 3
    shifted = FINANCE_WORDS + random.choice(WORDS - FINANCE_WORDS, SHIFTED, replace=False)
    domain = general.copy()
    domain[shifted] *= 0.4
    domain[shifted, 0] += 4
    truth = _shares(domain)
    proxy = factorise(_pairs(_shares(general), PROXY_PAIRS, random), RANK, "linear")

    results = []
    for count in GOLD_PAIRS:
        table = _pairs(truth, count, random)
        gold = factorise(table, RANK, "linear")
        problem = thinned_problem(table, proxy, int(random.integers(2**32)))
        fit = fit_shift(LinearEstimator(problem, rescale=False))
        errors = [np.linalg.norm(truth - u @ u.T) for u in (proxy, gold, proxy + fit.shift)]
        tops = [np.argsort(-s)[:SHIFTED] for s in (fit.scores, aligned_distances(gold, proxy))]
        results.append([*map(float, errors), *(np.isin(top, shifted).mean() for top in tops)])
    return results


def _shares(vectors: Floats) -> Floats:
    products = vectors @ vectors.T
    shares: Floats = products / products.sum()
    return shares


def _pairs(shares: Floats, count: int, random: np.random.Generator) -> csr_array:
    drawn = random.multinomial(count, shares.ravel()).reshape(shares.shape)
    return csr_array((drawn + drawn.T).astype(np.float64))
