"""How far two partitions of the same rows agree."""

from dataclasses import dataclass
from math import comb

import numpy as np
from scipy.optimize import linear_sum_assignment

from book.analysis.arrays import Integers


def cross_table(first: Integers, second: Integers) -> Integers:
    """Cell (i, j) counts the rows labelled i by `first` and j by `second`. Labels run from 0."""
    table = np.zeros((first.max() + 1, second.max() + 1), dtype=np.int64)
    np.add.at(table, (first, second), 1)
    return table


def matched_to(reference: Integers, labels: Integers) -> Integers:
    """`labels` renumbered, one to one, so that as many rows as possible keep their label in `reference`.

    Taking each row's largest cell would not do: two rows of the cross table can pick the same column.
    """
    table = cross_table(labels, reference)
    square = np.pad(table, [(0, max(table.shape) - side) for side in table.shape])
    _, renumbered = linear_sum_assignment(square, maximize=True)
    return np.asarray(renumbered[labels], dtype=np.int64)


@dataclass(frozen=True)
class PairCounts:
    """Every pair of rows, by whether each of two partitions puts it in one group."""

    together: int
    first_only: int
    second_only: int
    apart: int

    @property
    def total(self) -> int:
        return self.together + self.apart + self.disagree

    @property
    def disagree(self) -> int:
        return self.first_only + self.second_only

    @property
    def rand(self) -> float:
        return (self.together + self.apart) / self.total

    @property
    def first_share(self) -> float:
        """The share of pairs that the first partition puts together."""
        return (self.together + self.first_only) / self.total

    @property
    def second_share(self) -> float:
        return (self.together + self.second_only) / self.total

    @property
    def expected_rand(self) -> float:
        """The mean Rand index over all ways of shuffling the rows, with both sets of group sizes fixed."""
        return self.first_share * self.second_share + (1 - self.first_share) * (1 - self.second_share)


def count_pairs(first: Integers, second: Integers) -> PairCounts:
    table = cross_table(first, second)
    together, in_first, in_second = (
        int((counts * (counts - 1) // 2).sum()) for counts in (table, table.sum(axis=1), table.sum(axis=0))
    )
    apart = comb(len(first), 2) - in_first - in_second + together
    return PairCounts(together, in_first - together, in_second - together, apart)
