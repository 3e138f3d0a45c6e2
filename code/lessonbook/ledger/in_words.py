"""A handout or a quoted sentence stands apart from the book, so it cannot number what only the book has."""

import re

from lessonbook.ledger.korean import fit_particle
from lessonbook.ledger.references import label_of, spellings
from lessonbook.project.language import Words

_CODE_OR_REFERENCE = re.compile(
    r"(`+)[\s\S]*?\1|(?<![A-Za-z0-9\\])(\[)?-?@(?P<typed>(?P<kind>fig|tbl|sec|eq|lst)-[\w-]*\w)(?(2)\])", re.IGNORECASE
)


def in_words(markdown: str, say: Words) -> str:
    """With each reference to a section, or to something that `markdown` lacks, said in words."""
    labels = set(re.findall(r"#((?!sec-)[\w-]+)", markdown))

    def reference(found: re.Match[str]) -> str:
        if not found["typed"] or labels.intersection(spellings(label := label_of(found["typed"], labels))):
            return found[0]
        words = say(f"in-book.{found['kind'].lower()}")
        return words + fit_particle(words, found["typed"].removeprefix(label))

    return _CODE_OR_REFERENCE.sub(reference, markdown)
