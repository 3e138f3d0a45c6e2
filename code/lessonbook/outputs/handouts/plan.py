"""The handouts that a lesson calls for: each one's file, what it is made from, and how."""

import json
import re
from collections.abc import Callable, Iterator

from lessonbook.files import write_file
from lessonbook.ledger.conditions import switches
from lessonbook.ledger.excerpts import answered_blocks
from lessonbook.ledger.lessons import Lesson
from lessonbook.ledger.markup import escape
from lessonbook.ledger.worksheet import student_markdown, teacher_markdown
from lessonbook.outputs import quarto, stage, typst
from lessonbook.outputs.handouts.missions import missions_notebook
from lessonbook.outputs.products import Product
from lessonbook.problems import BuildError
from lessonbook.project import Project
from lessonbook.run.results import Results
lazy from lessonbook.outputs.word import styled

Plan = tuple[str, object, Callable[[Product], None]]

# Not `csl`: a handout has no list of works, so it cites by author and year.
_SHARED_SETTINGS = ("lang", "from", "filters", "crossref", "language", "bibliography", "references", "profile")


def plan_handouts(
    project: Project, results: Results, lesson: Lesson, files: stage.Files, draft: bool
) -> Iterator[Plan]:
    """`files` are the theme, the figures and the footer's facts."""
    texts, say = {text.chapter.file: text for text in results.texts}, project.words
    book, footer = stage.staged_config(project, "typst", draft=draft), results.ledger.edition_name(say)
    config = {"project": {"type": "default", "render": ["sheet.qmd"]}, "suppress-bibliography": True} | {
        name: book[name] for name in _SHARED_SETTINGS if name in book
    }
    asked_about = {name: setting for each in lesson.chapters for name, setting in switches(project, each).items()}
    config |= {name: asked_about[name] for name in sorted(asked_about.keys() - {"project", "book", "format"})}

    def sheet(file: str, body: str) -> Plan:
        edition, suffix = file.split(".")
        formats = book["format"] if suffix == "pdf" else {"docx": {"syntax-highlighting": "none"}}
        front = {"title": lesson.title, "lessonbook": {"edition": edition, "draft": draft}, "format": formats}
        source = f"---\n{json.dumps(front, ensure_ascii=False)}\n---\n\n{body}\n"

        def make(product: Product) -> None:
            stage.lay_out(product.folder, files | stage.config_file(config) | {"sheet.qmd": source.encode()})
            if suffix == "docx":
                typst.figures_for_word(product.folder, [figure for figure in files if f"(/{figure})" in source])
            try:
                quarto.run(product.folder, "render", "sheet.qmd", strict=not draft)
            except BuildError as error:
                # The template's own checks say all that an author needs; Typst's trace would bury it.
                if found := re.search(r"assertion failed: (.*)", str(error)):
                    raise BuildError(f"{lesson.path(file)}: {found[1]}") from error
                raise
            made = product.folder / f"sheet.{suffix}"
            if suffix == "docx":
                write_file(made, styled(made, project, footer, draft=draft, worksheet=True))
            write_file(product.out / lesson.path(file), made)

        return file, (config, source), make

    if lesson.pages or lesson.notes or any(map(answered_blocks, lesson.chapters)):
        yield sheet("teacher.pdf", teacher_markdown(lesson, texts, say))
    if lesson.pages:
        for_students = student_markdown(lesson, texts, say)
        yield sheet("student.pdf", for_students)
        yield sheet("student.docx", for_students)

    stamp, own = f"**{say('draft')}** " * draft, [texts[chapter.file] for chapter in lesson.chapters]
    if notebook := missions_notebook(project.root, lesson.title, stamp + escape(footer), own, results.ledger):
        yield "lesson.ipynb", notebook, lambda product: write_file(product.out / lesson.path("lesson.ipynb"), notebook)
