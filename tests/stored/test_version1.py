"""Ledgers and hand-in files of release 0.1.0 open whole. Its tables are those that every other test builds on."""

import csv
import json
import shutil

import openpyxl

from lessonbook.cli import main
from lessonbook.review.tables import read_reference
from support.books import VERSION1


def test_a_ledger_opens_whole():
    with (VERSION1 / "numbers.csv").open(encoding="utf-8-sig", newline="") as file:
        stored = {row["key"]: (row["shown"], row["meaning"]) for row in csv.DictReader(file)}
    reference = read_reference(VERSION1 / "numbers.csv")
    assert (len(stored), reference.is_ledger) == (369, True)
    assert {key: (row.text, row.meaning) for key, row in reference.rows.items()} == stored


def test_a_hand_in_file_opens_whole(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stored = json.loads(shutil.copy(VERSION1 / "synthetic-hand-in.json", tmp_path / "a.json").read_bytes())
    assert main(["collect", "."]) == 0
    sheets = openpyxl.load_workbook(tmp_path / "answers.xlsx")
    cells = {cell for sheet in sheets for row in sheet.values for cell in row}
    texts = {answer["text"] for answer in stored["answers"] if answer["text"]}
    assert len(texts) >= 8
    assert {*texts, "합성학생", "첫 답"} <= cells
