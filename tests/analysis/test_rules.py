from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mlxtend.frequent_patterns import association_rules

from book.analysis.rules import Counts, find_rules, itemsets, measures, strongest

quick = settings(derandomize=True, max_examples=40, deadline=None)
synthetic_baskets = st.lists(st.sets(st.integers(1, 6), min_size=2, max_size=4), min_size=1, max_size=30)


def counted(baskets):
    items = Counter(item for basket in baskets for item in basket)
    pairs = Counter(pair for basket in baskets for pair in combinations(sorted(basket), 2))
    return Counts(len(baskets), pd.Series(items).sort_index(), pd.Series(pairs).sort_index())


@quick
@given(synthetic_baskets)
def test_rules_are_those_found_with_exact_fractions(baskets):
    def share(*items):
        return Fraction(sum(basket.issuperset(items) for basket in baskets), len(baskets))

    support, confidence = Fraction(1, 10), Fraction(1, 3)
    expected = {
        (a, b): float(share(a, b) / share(a) / share(b))
        for a, b in permutations(range(1, 7), 2)
        if share(a, b) >= support and share(a, b) / share(a) >= confidence and share(a, b) > share(a) * share(b)
    }
    assert find_rules(counted(baskets), support, confidence)["lift"].to_dict() == pytest.approx(expected)


def test_a_rule_exactly_on_both_thresholds_is_kept():
    counts = counted([{1, 2}] * 3 + [{1, 3}] * 27 + [{3, 4}] * 70)
    assert (1, 2) in find_rules(counts, Fraction(3, 100), Fraction(1, 10)).index
    assert (1, 2) not in find_rules(counts, Fraction(3, 100), Fraction(101, 1000)).index
    assert (1, 2) not in find_rules(counts, Fraction(31, 1000), Fraction(1, 10)).index


def test_a_lift_of_exactly_one_is_no_rule():
    assert find_rules(counted([{1, 2}] * 5), Fraction(0), Fraction(0)).empty


def test_measures_equal_those_of_mlxtend():
    counts = counted([{1, 2}, {1, 2, 3}, {2, 3}, {1, 4}, {2, 4}])
    found = association_rules(itemsets(counts), counts.invoices, min_threshold=0)
    ours = measures(counts)
    assert len(found) == len(ours)
    for rule in found.itertuples():
        row = ours.loc[(*rule.antecedents, *rule.consequents)]
        assert (rule.support, rule.confidence, rule.lift) == pytest.approx(row[["support", "confidence", "lift"]].array)


def test_the_strongest_rules_count_each_pair_once_in_its_more_confident_direction():
    counts = counted([{1, 2}] * 2 + [{1, 3}] + [{3, 4}] * 5)
    rules = find_rules(counts, Fraction(0), Fraction(0))
    assert list(strongest(rules).index) == [(2, 1), (4, 3)]
    assert list(strongest(rules, by="support").index) == [(4, 3), (2, 1)]


def test_lift_of_a_product_that_nobody_bought_is_zero():
    counts = counted([{1, 2}, {3, 4}])
    assert (counts.lift(2, 1), counts.of(2, 1).lift(1, 2), counts.lift(1, 99)) == (2, 2, 0)
