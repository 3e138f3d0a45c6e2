"""The first test holds for any book. Delete the second with the example chapter."""

import shutil
import subprocess
import sys
from pathlib import Path

BOOK = Path(__file__).resolve().parents[1]


def check(book):
    command = [sys.executable, "-m", "lessonbook", "check"]
    return subprocess.run(command, cwd=book, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")


def test_no_number_is_typed_and_every_claim_holds():
    checked = check(BOOK)
    assert checked.returncode == 0, checked.stdout


def test_the_claim_fails_when_no_menu_has_a_majority(tmp_path):
    copy = shutil.copytree(BOOK, tmp_path / "book", ignore=shutil.ignore_patterns(".*", "_book", "node_modules"))
    (copy / "data/made_up_votes.csv").write_text("menu,votes\nA,3\nB,2\nC,2\n", encoding="utf-8")
    checked = check(copy)
    assert checked.returncode == 1
    assert "false claim" in checked.stdout
