"""The parts of a silhouette, and silhouettes summed up by cluster."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from book.analysis.arrays import Floats, Integers


@dataclass(frozen=True)
class SilhouetteParts:
    own: int
    neighbour: int  # the other cluster that is nearest on average
    mean_distances: Floats  # from the row to each cluster's other members

    @property
    def a(self) -> float:
        return float(self.mean_distances[self.own])

    @property
    def b(self) -> float:
        return float(self.mean_distances[self.neighbour])


def silhouette_parts(points: Floats, labels: Integers, row: int) -> SilhouetteParts:
    """a(i) and b(i) of one row, whose cluster must have another member."""
    distances = cdist(points[[row]], points)[0]
    others = np.arange(len(points)) != row
    means = np.bincount(labels[others], weights=distances[others]) / np.bincount(labels[others])
    own = int(labels[row])
    neighbour = min((label for label in range(len(means)) if label != own), key=lambda label: means[label])
    return SilhouetteParts(own, neighbour, means)


def by_cluster(scores: Floats, labels: Integers) -> pd.DataFrame:
    """A row for each cluster: its `size`, its `mean` silhouette and how many of its scores are `negative`."""
    frame = pd.DataFrame({"score": scores, "negative": scores < 0}).groupby(labels)
    return frame.agg(size=("score", "size"), mean=("score", "mean"), negative=("negative", "sum"))
