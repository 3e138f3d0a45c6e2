"""Times `lessonbook compare PROOF` against a process that only extracts the same file's text."""

import statistics
import sys
import tempfile
from pathlib import Path

import pypdfium2 as pdfium

from building import LESSONBOOK, fresh_copy, multiply_chapters, timed

RUNS = 7
EXTRACTORS = {
    ".pdf": "import pypdfium2, sys; [p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(sys.argv[1])]",
    ".docx": "import docx, sys; ''.join(docx.Document(sys.argv[1]).element.body.xpath('.//w:t/text()'))",
}


def row(case: str, book: Path, proof: Path, status: int = 0) -> float:
    ours, bare = [], []
    for _ in range(RUNS):  # in turn, so that a busy spell falls on both sides
        ours.append(timed(book, [*LESSONBOOK, "compare", str(proof)], status).seconds)
        bare.append(timed(book, [sys.executable, "-c", EXTRACTORS[proof.suffix], str(proof)]).seconds)
    pages = len(pdfium.PdfDocument(proof)) if proof.suffix == ".pdf" else ""
    median, baseline = statistics.median(ours), statistics.median(bare)
    spread = f"{min(ours):.2f}–{max(ours):.2f}"
    print(f"| {case} | {pages} | {median:.2f} s ({spread}) | {baseline:.2f} s | {median / baseline:.1f} |", flush=True)
    return median


def main(scratch: Path) -> None:
    book, tenfold = fresh_copy(scratch), fresh_copy(scratch)
    multiply_chapters(tenfold)
    timed(book, [*LESSONBOOK, "build", "--only", "pdf,docx"])
    timed(tenfold, [*LESSONBOOK, "build", "--only", "pdf"])
    with pdfium.PdfDocument(book / "_book/book.pdf") as document:
        document.del_page(len(document) // 2)
        document.save(scratch / "short.pdf")
    print("| Proof | Pages | `compare` | Extracting its text | Ratio |\n|---|--:|--:|--:|--:|")
    once = row("The whole book, PDF", book, book / "_book/book.pdf")
    row("The same with a page missing, and so a marked copy", book, scratch / "short.pdf", 1)
    row("The whole book, DOCX", book, book / "_review/book.docx")
    growth = row("A book of ten times the chapters, PDF", tenfold, tenfold / "_book/book.pdf") / once
    print(f"\nTen times the chapters take {growth:.1f} times as long.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
