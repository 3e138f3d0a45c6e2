"""The book's typeface, cut down to the characters that the site shows."""

import string
from collections.abc import Iterable
from pathlib import Path

import uharfbuzz

from lessonbook import fonts

# A browser fetches the last of these only when a student types a syllable that the book does not use.
FACES = {
    "regular.otf": "font-family:Book;font-weight:100 500",
    "bold.otf": "font-family:Book;font-weight:600 900",
    "typing.otf": "font-family:Typing;unicode-range:U+3131-3163,U+AC00-D7A3",
}
# The jamo, and the 2,350 everyday syllables of KS X 1001.
_EVERYDAY_HANGUL = set(
    b"".join(bytes([row, cell]) for row in (0xA4, *range(0xB0, 0xC9)) for cell in range(0xA1, 0xFF)).decode("cp949")
)


def _subset(font: Path, characters: set[str]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(map(ord, characters))
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    wanted.name_id_set.update((13, 14))  # the licence and its address must travel with the font
    face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(font))
    return bytes(uharfbuzz.subset(face, wanted).blob.data)


def subsets(texts: Iterable[str]) -> dict[str, bytes]:
    """The file of each face. Cutting takes about a hundredth of a second, so nothing is cached."""
    shown = set(string.printable).union(*texts)
    cuts = ((fonts.REGULAR, shown), (fonts.BOLD, shown), (fonts.REGULAR, _EVERYDAY_HANGUL))
    return {name: _subset(*cut) for name, cut in zip(FACES, cuts, strict=True)}
