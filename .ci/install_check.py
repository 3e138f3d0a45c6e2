"""Installs lessonbook as a user would, from a wheel and from a git URL, and builds a new book with each.

Usage: python run.py exec python .ci/install_check.py _review/numbers.csv

Each book must give that ledger, byte for byte. The git URL installs the last commit, so commit first.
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
    *("_book/book.pdf", "_book/handouts/student.pdf", "_book/handouts/student.docx", "_book/handouts/lesson.ipynb"),
    *("_teacher/teacher.pdf", "_review/review.pdf", "_review/numbers.xlsx"),
)


def run(*command: str | Path, folder: Path) -> None:
    """With nothing of the checkout's Python in reach, apart from Quarto and its tools."""
    print("+", *command, flush=True)
    variables = {name: value for name, value in os.environ.items() if "PYTHON" not in name}
    if subprocess.run(command, cwd=folder, env=variables).returncode:
        sys.exit("install check: that command failed.")


def build_new_book(requirement: str, folder: Path, *options: str) -> Path:
    folder.mkdir()
    run(sys.executable, "-m", "venv", "가상 환경", folder=folder)
    programs = folder / "가상 환경" / ("Scripts" if sys.platform == "win32" else "bin")
    run(programs / "python", "-m", "pip", "install", "--quiet", requirement, folder=folder)
    run(programs / "lessonbook", "new", "내 책", folder=folder)
    run(programs / "lessonbook", "build", *options, folder=folder / "내 책")
    return folder / "내 책"


def expect_ledger(book: Path, expected: bytes) -> None:
    made = (book / "_review" / "numbers.csv").read_bytes()
    if made != expected:
        lines = [ledger.decode("utf-8-sig").splitlines() for ledger in (expected, made)]
        print(*unified_diff(lines[0], lines[1], "expected", "installed", n=0, lineterm=""), sep="\n")
        sys.exit("install check: the installed package gives another ledger.")


def expect_outputs(book: Path, names: tuple[str, ...]) -> None:
    if missing := [name for name in ("_book/index.html", *names) if not (book / name).is_file()]:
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
        book = build_new_book(str(next(folder.glob("*.whl"))), folder / "from wheel")
        expect_ledger(book, expected)
        expect_outputs(book, OUTPUTS)
        expect_font(book / "_book" / "book.pdf")

        book = build_new_book(f"git+{ROOT.as_uri()}", folder / "from git", "--only", "site")
        expect_ledger(book, expected)
        expect_outputs(book, ())
    print("install check: the wheel and the git URL both give the same ledger.")


if __name__ == "__main__":
    main()
