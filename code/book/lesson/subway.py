"""The subway analyses, applied to the project's table. Each is computed when first asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import adjusted_rand_score, rand_score

from book.analysis import agreement, clusters, stability
from book.analysis.arrays import Flags, Floats, Integers
from book.data.tables import Subway, load_subway
from book.lesson import settings
from book.lesson.dates import korean_date

DIRECTIONS = ("board", "alight")


class SubwayStudy:
    """Arrays have one row a station, in the order of `stations`. A label is a position in `settings.CLUSTERS`."""

    def __init__(self, subway: Subway | None = None) -> None:
        self.subway = subway or load_subway()

    @cached_property
    def period(self) -> str:
        return korean_date(self.subway.about["period"])

    @cached_property
    def stations(self) -> list[str]:
        return sorted(set(self.subway.means["station"]))

    @cached_property
    def hours(self) -> list[int]:
        """The hour at which each time bin starts."""
        return [int(column.removeprefix("h")) for column in self.subway.bins]

    def passengers(self, day_type: str, direction: str) -> Floats:
        """Mean passengers a day, by station and time bin."""
        means = self.subway.means
        rows = means[(means["day_type"] == day_type) & (means["direction"] == direction)].set_index("station")
        return rows.loc[self.stations, self.subway.bins].to_numpy(np.float64)

    def _daily(self, day_type: str) -> Floats:
        return np.asarray(np.hstack([self.passengers(day_type, way) for way in DIRECTIONS]).sum(axis=1))

    @cached_property
    def size(self) -> Floats:
        """Passengers boarding or alighting on a weekday."""
        return self._daily("weekday")

    @cached_property
    def weekend_ratio(self) -> Floats:
        return self._daily("day_off") / self.size

    @cached_property
    def shares(self) -> Floats:
        """The table that is clustered: the boarding shares of each time bin, then the alighting shares."""
        counts = [self.passengers("weekday", way) for way in DIRECTIONS]
        return np.ascontiguousarray(np.hstack([each / each.sum(axis=1, keepdims=True) for each in counts]))

    @property
    def boarding(self) -> Floats:
        return self.shares[:, : len(self.hours)]

    @property
    def alighting(self) -> Floats:
        return self.shares[:, len(self.hours) :]

    def morning(self, shares: Floats) -> Floats:
        """The part of `boarding` or `alighting` that falls in the commute hours."""
        return np.asarray(shares[:, np.isin(self.hours, settings.COMMUTE_HOURS)].sum(axis=1))

    @cached_property
    def commute(self) -> Floats:
        """The commute direction: above 0 where people arrive in the morning, below 0 where they leave."""
        return self.morning(self.alighting) - self.morning(self.boarding)

    def kmeans_with(self, k: int = settings.K, seed: int = settings.KMEANS_SEED) -> Integers:
        """k-means labels, numbered by rising mean commute direction."""
        fitted = clusters.fit_kmeans(self.shares, k, seed, settings.KMEANS_STARTS)
        return clusters.ordered_by(fitted.labels_, self.commute)

    @cached_property
    def kmeans(self) -> Integers:
        return self.kmeans_with()

    @cached_property
    def titles(self) -> NDArray[np.str_]:
        """The name of each station's k-means cluster."""
        return np.array([settings.CLUSTER_NAMES[cluster] for cluster in self.kmeans])

    def scores(self, labels: Integers) -> tuple[float, float]:
        """The Rand index and the ARI of a partition against k-means."""
        return rand_score(self.kmeans, labels), adjusted_rand_score(self.kmeans, labels)

    @cached_property
    def sizes(self) -> Integers:
        """Stations in each k-means cluster."""
        return np.bincount(self.kmeans)

    @cached_property
    def centres(self) -> Floats:
        return clusters.centres_of(self.shares, self.kmeans)

    @cached_property
    def ward(self) -> Integers:
        """Ward's labels, matched to those of k-means."""
        return agreement.matched_to(self.kmeans, clusters.ward_labels(self.shares, settings.K))

    @cached_property
    def random(self) -> Integers:
        return clusters.random_groups(len(self.stations), settings.K, settings.RANDOM_SEED)

    @cached_property
    def splits(self) -> dict[int, Integers]:
        """The random groups split ever further, for every number of groups up to one station a group."""
        return clusters.nested_splits(self.random, settings.RANDOM_SEED)

    @cached_property
    def split_steps(self) -> list[int]:
        """The keys of `splits` that the book shows."""
        return [step for step in settings.SPLIT_STEPS if step < len(self.stations)] + [len(self.stations)]

    @cached_property
    def runs(self) -> stability.HalfRuns:
        """All the half samples; the first `SHOWN_RUNS` are those that the lesson prints. Takes seconds."""
        return stability.half_runs(
            self.shares, self.kmeans, settings.RUNS, settings.HALVES_SEED, settings.KMEANS_STARTS
        )

    @cached_property
    def wobble(self) -> Floats:
        return self.runs.wobble

    @cached_property
    def shaky(self) -> Flags:
        return self.wobble >= settings.SHAKY

    @cached_property
    def pull(self) -> tuple[Integers, Floats]:
        """The two nearest centres of each station, and its distances to them."""
        return clusters.nearest_two(self.shares, self.centres)

    @cached_property
    def margin(self) -> Floats:
        return clusters.margins(self.pull[1])

    @cached_property
    def _components(self) -> tuple[Floats, Floats]:
        from sklearn.decomposition import PCA

        pca = PCA(2, svd_solver="full")
        places = pca.fit_transform(self.shares)
        if np.corrcoef(places[:, 0], self.commute)[0, 1] < 0:  # a component's sign is arbitrary
            places[:, 0] *= -1
        return places, pca.explained_variance_ratio_

    @property
    def map(self) -> Floats:
        """The first two principal components; the first rises with the commute direction."""
        return self._components[0]

    @property
    def map_shares(self) -> Floats:
        """The share of the variance that each of them explains."""
        return self._components[1]

    @cached_property
    def map_centres(self) -> Floats:
        return clusters.centres_of(self.map, self.kmeans)

    @cached_property
    def rank(self) -> Integers:
        """Each station's place along the band, from 0."""
        return clusters.ranks(self.commute)

    @cached_property
    def cuts(self) -> Integers:
        return stability.cuts_of(self.kmeans)

    @cached_property
    def near_cut(self) -> Flags:
        return stability.near_cuts(self.rank, self.cuts, settings.CUT_REACH)

    def busiest(self, among: Flags, count: int = 1) -> list[int]:
        """The rows of the largest stations among these: the ones that a reader is likeliest to know."""
        return [int(row) for row in np.argsort(-self.size, kind="stable") if among[row]][:count]

    @cached_property
    def cards(self) -> list[int]:
        """The stations to rank, in order of name: one from each level of wobble, so no two tie.

        Each is the busiest of those whose margin is typical of its level, so that reasoning beats guessing.
        """
        rows = []
        for level in np.array_split(np.unique(self.wobble), settings.CARDS):
            if (among := np.isin(self.wobble, level)).any():
                low, high = np.quantile(self.margin[among], [1 / 3, 2 / 3], method="nearest")
                rows += self.busiest(among & (self.margin >= low) & (self.margin <= high))
        return sorted(rows)

    @cached_property
    def paper_stations(self) -> list[int]:
        """A few stations whose pairs fall in all four kinds, in order of name.

        One on which the methods differ, two from each of the clusters that claim it, and the rest from elsewhere.
        """
        everywhere = np.ones(len(self.stations), dtype=bool)
        agreed = self.kmeans == self.ward
        disputed = self.busiest(~agreed)
        claimants = [labels[row] for row in disputed for labels in (self.kmeans, self.ward)]
        rows = disputed + [row for label in claimants for row in self.busiest(agreed & (self.kmeans == label), 2)]
        rows += self.busiest(agreed & ~np.isin(self.kmeans, claimants), settings.PAPER_STATIONS)
        rows += self.busiest(everywhere, settings.PAPER_STATIONS)
        return sorted(list(dict.fromkeys(rows))[: settings.PAPER_STATIONS])

    def by_cluster(self, values: Floats, summary: Callable[[Floats], Any]) -> Floats:
        return np.array([summary(values[self.kmeans == label]) for label in range(settings.K)])
