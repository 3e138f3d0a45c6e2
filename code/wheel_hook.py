"""Puts the book's sources into the wheel, for `lessonbook new`."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BookSources(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # `new` then reads the checkout itself
            return
        root = Path(self.root)
        sys.path.insert(0, str(root / "code"))
        from lessonbook.scaffold import PACKED, book_files

        for name, path in book_files(root).items():
            build_data["force_include"][str(path)] = f"lessonbook/{PACKED}/{name}"
