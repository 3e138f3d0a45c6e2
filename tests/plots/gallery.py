"""Arguments for every figure, from a month's real data."""

from functools import cache

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage
from sklearn.metrics import adjusted_rand_score, rand_score, silhouette_samples

from book.analysis.agreement import cross_table
from book.data.tables import load_retail, load_subway
from book.lesson.retail import RetailStudy
from book.lesson.settings import CLUSTER_NAMES as NAMES
from book.lesson.subway import SubwayStudy
from support.books import MAY, NOVEMBER

FOLDERS = {"november": NOVEMBER, "may": MAY}
METHODS = ("k-평균", "Ward")
PERIODS = ("앞 기간", "뒤 기간")


@cache
def arguments(month):
    """Each figure's name, with the arguments to draw it."""
    return _subway_arguments(SubwayStudy(load_subway(FOLDERS[month]))) | _retail_arguments() | _synthetic_arguments()


def _subway_arguments(study):
    labels, stations, runs, points = study.kmeans, study.stations, study.runs, study.shares
    clusters = labels, NAMES, stations

    def frame(values):
        return pd.DataFrame(values, index=stations, columns=study.subway.bins)

    def both_measures(others):
        return [[score(labels, other) for other in others] for score in (rand_score, adjusted_rand_score)]

    three = [study.busiest(labels == cluster)[0] for cluster in (0, 2, 3)]
    named = [stations[row] for row in [*np.argsort(-study.wobble)[:5], *three]]
    partitions = {k: (silhouette_samples(points, found := study.kmeans_with(k)), found) for k in range(2, 7)}
    others = {"계층적 군집(Ward)": study.ward, "아무렇게나 나눈 무리": study.random, "역마다 한 무리": study.rank}
    distances = np.linalg.norm(points - points[three[1]], axis=1)
    return {
        "station_profiles": [frame(study.passengers("weekday", way)).iloc[three] for way in ("board", "alight")],
        "cluster_profiles": (frame(study.boarding), frame(study.alighting), labels, NAMES),
        "weekend_ratios": (study.weekend_ratio, *clusters),
        "station_distances": (distances, *clusters, stations[three[1]]),
        "sizes_across_seeds": (range(50), [np.bincount(study.kmeans_with(seed=s)) for s in range(50)], NAMES, 0),
        "silhouettes": ({k: partitions[k] for k in range(2, 6)}, {4: NAMES}),
        "silhouette_by_k": (list(partitions), [values.mean() for values, _ in partitions.values()], 4),
        "waffles": (labels, study.ward, NAMES, stations, ("분석가 ㄱ: k-평균", "분석가 ㄴ: 계층적 군집(Ward)")),
        "cross_table": (cross_table(labels, study.ward), NAMES, NAMES, range(4), METHODS),
        "pair_board": (labels, others, NAMES, METHODS[0]),
        "rand_against_ari": (list(others), *both_measures(others.values())),
        "inflation": (study.split_steps, *both_measures([study.splits[step] for step in study.split_steps])),
        "halves": (runs.ari[:5], runs.moved[:5], runs.composition[:5], NAMES),
        "composition_against_ari": (runs.composition, runs.ari, NAMES),
        "component_map": (study.map, *clusters, study.map_shares, study.wobble, 0.2, named),
        "band": (study.commute, *clusters, study.wobble, study.cuts, 12, 0.2, named[:5]),
        "margin_against_wobble": (study.margin, study.wobble, *clusters, 0.2, named),
        "size_against_wobble": (study.size, study.wobble, *clusters, 0.2, named),
        "dendrogram": (linkage(points, "ward"), study.ward, NAMES),
    }


@cache
def _retail_arguments():
    study = RetailStudy(load_retail(NOVEMBER))
    rules, top, months = study.rules(study.whole), study.top, study.months
    rarity = [max(study.whole.items[a], study.whole.items[b]) / months["invoices"].sum() for a, b in rules.index]
    products = [(study.product(a), study.product(b)) for a, b in zip(top["a"], top["b"], strict=True)]
    return {
        "lift_against_rarity": (rarity, rules["lift"]),
        "lift_dumbbells": (products, top["lift"], top["later"], PERIODS),
        "seasonal_share": (list(months.index), months["invoices"], months["seasonal"], study.periods[1][0], PERIODS),
    }


def _synthetic_arguments():
    blobs = np.repeat(range(3), 40)
    points = np.random.default_rng(0).normal(size=(120, 2)) + np.array([(0, 0), (5, 2), (16, 0)])[blobs]
    partitions = {k: (silhouette_samples(points, labels), labels) for k, labels in ((2, blobs // 2), (3, blobs))}
    return {
        "generated_example": (points, partitions),
        "pair_counts": (5600, 2300, 2400, 18000, METHODS),
        "chance_scale": (0.8, 0.6, 0.5),
        "branching_tree": (),
    }
