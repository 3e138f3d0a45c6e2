"""What a book provides for each kind of official file that it takes in."""

import json
from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from lessonbook.tabular.cells import Cells, as_text


@dataclass(frozen=True)
class Imported:
    name: str  # of the JSON file that describes the tables
    tables: dict[str, pd.DataFrame]
    about: dict[str, str | int]

    def files(self, source: Path, sha256: str) -> dict[str, bytes]:
        about = {**self.about, "source_file": as_text(source.name), "source_sha256": sha256}
        # The byte-order mark makes Korean Excel read the tables as UTF-8.
        files = {
            f"{name}.csv": table.to_csv(index=False, lineterminator="\n").encode("utf-8-sig")
            for name, table in self.tables.items()
        }
        return files | {
            f"{self.name}.json": (json.dumps(about, ensure_ascii=False, indent=2) + "\n").encode("utf-8", "replace")
        }


@dataclass(frozen=True)
class Importer:
    name: str  # as in "a NAME file"
    columns: str  # by which its header is known, for the message when a file fits no importer
    is_header: Callable[[list[str]], bool]
    read: Callable[[Cells, Namespace, Path, list[str]], Imported]  # given the options, data/ and a report to add to
    options: dict[str, dict[str, Any]] = field(default_factory=dict)  # by flag: the keywords of `add_argument`
    holds_numbers: Callable[[str], bool] = lambda header: False  # it only makes reading faster
    encodings: tuple[str, ...] = ()  # besides the usual ones
