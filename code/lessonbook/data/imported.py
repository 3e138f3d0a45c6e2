"""What an import yields, and writing all of it or none."""

import json
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from lessonbook.data.cells import as_text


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
