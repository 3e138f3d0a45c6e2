import shutil
import sys
from pathlib import Path

import pytest

from data.synthetic import as_csv
from lessonbook.cli import main
from support.books import NOVEMBER, REPO, shared


class Importer:
    """`lessonbook import` in a throw-away book that has the real aliases and product names."""

    def __init__(self, root, capsys):
        self.root, self.data, self.capsys = root, root / "data", capsys

    def tables(self):
        return {path.name: path.read_bytes() for path in self.data.glob("*.csv")}

    def _run(self, content, options, name):
        path = content if isinstance(content, Path) else self.root / name
        if isinstance(content, list):
            content = as_csv(content).encode("cp949" if "역명" in content[0] else "utf-8")
        if isinstance(content, bytes):
            path.write_bytes(content)
        return main(["import", str(path), *options]), self.capsys.readouterr()

    def accepts(self, content, *options, name="synthetic.csv"):
        """Returns the report."""
        status, printed = self._run(content, options, name)
        assert status == 0, printed.err
        return printed.out

    def refuses(self, content, *options, name="synthetic.csv"):
        """Returns the message, having seen that data/ is as it was."""
        before = {path.name: path.read_bytes() for path in self.data.iterdir()}
        status, printed = self._run(content, options, name)
        assert status == 2, printed.out
        assert {path.name: path.read_bytes() for path in self.data.iterdir()} == before
        return printed.err


@pytest.fixture
def importer(tmp_path, monkeypatch, capsys):
    root = tmp_path / "내 책"
    (root / "data").mkdir(parents=True)
    shutil.copy(REPO / "_quarto.yml", root)
    for name in ("station_aliases.csv", "product_names.csv"):
        shutil.copy(NOVEMBER / name, root / "data")
    monkeypatch.chdir(root)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return Importer(root, capsys)


@pytest.fixture
def official():
    return shared() / "data"
