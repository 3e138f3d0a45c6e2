"""`compare` run on a proof, and what it said."""

import csv
from pathlib import Path
from typing import NamedTuple

from support.books import run


class Compared(NamedTuple):
    status: int
    said: str
    rows: list[dict[str, str]]
    sheet: Path

    @property
    def faults(self):
        return [row for row in self.rows if row["status"] != "same"]

    @property
    def errata(self):
        return [(row["status"], row["printed"], row["right"]) for row in self.faults]


def compared(book, proof):
    sheet = proof.with_name(f"{proof.name}.csv")
    done = run(book, "compare", proof, "--output", sheet)
    lines = sheet.read_text(encoding="utf-8-sig").splitlines() if sheet.exists() else []
    rows = [{name: cell.removeprefix("'") for name, cell in row.items()} for row in csv.DictReader(lines)]
    return Compared(done.returncode, done.stdout, rows, sheet)


def saved(document, path):
    document.save(path)
    return path
