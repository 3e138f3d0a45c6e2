"""Throw-away books with the real theme and settings, and the commands run on them."""

import compileall
import csv
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from py_compile import PycInvalidationMode

import pytest
import yaml

from support.whole_suite import NO_SHARED

REPO = Path(__file__).resolve().parents[2]
# The tests' own copies: an author may have imported another month into data/.
NOVEMBER, MAY = REPO / "tests/fixtures/november", REPO / "tests/fixtures/may"
VERSION1 = REPO / "tests/fixtures/version1"
SETUP = "```{python}\nfrom lessonbook.page import *\n```\n"
# Users' paths have Hangul and spaces. Plain Quarto cannot render under Hangul on Windows.
FOLDER = "small book" if sys.platform == "win32" else "작은 책"


def shared():
    """The folder with the source files, which are not part of the project."""
    if not (REPO.parent / "shared/data").is_dir():
        pytest.skip(NO_SHARED)
    return REPO.parent / "shared"


def write(book, file, text):
    path = book / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def edit(book, file, old, new):
    text = (book / file).read_text(encoding="utf-8")
    assert old in text
    write(book, file, text.replace(old, new))


def chapter_with(code):
    return f"# 장\n\n{SETUP}\n```{{python}}\n{code}\n```\n"


@cache
def _compiled_code():
    """Otherwise each command and kernel of each book would compile it again."""
    compileall.compile_dir(REPO / "code", quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH)
    return REPO / "code"


def _copy_engine(folder):
    """Without code/book and theme/book, so that each small book shows that the engine needs neither."""
    for part in (_compiled_code(), REPO / "theme"):
        shutil.copytree(part, folder / part.name, ignore=shutil.ignore_patterns("book"))
    shutil.copy(REPO / "_environment", folder)


def copy_plugins(folder):
    for part in ("code/book", "theme/book"):
        shutil.copytree(REPO / part, folder / part)


def make_book(folder, files, **settings):
    """A book whose chapters are the .qmd files among `files`, in that order. `settings` go under `lessonbook:`."""
    _copy_engine(folder)
    config = yaml.safe_load((REPO / "_quarto.yml").read_text(encoding="utf-8"))
    config["lessonbook"] = settings
    config["format"]["html"]["theme"] = "theme/scss/book.scss"
    config["book"].pop("appendices")
    config["book"]["chapters"] = [file for file in files if file.endswith(".qmd") and Path(file).name[0] != "_"]
    write(folder, "_quarto.yml", yaml.safe_dump(config, allow_unicode=True, sort_keys=False))
    for file, text in files.items():
        write(folder, file, text)
    return folder


def copy_real_book(folder):
    _copy_engine(folder)
    copy_plugins(folder)
    shutil.copytree(REPO / "chapters", folder / "chapters")
    shutil.copytree(NOVEMBER, folder / "data")
    for file in ("_quarto.yml", "index.qmd"):
        shutil.copy(REPO / file, folder)
    return folder


def command(*arguments):
    return [sys.executable, "-m", "lessonbook", *map(str, arguments)]


def environment(book, **more):
    return os.environ | {"PYTHONPATH": str(book / "code"), "QUARTO_PYTHON": sys.executable} | more


def _finished(words, book, variables):
    """`stdout` holds both streams."""
    return subprocess.run(
        words,
        cwd=book,
        env=environment(book, **variables),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def run(book, *arguments, **variables):
    return _finished(command(*arguments), book, variables)


def quarto(book, *arguments, **variables):
    return _finished([shutil.which("quarto"), *arguments], book, variables)


def passes(result):
    assert result.returncode == 0, result.stdout
    return result.stdout


def ledger(book):
    with (book / "_review/numbers.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["key"]: row for row in csv.DictReader(file)}
