"""The boxes of code that students run themselves."""

from lessonbook.ledger.blanks import blanked
from lessonbook.ledger.records import Runnable
from lessonbook.ledger.text import Text


def runnables(text: Text) -> list[Runnable]:
    found: dict[str, Runnable] = {}
    for chunk, step in zip(text.chapter.running, text.journal.steps, strict=True):
        if not (box := next((div for div in chunk.divs if "runnable" in div.classes), None)):
            continue
        named = [found[name] for name in box.attributes.get("needs", "").split() if name in found]
        wanted = {name for other in named for name in (other.id, *other.needs)}
        blank, code = box.attributes.get("blank", ""), chunk.body.rstrip()
        found[box.id] = Runnable(
            id=box.id,
            title=box.attributes.get("title", ""),
            chapter=text.chapter.file,
            code=code,
            student_code=blanked(code, blank),
            blank=blank,
            hint=box.attributes.get("hint", ""),
            needs=tuple(name for name in found if name in wanted),
            files=tuple(sorted({read.file for read in step.files}.union(*(other.files for other in named)))),
            output=step.stdout,
        )
    return list(found.values())
