"""The files of a comparison: the tables that the book keeps for it, and the errata sheet."""

import re
from pathlib import Path

EARLIER_EDITION = Path("data/earlier_edition.csv")
EXPLANATIONS = Path("data/explanations.csv")
TABLE_COLUMNS = ("key", "before", "now", "reason", "status", "meaning", "place", "sentence", "note")
PROOF_COLUMNS = ("status", "page", "printed", "right", "sentence", "section", "key", "meaning", "note")


def is_errata(path: Path) -> bool:
    """Whether a file is empty or an earlier errata sheet, perhaps saved again, and so may be replaced."""
    with path.open("rb") as file:
        header = file.readline()
    names = [name.decode("ascii") for name in re.findall(rb"[a-z]+", header)]
    return not header or any(tuple(names[: len(columns)]) == columns for columns in (TABLE_COLUMNS, PROOF_COLUMNS))
