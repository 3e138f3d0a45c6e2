"""Installs lessonbook as a user would, from a wheel and then from a git URL, and makes a new book with each.

Usage: python run.py exec python .ci/install_check.py _review/numbers.csv

The first book must give that ledger, and the second have the same files. The git URL installs the last commit.
Needs git, Quarto on PATH and the network.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from difflib import unified_diff
from pathlib import Path

from pypdf import PdfReader

ROOT = Path(__file__).resolve().parents[1]
OUTPUTS = (
    "_review/book.docx",
    *("_book/book.pdf", "_book/handouts/student.pdf", "_book/handouts/student.docx", "_book/handouts/lesson.ipynb"),
    *("_teacher/teacher.pdf", "_review/review.pdf", "_review/numbers.xlsx"),
)


def run(*command: str | Path, folder: Path) -> None:
    """With nothing of the checkout's Python in reach, apart from Quarto and its tools."""
    variables = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    done = subprocess.run(command, cwd=folder, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode('utf-8', 'replace')}install check: {' '.join(map(str, command))} failed.")


def new_book(programs: Path, book: Path, *requirement: str | Path) -> set[Path]:
    """Returns the names of the book's files."""
    run(programs / "python", "-m", "pip", "install", "--no-compile", *requirement, folder=book.parent)
    run(programs / "lessonbook", "new", book.name, folder=book.parent)
    return {path.relative_to(book) for path in book.rglob("*")}


def expect_ledger(book: Path, expected: bytes) -> None:
    made = (book / "_review" / "numbers.csv").read_bytes()
    if made != expected:
        lines = [ledger.decode("utf-8-sig").splitlines() for ledger in (expected, made)]
        print(*unified_diff(lines[0], lines[1], "expected", "installed", n=0, lineterm=""), sep="\n")
        sys.exit("install check: the installed package gives another ledger.")


def expect_outputs(book: Path) -> None:
    if missing := [name for name in ("_book/index.html", *OUTPUTS) if not (book / name).is_file()]:
        sys.exit(f"install check: the build did not write {', '.join(missing)}.")
    if not any((book / "_book").rglob("*.otf")):
        sys.exit("install check: the site has no font of its own.")


def expect_font(pdf: Path) -> None:
    fonts = PdfReader(pdf).pages[0].get("/Resources", {})["/Font"]
    if not any("NotoSansCJK" in fonts[name]["/BaseFont"] for name in fonts):
        sys.exit(f"install check: {pdf.name} is not set in the book's font.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ledger", type=Path, help="numbers.csv of a build of this checkout")
    expected = parser.parse_args().ledger.read_bytes()
    if not shutil.which("quarto"):
        sys.exit("install check: Quarto is not on PATH. Run this through `python run.py exec python`.")
    with tempfile.TemporaryDirectory(prefix="설치 확인 ", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, ROOT, folder=folder)
        run(sys.executable, "-m", "venv", "가상 환경", folder=folder)
        programs = folder / "가상 환경" / ("Scripts" if sys.platform == "win32" else "bin")

        book = folder / "내 책"
        from_wheel = new_book(programs, book, next(folder.glob("*.whl")))
        run(programs / "lessonbook", "build", folder=book)
        expect_ledger(book, expected)
        expect_outputs(book)
        expect_font(book / "_book" / "book.pdf")

        book = folder / "둘째 책"
        from_git = new_book(programs, book, "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
        if differing := from_wheel ^ from_git:
            sys.exit(f"install check: only one of the two installs has {', '.join(sorted(map(str, differing)))}.")
    print("install check: the wheel gives the same ledger, and the git URL the same files.")


if __name__ == "__main__":
    main()
