"""What the site's two simulators are given. Their JavaScript holds no data, threshold or colour of its own.

They count pairs, agreement and wobble from these labels themselves, which checks the ledger a second time.
The shapes are described in theme/book/simulators/payloads.js.
"""

from typing import Any

import numpy as np

from book.analysis import stability
from book.lesson import settings
from book.lesson.subway import SubwayStudy
from book.plots import theme
from book.plots.marks import cluster_mark

KNOB_STEPS = 20  # spread evenly on a log scale; the steps that the book prints are added


def _clustered_stations(study: SubwayStudy) -> dict[str, Any]:
    looks = [(each, *cluster_mark(at)[:2]) for at, each in enumerate(settings.CLUSTERS.items())]
    return {
        "stations": study.stations,
        "clusters": [
            {"key": key, "name": name, "colour": colour, "shape": shape} for (key, name), colour, shape in looks
        ],
        "kmeans": study.kmeans.tolist(),
        "rank": study.rank.tolist(),
    }


def inflation(study: SubwayStudy) -> dict[str, Any]:
    """The partitions that 일치율 부풀리기 holds against k-means."""
    spread = np.geomspace(min(study.splits), max(study.splits), KNOB_STEPS).round().astype(int).tolist()
    steps = sorted(study.splits.keys() & {*spread, *study.split_steps})
    return {
        **_clustered_stations(study),
        "ward": study.ward.tolist(),
        "splits": [study.splits[groups].tolist() for groups in steps],
        # Together in both, in k-means only, in the other only, in neither: as on the printed pair board.
        "pairColours": [theme.ACCENT, theme.CLUSTER_COLOURS[2], theme.CLUSTER_COLOURS[1], theme.WASH],
    }


def cuts(study: SubwayStudy) -> dict[str, Any]:
    """The map, the half samples and the evidence of 칼자리 수사."""
    runs = study.runs
    pulling, distances = study.pull
    extreme_runs = round(len(runs.ari) * settings.EXTREME_SHARE)
    low, high = (runs.composition[end].mean(axis=0).tolist() for end in stability.extremes(runs.ari, extreme_runs))
    return {
        **_clustered_stations(study),
        "map": study.map.round(4).tolist(),
        "centres": study.map_centres.round(4).tolist(),
        "mapShare": float(study.map_shares[0]),
        "pulling": pulling.tolist(),
        "distances": distances.round(9).tolist(),
        "size": study.size.round(3).tolist(),
        "cuts": study.cuts.tolist(),
        "reach": settings.CUT_REACH,
        "cards": study.cards,
        "runs": [
            {"moved": np.flatnonzero(changed).tolist(), "to": labels[changed].tolist()}
            for labels, changed in zip(runs.labels, runs.changed, strict=True)
        ],
        "cases": runs.composition[: settings.SHOWN_RUNS].tolist(),
        "composition": {
            "explained": stability.explained_share(runs.composition, runs.ari),
            "runs": extreme_runs,
            "low": low,
            "high": high,
        },
        "bars": {
            "shaky": settings.SHAKY,
            "stars": list(settings.STARS),
            "explained": settings.LITTLE_EXPLAINED,
            "correlation": settings.WEAK_CORRELATION,
            "concentrated": settings.CONCENTRATED,
        },
    }
