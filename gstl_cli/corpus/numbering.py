"""Strings numbered in order of appearance."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count, islice
from typing import Generic, TypeVar

import numpy as np

from gstl_cli.runtime.arrays import Ints

Text = TypeVar("Text", str, bytes)


class Numbering(Generic[Text]):
    """`items` holds each string that was added, once."""

    def __init__(self) -> None:
        self.items: list[Text] = []
        self._numbers: defaultdict[Text, int] = defaultdict(count().__next__)

    def __len__(self) -> int:
        return len(self.items)

    def add(self, items: Sequence[Text]) -> Ints:
        """Each item's place in `self.items`."""
        numbers = np.fromiter(map(self._numbers.__getitem__, items), np.int32, len(items))
        new = list(islice(reversed(self._numbers), len(self._numbers) - len(self.items)))
        self.items += reversed(new)
        return numbers


def numbered(items: Sequence[Text]) -> tuple[list[Text], Ints]:
    """The distinct items, and each item's place among them."""
    numbering: Numbering[Text] = Numbering()
    return numbering.items, numbering.add(items)
