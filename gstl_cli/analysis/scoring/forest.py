"""Boosted decision trees, stored as JSON and evaluated with numpy."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from gstl_cli.runtime.arrays import Floats, Ints

Signals = Mapping[str, Floats]
"""(d,) arrays by name."""

_BATCH = 256


@dataclass(frozen=True)
class Forest:
    """Complete binary trees of one depth, each in heap order. Their leaves add up to a log-odds."""

    signals: Sequence[str]
    splits: Ints
    """(trees, leaves − 1) the signal that each node tests."""
    thresholds: Floats
    """(trees, leaves − 1) a value above it goes to the right."""
    leaves: Floats
    """(trees, leaves)"""

    def log_odds(self, signals: Signals) -> Floats:
        """(d,)"""
        values = np.array([signals[name] for name in self.signals], np.float32)
        batches = range(0, max(values.shape[1], 1), _BATCH)
        return np.concatenate([self._descend(values[:, at : at + _BATCH]) for at in batches])

    def _descend(self, values: Floats) -> Floats:
        # Testing every node and then choosing between subtrees, from the leaves up, needs no
        # indexing by word, and is several times quicker than walking down.
        right = values[self.splits.T] > self.thresholds.T[:, :, None]
        trees, width = self.leaves.shape
        leaf = np.arange(width, dtype=np.uint8)[:, None, None]
        while (width := width // 2) > 0:
            leaf = leaf[::2] + right[width - 1 : 2 * width - 1] * (leaf[1::2] - leaf[::2])
        total: Floats = self.leaves[np.arange(trees)[:, None], leaf[0]].sum(axis=0)
        return total

    def to_json(self) -> str:
        """One line a tree."""
        trees = ",\n".join(
            json.dumps(
                [splits.tolist(), _rounded(thresholds), _rounded(leaves)], separators=(",", ":")
            )
            for splits, thresholds, leaves in zip(
                self.splits, self.thresholds, self.leaves, strict=True
            )
        )
        return f'{{"signals": {json.dumps(list(self.signals))},\n"trees": [\n{trees}\n]}}\n'


def path_of(name: str) -> Path:
    """Where the learned model of that name is kept."""
    return Path(__file__).with_name(f"{name}.json")


@cache
def load_forest(name: str) -> Forest:
    """A forest that `python -m training` wrote."""
    stored = json.loads(path_of(name).read_bytes())
    splits, thresholds, leaves = map(np.array, zip(*stored["trees"], strict=True))
    return Forest(stored["signals"], splits, thresholds.astype(np.float32), leaves)


def _rounded(values: Floats) -> list[float]:
    return [float(f"{value:.4g}") for value in values]
