"""Passenger counts by time bin, and the ways in which they get damaged."""

import numpy as np
import pandas as pd

from lessonbook.tabular.cells import Cells

_FIRST_SUSPECT = 4  # up to the morning peak a bin may well equal the sum of the earlier ones
_FEWEST_PASSENGERS = 100  # smaller sums agree by chance
_ROUNDING = 0.05  # of a mean with one decimal
_MOST_ROWS = 0.6  # more than one direction's rows, so an evening peak in boarding is no alarm


def read_counts(
    cells: Cells, bins: dict[str, str], groups: list[pd.Series], whole: bool, report: list[str]
) -> pd.DataFrame:
    """A column for each bin. `groups` are the day (or day type) of each row, then its line."""
    columns = {}
    for header, name in bins.items():
        filled = _without_closed_nights(cells, header, groups) if name == "h24" else cells
        if not len(filled):
            report.append(f"Left out the column {header}: it is empty all month.")
            continue
        if len(filled) < len(cells):
            report.append(
                f"Read {header} as 0 in {len(cells) - len(filled):,} rows: it is empty for a whole line and day."
            )
        column = filled.whole_numbers(header) if whole else filled.numbers(header)
        _refuse_negative(cells, header, column)
        columns[header] = column.reindex(cells.frame.index, fill_value=0)
    counts = pd.DataFrame(columns)
    _refuse_subtotals(cells, counts, groups[0])
    _refuse_wrong_totals(cells, counts, whole)
    return counts.rename(columns=bins).T.groupby(level=0).sum().T


def _refuse_negative(cells: Cells, header: str, column: pd.Series) -> None:
    cells.refuse(column < 0, lambda row: f"{header} is {column[row]:g}, a negative count.")


def _without_closed_nights(cells: Cells, header: str, groups: list[pd.Series]) -> Cells:
    """While no trains ran after midnight the bin was left empty, for whole lines. A lone empty cell is damage."""
    blank = cells.is_blank(header)
    return cells.where(~blank.groupby(groups).transform("all")) if blank.any() else cells


def _refuse_subtotals(cells: Cells, counts: pd.DataFrame, days: pd.Series) -> None:
    """A subtotal towers over its neighbours. In one row it must be the exact sum; in most rows of a day, near it."""
    values = counts.to_numpy()
    earlier = values.cumsum(axis=1) - values
    padded = np.pad(values, ((0, 0), (1, 1)))
    towers = (values >= 2 * np.maximum(padded[:, :-2], padded[:, 2:])) & (earlier >= _FEWEST_PASSENGERS)
    exact = towers & (np.abs(values - earlier) <= _ROUNDING * values.shape[1])
    near = pd.DataFrame(towers & (2 * values >= earlier), index=counts.index)
    suspect = (near & (near.groupby(days).transform("mean") > _MOST_ROWS)).to_numpy() | exact
    suspect[:, :_FIRST_SUSPECT] = False

    def cause(row: int) -> str:
        position = counts.index.get_loc(row)
        at = suspect[position].argmax()
        return (
            f"{counts.columns[at]} is {values[position, at]:,.0f} and the bins before it sum to "
            f"{earlier[position, at]:,.0f}: a subtotal has shifted into a time bin. Mend it or take another month."
        )

    cells.refuse(pd.Series(suspect.any(axis=1), index=counts.index), cause)


def _refuse_wrong_totals(cells: Cells, counts: pd.DataFrame, whole: bool) -> None:
    header = cells.find("합계", "총계")
    if header:
        stated, summed = cells.numbers(header), counts.sum(axis=1)
        cells.refuse(
            (stated - summed).abs() > (0 if whole else _ROUNDING * counts.shape[1]),
            lambda row: (
                f"{header} is {stated[row]:,.0f} but the time bins sum to {summed[row]:,.0f}. "
                "A subtotal may have shifted into a time bin, or the row is cut off."
            ),
        )
