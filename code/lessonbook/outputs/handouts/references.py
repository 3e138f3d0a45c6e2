"""A handout stands apart from the book, so it cannot number what only the book has."""

import re

from lessonbook.ledger.korean import fit_particle
from lessonbook.project.language import Words

_CODE_OR_REFERENCE = re.compile(
    r"(`+)[\s\S]*?\1|(?<![A-Za-z0-9\\])(\[)?-?@(?P<label>(?P<kind>fig|tbl|sec|eq|lst)-[\w-]*\w)(?(2)\])(?P<word>[가-힣]*)",
    re.ASCII | re.IGNORECASE,
)


def in_words(markdown: str, say: Words) -> str:
    """With each reference to something that `markdown` lacks said in words."""

    def reference(found: re.Match[str]) -> str:
        if not found["label"] or re.search(rf"#{found['label']}(?![\w-])", markdown, re.ASCII | re.IGNORECASE):
            return found[0]
        words = say(f"in-book.{found['kind'].lower()}")
        return words + fit_particle(words, found["word"])

    return _CODE_OR_REFERENCE.sub(reference, markdown)
