"""The book's typeface, cut down to the characters that the site shows."""

import string
from collections.abc import Iterable
from pathlib import Path

import uharfbuzz

from lessonbook import fonts

WEIGHTS = {"regular.otf": ("100 500", fonts.REGULAR), "bold.otf": ("600 900", fonts.BOLD)}


def _subset(font: Path, characters: set[str]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(map(ord, characters))
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    wanted.name_id_set.update((13, 14))  # the licence and its address must travel with the font
    face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(font))
    return bytes(uharfbuzz.subset(face, wanted).blob.data)


def subsets(texts: Iterable[str]) -> dict[str, bytes]:
    """Each weight's file. Cutting takes about a hundredth of a second, so nothing is cached."""
    characters = set(string.printable).union(*texts)
    return {name: _subset(font, characters) for name, (_, font) in WEIGHTS.items()}
