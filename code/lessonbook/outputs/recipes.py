"""What the build makes, what each thing is made from, and how."""

import json
from collections.abc import Callable
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path

from lessonbook import locations
from lessonbook.files import digest, write_file
from lessonbook.ledger.csv_file import ledger_csv
from lessonbook.ledger.excerpts import answer_key
from lessonbook.ledger.records import Ledger
from lessonbook.outputs import quarto, stage, typst
from lessonbook.outputs.notebook import as_notebook, notebook_name, seen_from_other_pages
from lessonbook.outputs.products import Product, clear
from lessonbook.problems import BuildError
from lessonbook.project import Project
from lessonbook.run.inputs import engine_fingerprint, libraries, path_state
from lessonbook.run.isolation import forget_project_modules
from lessonbook.run.results import Results
lazy from lessonbook.outputs.handouts.plan import plan_handouts
lazy from lessonbook.outputs.site.finish import finish_site
lazy from lessonbook.outputs.word import styled_book
lazy from lessonbook.outputs.workbook import workbook


class Outputs:
    def __init__(self, project: Project, results: Results, *, draft: bool) -> None:
        self.project, self.results, self.ledger = project, results, results.ledger
        self.draft = draft
        self._tools = digest(quarto.version(), engine_fingerprint(), libraries(), self.draft)

    def _product(self, name: str, made_from: object, make: Callable[[Product], None], **parts: str) -> Product:
        # A lesson's name may have Hangul, under which Quarto cannot work on Windows.
        lesson, _, file = name.rpartition("/")
        folder = locations.stages(self.project.root) / (f"{digest(lesson)[:8]}-{file}" if lesson else file)
        return Product(name, folder, digest(self._tools, made_from), make, parts)

    @cached_property
    def _resources(self) -> stage.Files:
        mentions = "".join(map(bytes.decode, self._notebooks.values())) + repr(self.project.config)
        return stage.resources(self.project, mentions)

    @cached_property
    def _labels(self) -> stage.Files:
        return stage.labels_file(self.project, self.results.chapters)

    @cached_property
    def _figures(self) -> stage.Files:
        return stage.figure_files(self.ledger)

    @cached_property
    def _for_typst(self) -> stage.Files:
        files = stage.without_theme(self._resources, ".js", ".scss") | self._figures | self._labels
        return files | stage.edition_file(self.project, self.ledger, draft=self.draft)

    @cached_property
    def _notebooks(self) -> stage.Files:
        answers = answer_key(self.results.texts)
        return {
            notebook_name(text.chapter.file): as_notebook(text, self.results.problems, answers).encode()
            for text in self.results.texts
        }

    @cached_property
    def _ledger_key(self) -> str:
        undrawn = [replace(figure, svg="") for figure in self.ledger.figures]  # the drawings are most of the bytes
        return digest(replace(self.ledger, figures=undrawn), stage.fingerprint(self._figures))

    def _config(self, format_: str) -> stage.Files:
        return stage.config_file(stage.staged_config(self.project, format_, draft=self.draft))

    def ledger_table(self) -> Product:
        def make(product: Product) -> None:
            write_file(product.out / "_review/numbers.csv", ledger_csv(self.ledger))
            stage.lay_out(product.out, self._figures | stage.figure_tables(self.ledger))

        return self._product("ledger", self._ledger_key, make)

    def site(self) -> Product:
        shared = stage.without_theme(self._resources, ".js", ".typ") | self._config("html")
        structure = [seen_from_other_pages(text) for text in self.results.texts]
        labels = [(figure.label, figure.audience) for figure in self.ledger.figures]
        parts = {name: digest(content) for name, content in self._notebooks.items()}
        parts["all"] = digest(self._tools, stage.fingerprint(shared), structure, labels, self.project.settings)
        files = shared | self._notebooks | self._figures | self._labels

        def render(product: Product, pages: list[str]) -> None:
            stage.lay_out(product.folder, files)
            quarto.run(product.folder, "render", *pages, "--to", "html", strict=not self.draft)

        def make(product: Product) -> None:
            before = product.previous.parts if product.previous else {}
            changed = [name for name, key in parts.items() if before.get(name) != key]
            whole = "all" in changed or len(changed) > len(parts) / 2
            try:
                if changed and not whole:
                    render(product, changed)
            except BuildError:  # Quarto's own index in the stage may be what is damaged
                whole = True
            if whole:
                clear(product.folder)
                render(product, [])
            site = product.out / "_book"
            shown = stage.public_figures(self.project, self.ledger)
            stage.lay_out(site, shown)
            for stray in [path for path in site.glob("figures/*") if f"figures/{path.name}" not in shown]:
                stray.unlink()
            finish_site(site, self.project, self.results)

        copied = {self.project.settings.get("pyodide", "_none")}.union(*(box.files for box in self.ledger.runnables))
        states = [path_state(self.project.root / file) for file in sorted(copied)]
        finished_from = (stage.fingerprint(self._resources), self._ledger_key, self.project.config, states)
        return self._product("site", (parts, finished_from), make, **parts)

    def _whole_book(self, product: Product, files: stage.Files, format_: str, *, strict: bool = True) -> Path:
        """The one file that Quarto makes, without the pages' resources that it copies beside it."""
        stage.lay_out(product.folder, files)
        quarto.run(product.folder, "render", "--to", format_, strict=strict and not self.draft)
        made = next((product.out / "_book").glob("*.pdf" if format_ == "typst" else f"*.{format_}"))
        made = made.replace(product.folder / f"whole-book{made.suffix}")
        clear(product.out)
        return made

    def pdf(self) -> Product:
        files = self._for_typst | self._config("typst") | self._notebooks

        def make(product: Product) -> None:
            write_file(product.out / "_book/book.pdf", self._whole_book(product, files, "typst"))
            write_file(product.out / "source.typ", (product.folder / "index.typ").read_bytes())

        return self._product("pdf", stage.fingerprint(files), make)

    def word(self) -> Product:
        """For editors, and for the site too if `format:` asks for it."""
        files, is_public = self._for_typst | self._config("docx") | self._notebooks, "docx" in self.project.formats

        def make(product: Product) -> None:
            stage.lay_out(product.folder, self._figures)
            typst.figures_for_word(product.folder, list(self._figures))
            # A book that never asked for Word is not stopped by what only Word lacks.
            made = self._whole_book(product, files, "docx", strict=is_public)
            styled = styled_book(made, self.project, self.ledger, draft=self.draft)
            for folder in ("_review", "_book")[: 1 + is_public]:
                write_file(product.out / folder / "book.docx", styled)

        return self._product("docx", (stage.fingerprint(files), is_public), make)

    def review_pdf(self, pdf: Product) -> Product:
        """The Typst source of the book, compiled once more with the marks switched on."""
        marks = json.dumps(_marks(self.ledger), ensure_ascii=False)

        def make(product: Product) -> None:
            stage.lay_out(product.folder, self._for_typst)
            write_file(product.folder / ".lessonbook/marks.json", marks)
            write_file(product.folder / "index.typ", (pdf.out / "source.typ").read_bytes())
            packages = pdf.folder / ".quarto/typst/packages"  # those that Quarto laid out for the book, if any
            options = ("--input=review=yes", f"--package-cache-path={packages}")
            typst.compile_tagged(product.folder, "index.typ", product.out / "_review/review.pdf", *options)

        return self._product("review", (pdf.key, marks), make)

    def workbook(self) -> Product:
        def make(product: Product) -> None:
            forget_project_modules(self.project.root)  # a second try follows a save, perhaps of a sheet's code
            write_file(product.out / "_review/numbers.xlsx", workbook(self.project, self.ledger))

        sheets = self.project.settings.get("sheets")
        return self._product("workbook", (self._ledger_key, sheets, sheets and self.results.inputs), make)

    def figure_pdfs(self) -> Product:
        files = self._figures

        def make(product: Product) -> None:
            stage.lay_out(product.folder, files)
            typst.figures_as_pdf(product.folder, list(files), product.out)

        return self._product("figures", stage.fingerprint(files), make)

    def handouts(self) -> list[Product]:
        shared = stage.fingerprint(self._for_typst)
        return [
            self._product(f"{lesson.name}/{file}".lstrip("/"), (shared, made_from), make)
            for lesson in self.results.lessons
            for file, made_from, make in plan_handouts(self.project, self.results, lesson, self._for_typst, self.draft)
        ]


def _marks(ledger: Ledger) -> dict[str, object]:
    values = {
        key: {"mark": str(index), "shown": entry.shown, "meaning": entry.meaning}
        for index, (key, entry) in enumerate(ledger.entries.items(), 1)
    }
    claims = {
        claim.id: {"mark": f"C{index}", "text": claim.text, "verdict": claim.verdict, "grounds": asdict(claim.grounds)}
        for index, claim in enumerate(ledger.claims, 1)
    }
    return {"values": values, "claims": claims}
