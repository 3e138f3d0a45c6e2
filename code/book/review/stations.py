"""How a chapter hands its stations to `numbers.xlsx`."""

import pandas as pd

from book.review.payload import KIND, Stations
from lessonbook.page import attach


def review_stations(frame: pd.DataFrame, *, first: str, second: str, groups: dict[str, str]) -> None:
    """`frame` has a row a station. Its columns `first` and `second` hold the two methods' group names.

    `groups` maps each group's word in the keys `crosstab.<group>.<group>` to its name.
    """
    if not isinstance(frame.index, pd.RangeIndex):
        frame = frame.reset_index(names=frame.index.name or "역")
    for column in (first, second):
        if column not in frame.columns:
            raise ValueError(f"The stations have no column {column!r}, only {list(frame.columns)}.")
        if strangers := set(frame[column]) - set(groups.values()):
            raise ValueError(f"The column {column!r} holds {sorted(map(str, strangers))}, which `groups` lacks.")
    rows = frame.astype(object).where(frame.notna(), None).to_dict("split")["data"]
    columns = [str(column) for column in frame.columns]
    attach(KIND, Stations(columns=columns, rows=rows, first=first, second=second, groups=list(groups.items())))
