import re

from support.books import REPO

LINKED = re.compile(r"\[`[^`]+`\]\(https://creativecommons\.org/licenses/by/4\.0/\)")
NAMED = re.compile(r"retail\.licence|CC.BY")


def test_wherever_the_book_names_the_retail_licence_it_links_to_it():
    files = [REPO / "index.qmd", *(REPO / "chapters").rglob("*.qmd")]
    book = "\n".join(file.read_text(encoding="utf-8") for file in files)
    assert NAMED.search(book)
    assert not NAMED.search(LINKED.sub("", book))
