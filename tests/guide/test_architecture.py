"""Holds docs/architecture.md against the code, and follows its examples."""

import re
import tomllib

from support.books import REPO, make_book, passes, run, write
from support.guides import EXAMPLES, PAGE


def test_the_layers_are_those_that_the_linter_holds():
    contracts = tomllib.loads((REPO / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    held = next(each["layers"] for each in contracts if each.get("exhaustive"))
    rows = re.findall(r"^\| (`.*?`) \|", PAGE.partition("| Layer |")[2].partition("\n\n")[0], re.MULTILINE)
    assert [row.replace("`", "").replace(",", " |") for row in rows] == held[1:]


def test_the_importer_takes_a_file_as_people_save_it(tmp_path):
    book = make_book(
        tmp_path, {"index.qmd": "# 장\n", "code/book/__init__.py": ""} | EXAMPLES, importers=["book.votes:VOTES"]
    )
    (book / "saved.csv").write_bytes("투표 결과\n\nMenu;VOTES\n국수;1 200\n".encode("cp949"))
    assert "Read 1 menus" in passes(run(book, "import", "saved.csv"))
    assert (book / "data/votes.csv").read_text(encoding="utf-8-sig") == "menu,votes\n국수,1200\n"
    write(book, "saved.csv", "dish,votes\n국수,3\n")
    assert "A votes file has the columns menu and votes" in run(book, "import", "saved.csv").stdout
