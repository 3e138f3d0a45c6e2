"""The table of block kinds, which is blocks.yml."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lessonbook.ledger.records import Audience
from lessonbook.project.reading import read_own_yaml

MEDIA = ("site", "book", "sheet")


@dataclass(frozen=True)
class Kind:
    box: bool = False
    asks: bool = False
    groups: bool = False
    id: bool = False
    input: str = ""
    audience: Audience = "all"
    within: bool = False
    media: Sequence[str] = MEDIA


KINDS = {name: Kind(**facts) for name, facts in read_own_yaml("blocks.yml").items()}


def kinds(wanted: Callable[[Kind], object]) -> frozenset[str]:
    return frozenset(name for name, kind in KINDS.items() if wanted(kind))


ASKING = kinds(lambda kind: kind.asks)
HIDING = kinds(lambda kind: kind.audience != "all")
GROUPING = kinds(lambda kind: kind.groups)
