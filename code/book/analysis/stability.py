"""Whether a partition comes out again from half of the rows, and where it does not."""

from dataclasses import dataclass

import numpy as np
from sklearn import config_context
from sklearn.linear_model import LinearRegression
from sklearn.metrics import adjusted_rand_score

from book.analysis.agreement import matched_to
from book.analysis.arrays import Flags, Floats, Integers
from book.analysis.clusters import fit_kmeans


@dataclass(frozen=True)
class HalfRuns:
    """Each array has one row a run."""

    members: Integers  # the rows drawn, in the order drawn
    labels: Integers  # of all rows, matched to the reference
    changed: Flags  # whether a row left its reference cluster
    composition: Integers  # how many of the half come from each reference cluster
    ari: Floats

    @property
    def moved(self) -> Integers:
        return np.asarray(self.changed.sum(axis=1), dtype=np.int64)

    @property
    def wobble(self) -> Floats:
        """For each row of the data, the share of runs in which it left its cluster."""
        return np.asarray(self.changed.mean(axis=0))


def half_runs(points: Floats, reference: Integers, runs: int, seed: int, starts: int) -> HalfRuns:
    """Fit k-means on a random half and assign every row, `runs` times. More runs begin with the same ones."""
    rng = np.random.default_rng(seed)
    k = int(reference.max()) + 1
    members = np.array([rng.permutation(len(points))[: len(points) // 2] for _ in range(runs)])
    # The fits are so small that checking their arguments is a good part of their time.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        found = [fit_kmeans(points[half], k, run, starts).predict(points) for run, half in enumerate(members)]
        ari = np.array([adjusted_rand_score(reference, each) for each in found])
    labels = np.array([matched_to(reference, each) for each in found])
    composition = np.array([np.bincount(reference[half], minlength=k) for half in members])
    return HalfRuns(members, labels, labels != reference, composition, ari)


def explained_share(causes: Integers, outcome: Floats) -> float:
    """R² of a linear regression."""
    return float(LinearRegression().fit(causes, outcome).score(causes, outcome))


def extremes(values: Floats, count: int) -> tuple[Integers, Integers]:
    """The positions of the `count` lowest values and of the `count` highest."""
    order = np.argsort(values, kind="stable")
    return order[:count], order[-count:]


def cuts_of(labels: Integers) -> Integers:
    """Where a line of all rows would be cut to give groups of these sizes, in the order of their labels."""
    return np.cumsum(np.bincount(labels))[:-1]


def near_cuts(ranks: Integers, cuts: Integers, reach: int) -> Flags:
    return np.asarray(np.abs(ranks[:, None] - cuts).min(axis=1) <= reach)


def rank_correlation(first: Floats, second: Floats) -> float:
    """Spearman's ρ; tied values share their mean rank."""
    from scipy.stats import spearmanr

    return float(spearmanr(first, second).statistic)
