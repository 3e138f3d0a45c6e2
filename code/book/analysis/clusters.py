"""Dividing rows into groups: by k-means, by Ward's method, and at random."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import AgglomerativeClustering, KMeans

from book.analysis.arrays import Floats, Integers


def fit_kmeans(points: Floats, k: int, seed: int, starts: int) -> KMeans:
    return KMeans(k, n_init=starts, random_state=seed).fit(points)


def ward_labels(points: Floats, k: int) -> Integers:
    return np.asarray(AgglomerativeClustering(k, linkage="ward").fit_predict(points), dtype=np.int64)


def ordered_by(labels: Integers, score: Floats) -> Integers:
    """The same groups, renumbered from 0 by rising mean `score`."""
    _, codes = np.unique(labels, return_inverse=True)
    means = np.bincount(codes, weights=score) / np.bincount(codes)
    return ranks(means)[codes]


def ranks(values: Floats) -> Integers:
    """Each value's place in rising order, from 0. Equal values keep their order."""
    return np.argsort(np.argsort(values, kind="stable")).astype(np.int64)


def centres_of(points: Floats, labels: Integers) -> Floats:
    return np.array([points[labels == label].mean(axis=0) for label in np.unique(labels)])


def nearest_two(points: Floats, centres: Floats) -> tuple[Integers, Floats]:
    """For each point, its nearest and second-nearest centre, and the distances to them."""
    distances = cdist(points, centres)
    which = np.argsort(distances, axis=1, kind="stable")[:, :2]
    return which, np.take_along_axis(distances, which, axis=1)


def margins(distances: Floats) -> Floats:
    """How much farther the second centre is than the first, as a ratio. Infinite for a point on its centre."""
    nearest, second = distances.T
    return np.asarray(np.divide(second - nearest, nearest, out=np.full(len(nearest), np.inf), where=nearest > 0))


def random_groups(count: int, k: int, seed: int) -> Integers:
    return np.random.default_rng(seed).integers(0, k, count)


def nested_splits(labels: Integers, seed: int) -> dict[int, Integers]:
    """Ever finer partitions, by number of groups, from `labels` down to one row a group.

    Each step moves a random half of the largest group into a new one.
    """
    rng = np.random.default_rng(seed)
    groups, current = np.unique(labels, return_inverse=True)
    splits = {len(groups): current.astype(np.int64)}
    for new in range(len(groups), len(labels)):
        members = np.flatnonzero(current == np.bincount(current).argmax())
        current[rng.permutation(members)[: len(members) // 2]] = new
        splits[new + 1] = current.astype(np.int64)
    return splits
