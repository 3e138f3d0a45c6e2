"""The book's figures, one function each. All take plain arrays and names, and return a `Plot`.

Throughout, `labels` gives each station's cluster as an index into `names`, and every array with one entry a station
is in the order of `stations`. Drawn text describes and never concludes: conclusions go in captions, which are checked.
"""

from collections.abc import Callable
from importlib import import_module

from book.plots.theme import Plot

_MODULES = {
    "profiles": ("station_profiles", "cluster_profiles"),
    "clusters": ("weekend_ratios", "station_distances", "sizes_across_seeds"),
    "silhouette": ("silhouettes", "silhouette_by_k", "generated_example"),
    "matching": ("waffles", "cross_table"),
    "pairs": ("pair_counts", "pair_board", "rand_against_ari", "chance_scale", "inflation"),
    "resampling": ("halves", "composition_against_ari"),
    "wobble": ("component_map", "band", "margin_against_wobble", "size_against_wobble"),
    "trees": ("dendrogram", "branching_tree"),
    "rules": ("lift_against_rarity", "lift_dumbbells", "seasonal_share"),
}
FIGURES = {name: module for module, names in _MODULES.items() for name in names}


def __getattr__(name: str) -> Callable[..., Plot]:
    # Loaded on first use, so that a chapter without figures can apply the theme and not pay for pandas.
    if name not in FIGURES:
        raise AttributeError(f"book.plots has no figure {name!r}; it has {', '.join(sorted(FIGURES))}")
    function: Callable[..., Plot] = getattr(import_module(f"{__name__}.{FIGURES[name]}"), name)
    return function
