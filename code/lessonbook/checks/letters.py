"""Which characters no font of the PDF has."""

import unicodedata
from functools import cache

lazy from fontTools.ttLib import TTFont

lazy from lessonbook import fonts

# Typst brings fonts for these, and for most symbols.
_TYPSTS_OWN = ("LATIN", "GREEK", "CYRILLIC", "HEBREW", "ARABIC", "ARMENIAN", "GEORGIAN", "MATHEMATICAL", "MODIFIER")


def _is_doubtful(letter: str) -> bool:
    kind = unicodedata.category(letter)
    if letter.encode("cp949", "ignore") or unicodedata.name(letter, "").startswith(_TYPSTS_OWN):
        return False
    return kind in ("Lo", "Cn") or (kind == "So" and unicodedata.east_asian_width(letter) == "W")


@cache
def _covered() -> set[int]:
    covered: set[int] = set()
    for path in filter(None, (fonts.REGULAR, fonts.EMOJI)):
        with TTFont(path, lazy=True) as font:
            covered.update(font.getBestCmap())
    return covered


def lacking_letters(text: str) -> set[str]:
    """The fonts are opened only for an emoji or a rare script."""
    return {letter for letter in set(text) if _is_doubtful(letter) and ord(letter) not in _covered()}
