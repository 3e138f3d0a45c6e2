"""Times `lessonbook` against plain Quarto on copies of the real book, and prints a Markdown table.

python run.py exec python benchmarks/building.py [--runs 3] [--cases cold,edit,scale,commands]
"""

import argparse
import contextlib
import os
import re
import shutil
import statistics
import string
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
import yaml

from lessonbook import scaffold
from lessonbook.project import Project
from lessonbook.run.journals import calls
from lessonbook.run.results import read_chapters

ROOT = Path(__file__).resolve().parents[1]
LESSONBOOK = [sys.executable, "-m", "lessonbook"]
QUARTO = [shutil.which("quarto") or "quarto"]
EDITED = ("chapters/lesson.qmd", "chapters/kmeans.qmd")  # the largest chapter, and a typical one
LESSONS = 14
TIMES_THE_CHAPTERS = 10


@dataclass(frozen=True)
class Sample:
    seconds: float
    megabytes: float


def fresh_copy(scratch: Path) -> Path:
    book = scratch / uuid.uuid4().hex[:8]
    for folder in ("chapters", "code", "data", "theme"):
        shutil.copytree(ROOT / folder, book / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("_quarto.yml", "_environment", "index.qmd"):
        shutil.copy(ROOT / file, book)
    return book


def start(book: Path, words: list[str]) -> subprocess.Popen[str]:
    variables = os.environ | {"PYTHONPATH": str(book / "code"), "QUARTO_PYTHON": sys.executable}
    return subprocess.Popen(
        words, cwd=book, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )


def measured(process: subprocess.Popen[str], work: Callable[[], object]) -> Sample:
    """How long `work` takes, and the most memory that `process` and its children hold together meanwhile."""
    peak, done = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.25):
            with contextlib.suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))))

    threading.Thread(target=watch, daemon=True).start()
    started = time.perf_counter()
    work()
    seconds = time.perf_counter() - started
    done.set()
    return Sample(seconds, peak / 2**20)


def timed(book: Path, words: list[str], status: int = 0) -> Sample:
    process, said = start(book, words), []
    sample = measured(process, lambda: said.append(process.communicate()[0]))
    if process.returncode != status:
        sys.exit(f"{' '.join(words)} failed:\n{said[0][-3000:]}")
    return sample


def median(samples: list[Sample]) -> float:
    return statistics.median(sample.seconds for sample in samples)


def row(
    case: str, ours: list[Sample], other: list[Sample] | None = None, target: str = "", *, slower: bool = False
) -> None:
    def cell(samples: list[Sample]) -> str:
        seconds = [sample.seconds for sample in samples]
        peak = max(sample.megabytes for sample in samples)
        return f"{median(samples):.2f} s ({min(seconds):.2f}–{max(seconds):.2f}), {peak:,.0f} MB"

    ratio = f"{(median(other) / median(ours)) ** (-1 if slower else 1):.1f}x" if other else ""
    print(f"| {case} | {cell(ours)} | {cell(other) if other else ''} | {ratio} | {target} |", flush=True)


def cold(scratch: Path, runs: int) -> None:
    stock, some, everything, unchanged = [], [], [], []
    for _ in range(runs):  # in turn, so that a busy spell falls on both sides
        stock.append(timed(fresh_copy(scratch), [*QUARTO, "render"]))
        some.append(timed(fresh_copy(scratch), [*LESSONBOOK, "build", "--only", "site,pdf"]))
        everything.append(timed(book := fresh_copy(scratch), [*LESSONBOOK, "build"]))
        unchanged.append(timed(book, [*LESSONBOOK, "build"]))
    row("Cold, `build --only site,pdf`", some, stock, "3x")
    row("Cold, `build`", everything, stock, "2x")
    row("Nothing changed, `build`", unchanged, stock, "100x")


@contextlib.contextmanager
def previewing(book: Path) -> Iterator[Callable[[str, str], Sample]]:
    """Gives a function that appends text to a chapter, and times until the served page shows its `{}`."""
    with start(book, [*LESSONBOOK, "preview", "--no-browser"]) as preview:
        lines = preview.stdout
        assert lines
        address = next(line for line in lines if line.startswith("Serving")).split()[1]

        def edit(file: str, addition: str) -> Sample:
            mark = "".join(chr(ord("가") + byte) for byte in os.urandom(6))

            def save_and_wait() -> None:
                with (book / file).open("a", encoding="utf-8") as chapter:
                    chapter.write(addition.replace("{}", mark))
                next(line for line in lines if line.startswith("Up to date"))
                page = build_opener(ProxyHandler({})).open(address + file.replace(".qmd", ".html")).read()
                assert mark in page.decode("utf-8")

            return measured(preview, save_and_wait)

        try:
            yield edit
        finally:
            preview.terminate()


