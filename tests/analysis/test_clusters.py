import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import silhouette_samples

from book.analysis import clusters, stability
from book.analysis.agreement import count_pairs
from book.analysis.silhouette import by_cluster, silhouette_parts

quick = settings(derandomize=True, max_examples=20, deadline=None)


def synthetic_islands(gap):
    labels = np.repeat([0, 1, 2], 20)
    return np.random.default_rng(0).random((60, 2)) + np.outer(labels, [gap, 0]), labels


def test_groups_are_renumbered_by_their_mean_score():
    assert clusters.ordered_by(np.array([7, 7, 2, 5]), np.array([-9.0, 5, 3, 0])).tolist() == [0, 0, 2, 1]


def test_margin_is_a_ratio_of_the_two_nearest_distances():
    centres = np.array([[100.0, 0], [0, 0], [8, 0]])
    which, distances = clusters.nearest_two(np.array([[2.0, 0], [4, 3], [8, 0]]), centres)
    assert which.tolist() == [[1, 2], [1, 2], [2, 1]]
    assert clusters.margins(distances).tolist() == [2, 0, np.inf]


@quick
@given(st.lists(st.integers(0, 3), min_size=5, max_size=30), st.integers(0, 99))
def test_each_split_refines_the_last_down_to_single_rows(labels, seed):
    splits = clusters.nested_splits(np.array(labels), seed)
    assert list(splits) == list(range(len(set(labels)), len(labels) + 1))
    coarser = np.array(labels)
    for groups, finer in splits.items():
        assert len(set(finer)) == groups
        assert count_pairs(coarser, finer).second_only == 0
        coarser = finer


def test_silhouette_parts_of_points_on_a_line():
    parts = silhouette_parts(np.array([[0.0], [1], [3], [50], [5], [7]]), np.array([0, 0, 0, 1, 2, 2]), 0)
    assert (parts.own, parts.neighbour, parts.a, parts.b) == (0, 2, 2, 6)


@quick
@given(st.integers(0, 999))
def test_the_silhouette_formula_gives_the_library_score(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.random((12, 3)), rng.permutation(np.repeat([0, 1, 2], 4))
    parts = [silhouette_parts(points, labels, row) for row in range(12)]
    assert [(p.b - p.a) / max(p.a, p.b) for p in parts] == pytest.approx(silhouette_samples(points, labels))


def test_silhouettes_summed_up_by_cluster():
    summary = by_cluster(np.array([0.5, -0.25, 0.0, 1.0]), np.array([1, 1, 0, 0]))
    assert summary.to_dict("list") == {"size": [2, 2], "mean": [0.5, 0.125], "negative": [0, 1]}


def test_islands_never_wobble_and_a_band_does():
    islands, band = (stability.half_runs(*synthetic_islands(gap), runs=8, seed=0, starts=3) for gap in (10, 1))
    assert islands.ari.tolist() == [1] * 8
    assert not islands.wobble.any()
    assert band.wobble.any()
    assert band.moved.sum() == pytest.approx(band.wobble.sum() * 8)
    assert band.composition.sum(axis=1).tolist() == [30] * 8


def test_more_runs_begin_with_the_same_ones():
    few, more = (stability.half_runs(*synthetic_islands(1), runs=runs, seed=0, starts=2) for runs in (2, 5))
    assert np.array_equal(few.labels, more.labels[:2])


def test_the_reach_of_a_cut_includes_its_ends():
    cuts = stability.cuts_of(np.repeat([0, 1, 2], [3, 5, 4]))
    assert cuts.tolist() == [3, 8]
    assert np.flatnonzero(stability.near_cuts(np.arange(12), cuts, 1)).tolist() == [2, 3, 4, 7, 8, 9]


def test_explained_share_of_one_cause_is_the_squared_correlation():
    cause, outcome = np.array([1, 2, 3, 4]), np.array([1.0, 3, 2, 6])
    assert stability.explained_share(cause[:, None], outcome) == pytest.approx(np.corrcoef(cause, outcome)[0, 1] ** 2)


def test_rank_correlation_gives_ties_their_mean_rank():
    by_hand = np.corrcoef([1.5, 1.5, 3, 4], [2, 1, 4, 3])[0, 1]
    assert stability.rank_correlation(np.array([0, 0, 5, 90]), np.array([2, 1, 70, 8])) == pytest.approx(by_hand)
