"""What each of the book's documents prints, as Markdown: the chapters, and each lesson's handouts."""

from collections.abc import Iterator
from typing import NamedTuple

from lessonbook.ledger.excerpts import answer_key
from lessonbook.ledger.journal import ANSWERS_GO_HERE
from lessonbook.ledger.lessons import Lesson
from lessonbook.ledger.markup import replace_spans
from lessonbook.ledger.source import Chunk
from lessonbook.ledger.text import Text
from lessonbook.ledger.visibility import ANSWERS, STUDENT, TEACHER, View
from lessonbook.ledger.worksheet import student_markdown, teacher_markdown
from lessonbook.project import Project


class Printout(NamedTuple):
    name: str
    parts: dict[str, str]  # by name, the Markdown of each part that may be a proof by itself
    view: View


def _verbatim(text: object) -> str:
    return f"\n``````\n{text}\n``````\n"


def _chunk(chunk: Chunk, outputs: list[dict[str, object]], answers: str) -> Iterator[str]:
    if chunk.commented or chunk.options.get("include") is False:
        return
    options = chunk.options.items()
    given = [(name, each) for name, one in options for each in (one if isinstance(one, list) else [one])]
    captions = [(name, f"\n{each}\n") for name, each in given if name.endswith("cap") and isinstance(each, str)]
    yield from (caption for name, caption in captions if not name.startswith("fig"))
    yield _verbatim(chunk.body) * bool(chunk.options.get("echo"))
    for output in () if chunk.is_silent else outputs:
        data = output.get("data")
        if not isinstance(data, dict):
            yield _verbatim(output.get("text", "")) * (output.get("name") != "stderr")
        elif markdown := data.get("text/markdown") or data.get("text/latex"):
            yield f"\n{answers if markdown == ANSWERS_GO_HERE else markdown}\n"
        elif not any(kind.startswith("image/") for kind in data):
            yield _verbatim(data.get("text/plain", ""))
    yield from (caption for name, caption in captions if name.startswith("fig"))


def _chapter(text: Text, answers: str) -> str:
    """A model answer is printed in the appendix, and not where it stands."""
    chapter, view = text.chapter, View("book")
    outputs = {chunk.start: made for chunk, made in zip(chapter.running, text.journal.outputs, strict=True)}
    chunks = {at: chunk for chunk in chapter.chunks for at in range(chunk.start, chunk.end + 1)}
    front = chapter.front_matter.settings
    parts = [f"# {front['title']}\n"] if "title" in front else []
    parts += [f"{front[name]}\n" for name in ("subtitle", "abstract") if name in front]
    for index, line in enumerate(chapter.lines):
        if line.kind == "front" or not view.shows(line):
            continue
        if chunk := chunks.get(index):
            parts += _chunk(chunk, outputs.get(index, []), answers) if index == chunk.start else ()
        elif line.comments:
            edits = {inline.span: text.span(inline) for inline in chapter.inlines if inline.line == index}
            parts.append(replace_spans(line.text, edits | dict.fromkeys(line.comments, "")))
        else:
            parts.append(text.markdown[index])
    return "\n".join(parts)


def the_book(project: Project, texts: list[Text]) -> Printout:
    view = View("book", ANSWERS if project.publishes_answers else frozenset())
    answers = answer_key(texts, view) if project.publishes_answers else ""
    return Printout("the book", {text.chapter.file: _chapter(text, answers) for text in texts}, view)


def handouts(project: Project, texts: list[Text], lessons: list[Lesson]) -> Iterator[Printout]:
    by_file = {text.chapter.file: text for text in texts}
    for lesson in lessons:
        for name, write, view in (
            ("worksheet", student_markdown, STUDENT),
            ("teacher's copy", teacher_markdown, TEACHER),
        ):
            name = f"the {name}" + f" of {lesson.name}" * bool(lesson.name)
            yield Printout(name, {name: f"# {lesson.title}\n\n{write(lesson, by_file, project.words)}"}, view)
