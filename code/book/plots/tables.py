"""The table behind a figure that has a mark for each station."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def named_labels(labels: ArrayLike, names: Sequence[str]) -> list[str]:
    return [str(names[label]) for label in np.asarray(labels)]


def station_table(
    stations: Sequence[str], labels: ArrayLike, names: Sequence[str], columns: Mapping[str, ArrayLike]
) -> pd.DataFrame:
    # Plain arrays, so that a Series' own index cannot reorder a column.
    measures = {title: np.asarray(values) for title, values in columns.items()}
    return pd.DataFrame({"역": list(stations), "무리": named_labels(labels, names), **measures})
