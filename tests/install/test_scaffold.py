import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from lessonbook import scaffold
from lessonbook.cli import main

REPOSITORY = Path(__file__).resolve().parents[2]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def lessonbook(*arguments, folder, package=REPOSITORY / "code"):
    return subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "lessonbook", *arguments],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(package)},
        capture_output=True,
        encoding="utf-8",
    )


def test_a_new_book_has_the_sources_and_nothing_generated(tmp_path):
    assert main(["new", str(tmp_path / "새 폴더" / "내 책")]) == 0
    names = set(contents(tmp_path / "새 폴더" / "내 책"))
    assert {"_quarto.yml", "_environment", "run.py", ".gitignore", "data/subway.csv", "code/lessonbook/cli.py"} <= names
    of_tests = {path.relative_to(REPOSITORY).as_posix() for path in REPOSITORY.glob("tests/**/*.[pcj]*")}
    assert {name for name in of_tests if "__pycache__" not in name} <= names
    assert [name for name in names if "__pycache__" in name or name.startswith(("_book", ".conda"))] == []


def test_the_wheel_lays_out_the_same_book_as_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(REPOSITORY)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "installed")
    for language, options in ((None, ()), ("en", ("--blank", "--lang", "en"))):
        assert (
            lessonbook("new", f"{language}", *options, folder=tmp_path, package=tmp_path / "installed").returncode == 0
        )
        assert contents(tmp_path / f"{language}") == scaffold.sources(language)


@pytest.mark.parametrize("target", [".", "notes.txt", "notes.txt/book"])
def test_new_never_overwrites(tmp_path, target):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    assert main(["new", str(tmp_path / target)]) == 2
    assert contents(tmp_path) == {"notes.txt": b"mine"}


def test_a_failed_new_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(scaffold, "sources", lambda blank: {"a/file": b"", "a/file/in the way": b""})
    assert main(["new", str(tmp_path / "book")]) == 2
    assert list(tmp_path.iterdir()) == []


def test_inside_a_book_its_own_copy_of_the_package_runs(tmp_path):
    scaffold.lay_out(tmp_path / "book", scaffold.sources("ko"))
    (tmp_path / "book/code/lessonbook/__init__.py").write_text('__version__ = "own"\n', encoding="utf-8")
    assert lessonbook("--version", folder=tmp_path / "book" / "data").stdout == "lessonbook own\n"
    assert lessonbook("--version", folder=tmp_path).stdout.startswith("lessonbook 0")


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version_load_no_heavy_library(tmp_path, option):
    done = lessonbook(option, folder=tmp_path)
    assert done.returncode == 0
    assert "lessonbook.cli" in done.stderr
    assert "numpy" not in done.stderr
