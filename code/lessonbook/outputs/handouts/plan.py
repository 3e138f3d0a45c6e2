"""The handouts that a book's chapters call for: each one's name, what it is made from, and how."""

import re
from collections.abc import Callable, Iterator

from lessonbook.files import write_file
from lessonbook.ledger.conditions import switches
from lessonbook.ledger.markup import escape
from lessonbook.outputs import quarto, stage, typst
from lessonbook.outputs.handouts.missions import missions_notebook
from lessonbook.outputs.handouts.worksheet import pages_of, stray_references, student_markdown, teacher_markdown
from lessonbook.outputs.products import Product
from lessonbook.problems import BuildError
from lessonbook.project import Project
from lessonbook.run.results import Results

Plan = tuple[str, object, Callable[[Product], None]]

_SHARED_SETTINGS = ("lang", "from", "filters", "crossref", "language", "bibliography", "profile")


def plan_handouts(project: Project, results: Results, files: stage.Files, *, draft: bool) -> Iterator[Plan]:
    """`files` are the theme, the figures and the footer's facts."""
    texts, ledger = results.texts, results.ledger
    book = stage.staged_config(project, "typst", draft=draft)
    title = str(book["book"].get("title", ""))
    say, footer = project.words, ledger.edition_name(project.words)
    config = {"project": {"type": "default", "render": ["sheet.qmd"]}} | {
        name: book[name] for name in _SHARED_SETTINGS if name in book
    }
    asked_about = {name: setting for text in texts for name, setting in switches(project, text.chapter).items()}
    config |= {name: asked_about[name] for name in sorted(asked_about.keys() - {"project", "book", "format"})}

    def render(product: Product, source: str) -> None:
        if strays := stray_references(texts, source):
            raise BuildError("\n".join(map(str, strays)))
        stage.lay_out(product.folder, files | stage.config_file(config) | {"sheet.qmd": source.encode()})
        if "docx" in product.name:
            typst.convert_figures(
                product.folder, [file for file in files if f"(/{file})" in source], "png", product.folder
            )
        try:
            quarto.run(product.folder, "render", "sheet.qmd", strict=not draft)
        except BuildError as error:
            # The template's own checks say all that an author needs; Typst's trace would bury it.
            if found := re.search(r"assertion failed: (.*)", str(error)):
                raise BuildError(found[1]) from error
            raise

    def pdf(name: str, source: str, target: str) -> Plan:
        def make(product: Product) -> None:
            render(product, source)
            write_file(product.out / target, (product.folder / "sheet.pdf").read_bytes())

        return name, (config, source), make

    if pages_of(texts):
        on_paper = book["format"]
        yield pdf("teacher.pdf", teacher_markdown(title, texts, on_paper, draft=draft), "_teacher/teacher.pdf")
        yield pdf("student.pdf", student_markdown(title, texts, on_paper, draft=draft), "_book/handouts/student.pdf")
        for_word = student_markdown(title, texts, {"docx": {"syntax-highlighting": "none"}}, draft=draft)

        def make_docx(product: Product) -> None:
            from lessonbook.outputs.handouts.word import styled

            render(product, for_word)
            content = styled(product.folder / "sheet.docx", project, f"{say('sheet.student')} · {footer}", draft=draft)
            write_file(product.out / "_book/handouts/student.docx", content)

        yield "student.docx", (config, for_word), make_docx

    stamp = f"**{say('draft')}** " * draft
    if notebook := missions_notebook(project.root, title, stamp + escape(footer), texts, ledger):
        yield (
            "lesson.ipynb",
            notebook,
            lambda product: write_file(product.out / "_book/handouts/lesson.ipynb", notebook),
        )
