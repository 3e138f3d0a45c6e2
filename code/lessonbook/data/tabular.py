"""The one reader of tables as people save them."""

import csv
import io
import unicodedata
from collections.abc import Callable
from pathlib import Path

import charset_normalizer
import pandas as pd

from lessonbook.problems import InputError


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> pd.DataFrame:
    """Cells as stripped NFC text, indexed by their row number in the file."""
    if path.suffix.lower() == ".xlsx":
        tries = [pd.read_excel(path, engine="calamine", header=None, dtype=str, na_filter=False).to_numpy().tolist()]
    else:
        text = str(charset_normalizer.from_bytes(path.read_bytes(), cp_isolation=["utf_8", "cp949", "utf_16"]).best())
        tries = [list(csv.reader(io.StringIO(text, newline=""), delimiter=separator)) for separator in ",;\t|"]
    for raw in tries:
        rows = [[unicodedata.normalize("NFC", cell).strip() for cell in row] for row in raw]
        for at, header in enumerate(rows[:50]):
            if is_header(header):
                body = {
                    n: (row + [""] * len(header))[: len(header)]
                    for n, row in enumerate(rows, 1)
                    if n > at + 1 and any(row)
                }
                return pd.DataFrame(list(body.values()), index=list(body), columns=header, dtype=str)
    raise InputError(f"{path}: no row holds the expected column names.")
