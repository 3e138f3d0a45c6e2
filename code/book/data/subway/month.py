"""One month's passengers, whatever form they came in, and the table of means made of them."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from book.data.subway.columns import DAY_TYPES, DIRECTIONS, KOREAN
from book.data.tables import SUBWAY_KEYS
from lessonbook.importing.importer import Imported
from lessonbook.problems import InputError
from lessonbook.tabular.cells import Cells

FEWEST_STATIONS = 10  # half of them must still fall into the lesson's clusters, and it deals ten station cards
_DECIMALS = 6  # hides the order in which floats were added


@dataclass(frozen=True)
class Month:
    first_day: pd.Timestamp
    passengers: pd.DataFrame  # the month's sums by station, day type and direction; a column for each bin
    open_days: pd.Series  # by station and day type
    days: pd.Series  # by day type

    def tidy(self, source: Path, report: list[str]) -> Imported:
        means = self.passengers.div(
            self.open_days.reindex(self.passengers.droplevel("direction").index).to_numpy(), axis=0
        )
        table = means.round(_DECIMALS).reset_index().sort_values(SUBWAY_KEYS)
        table = table[~table["station"].isin(self._incomplete(report))]
        count = table["station"].nunique()
        if count < FEWEST_STATIONS:
            raise InputError(
                f"{source}: too few stations to cluster: {count} are usable, {FEWEST_STATIONS} are needed."
            )
        period = f"{self.first_day:%Y-%m}"
        weekdays, days_off = int(self.days["weekday"]), int(self.days["day_off"])
        report.append(
            f"{period}: {count} stations, {means.shape[1]} time bins, {weekdays} weekdays, {days_off} days off."
        )
        about: dict[str, str | int] = {
            "period": period,
            "weekdays": weekdays,
            "days_off": days_off,
            "title": "역별 일별 시간대별 승하차인원 정보",
            "origin": "서울교통공사, 공공데이터포털(data.go.kr) 15048032",
            "licence": "이용 허락 범위 제한 없음",
        }
        return Imported("subway", {"subway": table}, about)

    def _incomplete(self, report: list[str]) -> list[str]:
        """Stations whose shares or weekend ratio would divide by zero."""
        totals = self.passengers.sum(axis=1).to_dict()
        left_out = []
        for station in self.passengers.index.unique("station"):
            empty = [
                f"{KOREAN[day_type]} {KOREAN[direction]}"
                for day_type in DAY_TYPES.values()
                for direction in DIRECTIONS.values()
                if not totals.get((station, day_type, direction))
            ]
            if empty:
                left_out.append(station)
                report.append(f"Left out {station}: it has no passengers for {', '.join(empty)}.")
        return left_out


def choose_month(cells: Cells, months: pd.Series, wanted: pd.Timestamp | None) -> pd.Timestamp:
    """The month that was asked for, or the file's only one."""
    present = sorted(pd.Timestamp(month) for month in months.unique())
    listed = ", ".join(f"{month:%Y-%m}" for month in present)
    if wanted is None and len(present) > 1:
        raise InputError(f"{cells.path}: holds several months: {listed}. Choose one with --month {present[-1]:%Y-%m}.")
    if wanted is not None and wanted not in present:
        raise InputError(f"{cells.path}: has no rows of {wanted:%Y-%m}. It holds {listed}.")
    return wanted or present[0]
