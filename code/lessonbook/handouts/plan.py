"""The handouts that a book's chapters call for: each one's name, what it is made from, and how."""

from collections.abc import Callable, Iterator

from lessonbook.build import quarto, stage, typst
from lessonbook.build.products import Product
from lessonbook.build.results import Results
from lessonbook.files import write_file
from lessonbook.handouts.missions import missions_notebook
from lessonbook.handouts.worksheet import pages_of, student_markdown, teacher_markdown
from lessonbook.project import Project

Plan = tuple[str, object, Callable[[Product], None]]

_SHARED_SETTINGS = ("lang", "from", "filters", "crossref", "language", "bibliography")


def plan_handouts(project: Project, results: Results, files: stage.Files) -> Iterator[Plan]:
    """`files` are the theme, the figures and the footer's facts."""
    texts, ledger, draft = results.texts, results.ledger, bool(results.problems)
    book = stage.staged_config(project, "typst", draft=draft)
    title = str(book["book"].get("title", ""))
    footer = " · ".join(filter(None, (ledger.period and f"{ledger.period} 자료", f"판 번호 {ledger.fingerprint}")))
    config = {"project": {"type": "default", "render": ["sheet.qmd"]}} | {name: book[name] for name in _SHARED_SETTINGS if name in book}

    def render(product: Product, source: str) -> None:
        stage.lay_out(product.folder, files | stage.config_file(config) | {"sheet.qmd": source.encode()})
        if "docx" in product.name:
            typst.convert_figures(
                product.folder, [file for file in files if f"(/{file})" in source], "png", product.folder
            )
        quarto.run(product.folder, "render", "sheet.qmd", strict=not draft)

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
            from lessonbook.handouts.word import styled

            render(product, for_word)
            content = styled(product.folder / "sheet.docx", f"학생 활동지 · {footer}", draft=draft)
            write_file(product.out / "_book/handouts/student.docx", content)

        yield "student.docx", (config, for_word), make_docx

    stamp = "**초안 — 검사를 통과하지 못한 판입니다.** " * draft
    if notebook := missions_notebook(project.root, title, stamp + footer, texts, ledger):
        yield (
            "lesson.ipynb",
            notebook,
            lambda product: write_file(product.out / "_book/handouts/lesson.ipynb", notebook),
        )
