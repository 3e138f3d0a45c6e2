"""Typst jobs that need no pandoc: they go through `quarto typst`."""

import io
import json
from pathlib import Path
from typing import Literal

from lessonbook.files import write_file
from lessonbook.outputs import quarto


def compile_tagged(folder: Path, source: str, target: Path, *options: str) -> None:
    """Compile under PDF/UA-1, with the book's fonts."""
    target.parent.mkdir(parents=True, exist_ok=True)
    quarto.run(folder, "typst", "compile", "--pdf-standard=ua-1", *options, source, str(target))


def convert_figures(folder: Path, svgs: list[str], suffix: Literal["pdf", "png"], into: Path) -> None:
    """Each of `svgs`, a path under `folder`, to the same path under `into`. One run of Typst does them all."""
    if not svgs:
        return
    pages = "".join(f"#page(width: auto, height: auto, margin: 0pt, image({json.dumps(svg)}))\n" for svg in svgs)
    write_file(folder / "figures.typ", pages)
    targets = [(into / svg).with_suffix(f".{suffix}") for svg in svgs]
    if suffix == "png":
        quarto.run(folder, "typst", "compile", "--ppi=200", "figures.typ", "page-{p}.png")
        for number, target in enumerate(targets, 1):
            write_file(target, (folder / f"page-{number}.png").read_bytes())
        return
    from pypdf import PdfReader, PdfWriter

    quarto.run(folder, "typst", "compile", "--no-pdf-tags", "figures.typ", "figures.pdf")
    for page, target in zip(PdfReader(folder / "figures.pdf").pages, targets, strict=True):
        single, content = PdfWriter(), io.BytesIO()
        single.add_page(page)
        single.write(content)
        write_file(target, content.getvalue())
