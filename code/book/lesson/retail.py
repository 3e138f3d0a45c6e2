"""The rule analyses, applied to the project's retail counts. Each is computed when first asked for."""

from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from book.analysis.rules import Counts, find_rules, itemsets, strongest
from book.data.tables import Retail, load_retail
from book.lesson import settings
from lessonbook.problems import InputError


class RetailStudy:
    """`first` and `second` are the periods before and from `settings.SPLIT_MONTH`. Products are their ids."""

    def __init__(self, retail: Retail | None = None) -> None:
        self.retail = retail or load_retail()

    @cached_property
    def months(self) -> pd.DataFrame:
        """By month ("2010-12"): `invoices`, how many of them are `seasonal`, and that `share`."""
        months = self.retail.months.set_index("month")
        return months.assign(share=months["seasonal"] / months["invoices"])

    @cached_property
    def periods(self) -> tuple[list[str], list[str]]:
        """The months of each period."""
        months = list(self.months.index)
        first = [month for month in months if month < settings.SPLIT_MONTH]
        if not 0 < len(first) < len(months):
            raise InputError(
                f"data/retail_months.csv runs from {months[0]} to {months[-1]}, so {settings.SPLIT_MONTH} does not "
                "split it in two. Change SPLIT_MONTH in code/book/lesson/settings.py and in the students' code."
            )
        return first, months[len(first) :]

    def counts(self, months: Sequence[str]) -> Counts:
        items, pairs = (table[table["month"].isin(months)] for table in (self.retail.items, self.retail.pairs))
        bought = items.groupby("product")["invoices"].sum()
        return Counts(
            int(self.months["invoices"][list(months)].sum()),
            bought[bought > 0],
            pairs.groupby(["first", "second"])["invoices"].sum(),
        )

    def seasonal(self, months: Sequence[str]) -> int:
        """Invoices of these months with a seasonal product."""
        return int(self.months["seasonal"][list(months)].sum())

    def rules(self, counts: Counts) -> pd.DataFrame:
        return find_rules(counts, settings.MIN_SUPPORT, settings.MIN_CONFIDENCE)

    @cached_property
    def whole(self) -> Counts:
        return self.counts(list(self.months.index))

    @cached_property
    def first(self) -> Counts:
        return self.counts(self.periods[0])

    @cached_property
    def second(self) -> Counts:
        return self.counts(self.periods[1])

    @cached_property
    def first_rules(self) -> pd.DataFrame:
        return self.rules(self.first)

    @cached_property
    def second_rules(self) -> pd.DataFrame:
        return self.rules(self.second)

    @cached_property
    def kept(self) -> pd.Index:
        return self.first_rules.index.intersection(self.second_rules.index)

    @cached_property
    def new(self) -> pd.Index:
        return self.second_rules.index.difference(self.first_rules.index)

    @cached_property
    def new_with_new_product(self) -> int:
        """New rules with a product that no invoice of the first period holds."""
        known = set(self.first.items.index)
        return sum(not known.issuperset(rule) for rule in self.new)

    @cached_property
    def top(self) -> pd.DataFrame:
        """The first period's highest lifts: products `a` and `b`, their measures, `later` lift, and `seasonal`."""
        top = strongest(self.first_rules).head(settings.TOP_RULES)
        seasonal = self.retail.products["seasonal"]
        return top.assign(
            later=[self.second.lift(a, b) for a, b in top.index],
            seasonal=[bool(seasonal[a] or seasonal[b]) for a, b in top.index],
        ).reset_index()

    @cached_property
    def peak_month(self) -> str:
        """The month of the first period with most seasonal invoices."""
        return str(self.months["seasonal"][self.periods[0]].idxmax())

    @staticmethod
    def by_mlxtend(counts: Counts, a: int, b: int) -> pd.Series[float]:
        """The measures of a → b as the library gives them, to hold against our own."""
        from mlxtend.frequent_patterns import association_rules

        found: pd.DataFrame = association_rules(itemsets(counts.of(a, b)), counts.invoices, min_threshold=0)
        return found[found["antecedents"] == frozenset([a])].iloc[0]

    def product(self, product: int) -> str:
        return str(self.retail.products["korean"][product])
