"""Quarto's wording of references, changed to the PDF's. The particle after one is checked against that reading."""

import re

from lessonbook.project.language import Words


def quartos_words(say: Words) -> str:
    """A pattern for what Quarto puts before the number of a chapter, a section or an appendix."""
    return rf"(?:{'|'.join(map(re.escape, say('reference.quartos').split()))})(?:&nbsp;|\s)+"


def reference_to(number: str, say: Words) -> str:
    kind = "appendix" if number[0].isalpha() else "section" if "." in number else "chapter"
    return say(f"reference.{kind}", number=number).replace("\xa0", " ")