def edits(scratch: Path, runs: int) -> None:
    stock_book = fresh_copy(scratch)
    timed(stock_book, [*QUARTO, "render", "--to", "html"])  # the other pages exist, as they would for an author
    with previewing(fresh_copy(scratch)) as edit:
        for file in EDITED:
            stock, sentence, chunk = [], [], []
            for _ in range(runs):
                stock.append(timed(stock_book, [*QUARTO, "render", file, "--to", "html"]))
                sentence.append(edit(file, "\n{} 문장입니다.\n"))
                chunk.append(edit(file, '\n```{python}\nprint("{}")\n```\n'))
            row(f"A sentence of `{Path(file).name}` edited, in `preview`", sentence, stock, "3x")
            row(f"A chunk of `{Path(file).name}` edited, in `preview`", chunk, stock, "1.5x")


def multiply_chapters(book: Path) -> None:
    """Add copies of the chapters with labels of their own. The one answers appendix gathers from them all."""
    project = Project.load(book)
    chapters = [chapter for chapter in read_chapters(project) if not calls(chapter, "model_answers")]
    texts = {chapter.file: "\n".join(line.text for line in chapter.lines) for chapter in chapters}
    labels = {label for text in texts.values() for label in re.findall(r"\{[^{}]*#([a-z][\w-]+)", text, re.ASCII)}
    any_label = re.compile(rf"(?<![\w.-])({'|'.join(labels)})(?![\w-])", re.ASCII)
    for letter in "abcdefghijklmnopqrstuvwxyz"[: TIMES_THE_CHAPTERS - 1]:
        for file, text in texts.items():
            copy = f"chapters/{Path(file).stem}-{letter}.qmd"
            relabelled = re.sub(r" ?sheet=\d", "", any_label.sub(rf"\1-{letter}", text))
            (book / copy).write_text(relabelled.replace("::: {}", "::: part") + "\n", encoding="utf-8")
            project.config["book"]["chapters"].append(copy)
    (book / "_quarto.yml").write_text(yaml.safe_dump(project.config, allow_unicode=True), encoding="utf-8")


def scale(scratch: Path, runs: int) -> None:
    words = [*LESSONBOOK, "build", "--only", "site,pdf"]
    small = [timed(fresh_copy(scratch), words) for _ in range(runs)]
    multiply_chapters(book := fresh_copy(scratch))
    row("Ten times the chapters, against the book itself", [timed(book, words)], small, "at most 11x", slower=True)


def unit_of(count: int, scratch: Path) -> Path:
    """A blank book of that many lessons. Each has its own handouts, and takes a value from the one before it."""
    book, files = Path(tempfile.mkdtemp(dir=scratch)), scaffold.sources("en")
    config, chapter = yaml.safe_load(files["_quarto.yml"]), files["chapters/vote.qmd"].decode("utf-8")
    for before, name in pairwise(["vote", *string.ascii_lowercase[: count - 1]]):
        own = re.sub(r"((?:sec|fig|q)-\w+)", rf"\1-{name}", chapter).replace('"vote.share"', f'"{name}.share"')
        own = own.replace("figure, number", "figure, number, value")
        own = own.replace("votes.max() / votes.sum()", f'value("{before}.share")')
        files[f"chapters/{name}.qmd"] = f"---\nhandouts: {name}\n---\n\n{own}".encode()
        config["book"]["chapters"].append(f"chapters/{name}.qmd")
    scaffold.lay_out(book, files | {"_quarto.yml": yaml.safe_dump(config).encode()})
    return book


def lessons(scratch: Path, runs: int) -> None:
    words, books = [*LESSONBOOK, "build"], [unit_of(LESSONS, scratch) for _ in range(runs)]
    one = [timed(unit_of(1, scratch), words) for _ in range(runs)]
    row(f"{LESSONS} blank lessons, against one", [timed(book, words) for book in books], one, "", slower=True)
    row("The same, nothing changed", [timed(book, words) for book in books])


def commands(scratch: Path, runs: int) -> None:
    books = [fresh_copy(scratch) for _ in range(runs)]
    row("`check`, cold", [timed(book, [*LESSONBOOK, "check"]) for book in books])
    for name in ("check", "compare", "--help"):
        row(f"`{name}`, nothing changed", [timed(book, [*LESSONBOOK, name]) for book in books])


CASES = {"cold": cold, "edit": edits, "scale": scale, "lessons": lessons, "commands": commands}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cases", default=",".join(CASES))
    arguments = parser.parse_args()
    print("| Case | lessonbook: median (range), peak memory | Baseline | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for case in arguments.cases.split(","):
            CASES[case](Path(folder), arguments.runs)
