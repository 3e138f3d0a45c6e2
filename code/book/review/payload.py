"""What the lesson hands to the audit sheets."""

from typing import Any, TypedDict

KIND = "review.stations"


class Stations(TypedDict):
    columns: list[str]
    rows: list[list[Any]]
    first: str
    second: str
    groups: list[tuple[str, str]]  # the word in keys, and the name
