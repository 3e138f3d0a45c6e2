from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, rand_score

from book.analysis.agreement import PairCounts, count_pairs, cross_table, matched_to

quick = settings(derandomize=True, max_examples=60, deadline=None)
two_partitions = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=25).map(
    lambda rows: np.array(rows).T
)


def one_by_one(first, second):
    verdicts = [(first[i] == first[j], second[i] == second[j]) for i, j in combinations(range(len(first)), 2)]
    return PairCounts(*(verdicts.count(kind) for kind in [(True, True), (True, False), (False, True), (False, False)]))


@quick
@given(two_partitions)
def test_pair_counts_equal_a_count_of_every_pair(partitions):
    counted = count_pairs(*partitions)
    assert counted == one_by_one(*partitions)
    assert counted.total == comb(partitions.shape[1], 2)
    assert counted.rand == pytest.approx(rand_score(*partitions))


@quick
@given(two_partitions)
def test_the_formula_that_the_book_teaches_gives_the_ari(partitions):
    counted = count_pairs(*partitions)
    assume(counted.expected_rand < 1)
    by_formula = (counted.rand - counted.expected_rand) / (1 - counted.expected_rand)
    assert by_formula == pytest.approx(adjusted_rand_score(*partitions))


def test_expected_agreement_is_the_mean_over_all_shuffles():
    first, second = np.array([0, 0, 0, 1, 1, 2]), np.array([0, 0, 1, 1, 1, 1])
    shuffled = [one_by_one(first, order).rand for order in permutations(second)]
    assert count_pairs(first, second).expected_rand == pytest.approx(np.mean(shuffled))


def test_cross_table_has_the_first_partition_in_its_rows():
    assert cross_table(np.array([0, 0, 0, 1]), np.array([2, 2, 0, 1])).tolist() == [[1, 0, 2], [0, 1, 0]]


@quick
@given(two_partitions)
def test_matching_keeps_as_many_in_place_as_any_renumbering(partitions):
    reference, labels = partitions
    matched = matched_to(reference, labels)
    best = max((np.array(order)[labels] == reference).sum() for order in permutations(range(4)))
    assert (matched == reference).sum() == best
    assert one_by_one(matched, labels).disagree == 0


def test_matching_is_one_to_one_where_two_rows_peak_in_one_column():
    reference = np.repeat([0, 0, 1, 1], [5, 1, 4, 3])
    labels = np.repeat([1, 0, 1, 0], [5, 1, 4, 3])
    assert cross_table(reference, matched_to(reference, labels)).tolist() == [[5, 1], [4, 3]]
