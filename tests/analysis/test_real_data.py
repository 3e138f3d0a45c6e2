"""The recipe on the real tables gives the figures that were recorded for it, to the printed digit."""

import shutil
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_samples, silhouette_score

from book.analysis import clusters, stability
from book.analysis.agreement import PairCounts, count_pairs, cross_table
from book.analysis.silhouette import by_cluster
from book.data.tables import load_retail, load_subway
from book.lesson.retail import RetailStudy
from book.lesson.subway import SubwayStudy
from lessonbook.problems import InputError
from support.books import MAY, NOVEMBER


@pytest.fixture(scope="module")
def study():
    return SubwayStudy(load_subway(NOVEMBER))


@pytest.fixture(scope="module")
def may_study():
    return SubwayStudy(load_subway(MAY))


@pytest.fixture(scope="module")
def shop():
    return RetailStudy(load_retail(NOVEMBER))


def printed(values, digits=3):
    return np.round(values, digits).tolist()


def test_clusters_and_their_agreement(study):
    assert (study.period, study.shares.shape, study.sizes.tolist()) == ("2024년 11월", (239, 40), [92, 67, 48, 32])
    assert cross_table(study.kmeans, study.ward).tolist() == [
        [69, 23, 0, 0],
        [0, 60, 7, 0],
        [0, 3, 45, 0],
        [0, 0, 9, 23],
    ]
    pairs = count_pairs(study.kmeans, study.ward)
    assert pairs == PairCounts(5672, 2349, 2412, 18008)
    ari = adjusted_rand_score(study.kmeans, study.ward)
    assert printed([pairs.rand, pairs.expected_rand, ari]) == [0.833, 0.594, 0.588]


def test_the_real_pairs_counted_one_by_one(study):
    rows = list(zip(study.kmeans.tolist(), study.ward.tolist(), strict=True))
    assert sum((a[0] == b[0]) == (a[1] == b[1]) for a, b in combinations(rows, 2)) == 5672 + 18008


def test_random_groups_and_their_splitting(study):
    others = [study.random, study.splits[239]]
    assert printed([count_pairs(study.kmeans, other).rand for other in others]) == [0.616, 0.718]
    assert printed([adjusted_rand_score(study.kmeans, other) for other in others]) == [0.021, 0]


def test_two_clusters_win_on_every_score(study):
    means = [silhouette_score(study.shares, study.kmeans_with(k)) for k in (2, 4, 5, 6)]
    assert printed([*means, silhouette_score(study.shares, study.ward)]) == [0.507, 0.324, 0.273, 0.287, 0.281]
    coarse = study.kmeans_with(2)
    two, four = (by_cluster(silhouette_samples(study.shares, labels), labels) for labels in (coarse, study.kmeans))
    assert (printed(two["mean"], 2), two["negative"].sum()) == ([0.57, 0.38], 3)
    assert (printed(four["mean"][2], 2), four["negative"].sum()) == (0.13, 6)
    assert printed(adjusted_rand_score(coarse, clusters.ward_labels(study.shares, 2))) == 0.807


def test_few_seeds_give_the_printed_sizes(study):
    assert sum(np.array_equal(np.bincount(study.kmeans_with(seed=seed)), study.sizes) for seed in range(50)) == 2


def test_half_samples(study):
    runs = study.runs
    assert printed(runs.ari[:5]) == [0.695, 0.983, 0.626, 0.863, 0.914]
    assert (runs.moved[1:3].tolist(), runs.composition[1:3].tolist()) == ([2, 42], [[45, 35, 26, 13], [47, 33, 25, 14]])
    assert printed([runs.ari.mean(), stability.explained_share(runs.composition, runs.ari)]) == [0.829, 0.004]
    low, high = (printed(runs.composition[end].mean(axis=0), 1) for end in stability.extremes(runs.ari, 30))
    assert (low, high) == ([46.9, 32.9, 23.6, 15.6], [46.5, 33.2, 23.5, 15.8])


def test_wobble_gathers_at_the_cuts(study):
    assert (study.shaky.sum(), (study.wobble == 0).sum()) == (46, 99)
    assert (study.cuts.tolist(), study.near_cut.sum()) == ([92, 159, 207], 75)
    assert printed(study.wobble[study.near_cut].sum() / study.wobble.sum(), 2) == 0.74
    assert study.shaky[np.argsort(study.margin)[:10]].all()
    assert printed(stability.rank_correlation(study.wobble, study.size), 2) == 0.04


def test_band_and_weekend(study):
    assert printed([study.map_shares[0], np.corrcoef(study.map[:, 0], study.commute)[0, 1]]) == [0.812, 0.999]
    residential, mixed, downtown = (study.commute[study.kmeans == group] for group in range(3))
    assert printed([residential.max(), mixed.min(), mixed.max(), downtown.min()]) == [-0.18, -0.176, 0.062, -0.031]
    assert printed(study.by_cluster(study.weekend_ratio, np.median), 2) == [0.64, 0.66, 0.79, 0.54]


def test_may(may_study):
    pairs = count_pairs(may_study.kmeans, may_study.ward)
    assert len(may_study.stations) == 238
    assert printed([pairs.rand, adjusted_rand_score(may_study.kmeans, may_study.ward)]) == [0.803, 0.495]
    assert printed(np.percentile(may_study.runs.ari[:5], [0, 100])) == [0.529, 0.99]
    assert len(set(cross_table(may_study.kmeans, may_study.ward).argmax(axis=1))) < 4


@pytest.mark.parametrize("month", ["study", "may_study"])
def test_the_paper_exercises_can_be_solved(month, request):
    each = request.getfixturevalue(month)
    few = count_pairs(each.kmeans[each.paper_stations], each.ward[each.paper_stations])
    assert few.total == 15
    assert min(few.together, few.first_only, few.second_only, few.apart) > 0
    assert len(set(each.wobble[each.cards])) == 10
    assert stability.rank_correlation(-each.margin[each.cards], each.wobble[each.cards]) >= 0.85


def test_row_order_in_the_file_changes_nothing(study, tmp_path):
    shutil.copy(NOVEMBER / "subway.json", tmp_path)
    study.subway.means.sample(frac=1, random_state=0).to_csv(tmp_path / "subway.csv", index=False, encoding="utf-8")
    shuffled = SubwayStudy(load_subway(tmp_path))
    assert np.array_equal(shuffled.shares, study.shares)
    assert np.array_equal(shuffled.kmeans, study.kmeans)


def test_rules_over_two_periods(shop):
    assert (shop.first.invoices, shop.second.invoices) == (1622, 2378)
    assert (len(shop.first_rules), len(shop.kept), len(shop.new), shop.new_with_new_product) == (3146, 2574, 2778, 644)
    assert [shop.seasonal(months) for months in (*shop.periods, [shop.peak_month])] == [61, 323, 53]
    top = next(shop.top.itertuples())
    assert printed([top.lift, top.later, shop.counts([shop.peak_month]).lift(top.a, top.b)], 2) == [21.42, 4.33, 4.29]
    assert (shop.top["later"] < shop.top["lift"]).tolist() == [True] * 5 + [False]


def test_months_on_one_side_of_the_split_are_refused(shop):
    early = RetailStudy(replace(shop.retail, months=shop.retail.months.head(3)))
    with pytest.raises(InputError, match="2010-12 to 2011-02, so 2011-06 does not split"):
        early.counts(early.periods[0])
