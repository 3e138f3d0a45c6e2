"""Tells the two forms of subway file apart."""

from pathlib import Path

import pandas as pd

from book.data.subway import columns
from book.data.subway.daily import read_daily
from book.data.subway.last_edition import compare_stations
from book.data.subway.means import read_means
from lessonbook.importing.importer import Imported
from lessonbook.tabular.cells import Cells


def import_subway(
    cells: Cells, wanted: pd.Timestamp | None, folder: Path, report: list[str], *, fewer_stations: bool
) -> Imported:
    bins = columns.time_bins(cells)
    day_type = cells.find(*columns.DAY_TYPE)
    when = day_type or cells.require(*columns.DATE)
    report.append(f"Read {len(cells):,} rows of {'subway means' if day_type else 'daily subway counts'}.")
    cells = columns.without_totals(cells, when, report)
    # In some months the bin after midnight is empty in every row.
    cells.refuse_cut_off([header for header, name in bins.items() if name != "h24"][-1])
    if day_type:
        month = read_means(cells, bins, wanted, folder, report)
    else:
        month = read_daily(cells, when, bins, wanted, folder, report)
    imported = month.tidy(cells.path, report)
    stations = set(imported.tables["subway"]["station"])
    compare_stations(cells.path, stations, folder, report, fewer_stations=fewer_stations)
    return imported
