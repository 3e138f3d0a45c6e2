"""Typst jobs that need no pandoc: they go through `quarto typst`."""

import io
import json
from pathlib import Path

lazy from pypdf import PdfReader, PdfWriter

from lessonbook.files import write_file
from lessonbook.outputs import quarto


def compile_tagged(folder: Path, source: str, target: Path, *options: str) -> None:
    """Compile under PDF/UA-1, with the book's fonts."""
    target.parent.mkdir(parents=True, exist_ok=True)
    quarto.run(folder, "typst", "compile", "--pdf-standard=ua-1", *options, source, str(target))


def _as_pages(folder: Path, svgs: list[str], *arguments: str) -> None:
    """One run of Typst converts them all. `svgs` are paths under `folder`."""
    pages = "".join(f"#page(width: auto, height: auto, margin: 0pt, image({json.dumps(f'/{svg}')}))\n" for svg in svgs)
    write_file(folder / ".lessonbook/figures.typ", pages)
    quarto.run(folder, "typst", "compile", "--root=.", ".lessonbook/figures.typ", *arguments)


def figures_for_word(folder: Path, svgs: list[str]) -> None:
    """As PNG, where write-docx.lua looks for them."""
    if svgs:
        _as_pages(folder, svgs, "--ppi=200", ".lessonbook/page-{p}.png")
    for number, svg in enumerate(svgs, 1):
        page = folder / f".lessonbook/page-{number}.png"
        page.replace(page.with_stem(Path(svg).stem))


def figures_as_pdf(folder: Path, svgs: list[str], into: Path) -> None:
    if not svgs:
        return
    _as_pages(folder, svgs, "--no-pdf-tags", "figures.pdf")
    for page, svg in zip(PdfReader(folder / "figures.pdf").pages, svgs, strict=True):
        single, content = PdfWriter(), io.BytesIO()
        single.add_page(page)
        single.write(content)
        write_file((into / svg).with_suffix(".pdf"), content.getvalue())
