"""Growing a `Forest` with LightGBM."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np

from gstl_cli.analysis.scoring.forest import Forest
from training.examples import Example, design_matrix

# The way that a signal may move the default score, where reason leaves no doubt.
DIRECTIONS = {
    **dict.fromkeys(["away", "away_in_context", "family_away", "lift", "lift_over_topic"], 1),
    **dict.fromkeys(["defined", "before_pause", "before_symbol", "before_clause"], 1),
    **dict.fromkeys(["agreement", "family_agreement", "lead_over_rivals"], -1),
    **dict.fromkeys(["neighbours_present", "spread", "name_share"], -1),
    **dict.fromkeys(["keyness_of_company", "after_determiner", "after_a"], 1),
}


@dataclass(frozen=True)
class Recipe:
    """The size and inputs of a forest."""

    signals: Sequence[str]
    trees: int = 300
    depth: int = 5


def grow(examples: Sequence[Example], recipe: Recipe) -> Forest:
    """Fit the log-odds that a word's label is a right one."""
    values, right, weights = design_matrix(examples, recipe.signals)
    settings = {
        "objective": "binary",
        "learning_rate": 24 / recipe.trees,
        "max_depth": recipe.depth,
        "num_leaves": 2**recipe.depth,
        "min_data_in_leaf": 40,
        "lambda_l2": 20,
        "feature_fraction": 0.5,
        "extra_trees": True,
        "max_bin": 31,
        "monotone_constraints": [DIRECTIONS.get(name, 0) for name in recipe.signals],
        "num_threads": 1,
        "deterministic": True,
        "verbose": -1,
    }
    data = lightgbm.Dataset(values.astype(np.float32), right, weight=weights)
    trees = lightgbm.train(settings, data, recipe.trees).dump_model()["tree_info"]
    arrays = zip(*(_completed(tree["tree_structure"], recipe.depth) for tree in trees), strict=True)
    splits, thresholds, leaves = map(np.array, arrays)
    return Forest(recipe.signals, splits, thresholds.astype(np.float32), leaves)


def _completed(root: dict[str, Any], depth: int) -> tuple[list[int], list[float], list[float]]:
    """A tree in heap order. A leaf that comes early is repeated on both sides of an idle test."""
    splits, thresholds, level = [], [], [root]
    for _ in range(depth):
        splits += [node.get("split_feature", 0) for node in level]
        thresholds += [node.get("threshold", 0) for node in level]
        level = [node.get(side, node) for node in level for side in ("left_child", "right_child")]
    return splits, thresholds, [node["leaf_value"] for node in level]
