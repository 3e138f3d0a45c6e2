"""Association rules between two products, from counts of invoices."""

from dataclasses import dataclass
from fractions import Fraction

import pandas as pd


@dataclass(frozen=True)
class Counts:
    """The invoices of one period."""

    invoices: int
    items: pd.Series[int]  # invoices with a product, by product; products never bought are left out
    pairs: pd.Series[int]  # invoices with both, by (first, second) with first < second

    def both(self, a: int, b: int) -> int:
        return int(self.pairs.get((min(a, b), max(a, b)), 0))

    def of(self, a: int, b: int) -> Counts:
        """The counts of these two products alone, which must have been bought together."""
        return Counts(self.invoices, self.items.loc[[a, b]], self.pairs.loc[[(min(a, b), max(a, b))]])

    def lift(self, a: int, b: int) -> float:
        """0 when the two were never bought together, even if one was not bought at all."""
        both = self.both(a, b)
        return both * self.invoices / int(self.items[a] * self.items[b]) if both else 0.0


def measures(counts: Counts) -> pd.DataFrame:
    """A → B and B → A for every pair, indexed by (a, b): the counts, support, confidence and lift."""
    forward = counts.pairs.rename_axis(["a", "b"])
    backward = counts.pairs.rename_axis(["b", "a"]).swaplevel()
    table = pd.concat([forward, backward]).sort_index().to_frame("both")
    for side in "ab":
        table[f"with_{side}"] = counts.items[table.index.get_level_values(side)].to_numpy()
    return table.assign(
        support=table["both"] / counts.invoices,
        confidence=table["both"] / table["with_a"],
        lift=table["both"] * counts.invoices / (table["with_a"] * table["with_b"]),
    )


def find_rules(counts: Counts, support: Fraction, confidence: Fraction) -> pd.DataFrame:
    """The rows of `measures` that reach both thresholds and have a lift above 1.

    Decided on integers: floating point loses rules that sit exactly on a threshold.
    """
    table = measures(counts)
    both = table["both"]
    frequent = both * support.denominator >= counts.invoices * support.numerator
    confident = both * confidence.denominator >= table["with_a"] * confidence.numerator
    return table[frequent & confident & (both * counts.invoices > table["with_a"] * table["with_b"])]


def strongest(rules: pd.DataFrame, by: str = "lift") -> pd.DataFrame:
    """The rules by falling lift or support. Of A → B and B → A, only the more confident stays."""
    ordered = rules.sort_values([by, "confidence", "a", "b"], ascending=[False, False, True, True])
    return ordered[~pd.Index([frozenset(pair) for pair in ordered.index]).duplicated()]


def itemsets(counts: Counts) -> pd.DataFrame:
    """The counts as the table of supports that mlxtend's `association_rules` takes."""
    sets = [frozenset([item]) for item in counts.items.index] + [frozenset(pair) for pair in counts.pairs.index]
    return pd.DataFrame({"support": [n / counts.invoices for n in (*counts.items, *counts.pairs)], "itemsets": sets})
