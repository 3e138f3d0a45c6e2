"""The engine's words, and its ignorance of this book."""

import re

import pytest

from lessonbook.ledger.blocks import kinds
from lessonbook.problems import InputError
from lessonbook.project import Project
from lessonbook.project.language import words_in
from lessonbook.project.plugins import plugins
from lessonbook.scaffold import sources
from support.books import REPO, write

ENGINE = {
    name: content.decode("utf-8") for name, content in sources("en").items() if name.startswith(("code/", "theme/"))
}


def fields(words):
    return {key: set(re.findall(r"\{\w+\}", text)) for key, text in words.items()}


@pytest.mark.parametrize("file", sorted((REPO / "code/lessonbook/words").glob("*.yml")), ids=lambda file: file.stem)
def test_each_language_has_the_same_words_with_the_same_fields(file):
    assert fields(words_in(file.stem)) == fields(words_in("en"))


def test_each_word_that_is_asked_for_exists():
    asked = set(re.findall(r"""\b(?:say|words)\(["']([\w.-]*\w)["'][,)]""", "".join(ENGINE.values())))
    asked |= {f"block.{kind}" for kind in kinds(lambda kind: kind.box)}
    assert len(asked) > 100 and asked - words_in().keys() == set()


def test_the_theme_has_no_korean_but_in_comments():
    code = {name: re.sub(r"(?m)(--|//).*", "", text) for name, text in ENGINE.items() if name.startswith("theme/")}
    assert [name for name, text in code.items() if re.search("[가-힣]", text)] == []


def test_a_blank_book_has_no_word_of_this_one():
    this_book = r"(?i)subway|\bstations?\b|retail|invoice|k-?means|\bward\b|\bari\b|silhouette|cluster|inflation"
    this_book += r"|0\.833|0\.588|28,441|지하철|군집|무리|일치율|칼자리|데이터 과학"
    texts = {name: content.decode("utf-8") for name, content in sources("ko").items()}
    assert {name: found[0] for name, text in texts.items() if (found := re.search(this_book, text))} == {}


def project_with(root, config, files=None):
    for file, text in {"_quarto.yml": config, **(files or {})}.items():
        write(root, file, text)
    return Project.load(root)


@pytest.mark.parametrize(("lang", "word"), [("lang: ko-KR", "차례"), ("lang: fr", "Contents"), ("", "Contents")])
def test_the_language_is_quartos(tmp_path, lang, word):
    assert project_with(tmp_path, lang).words("print.contents") == word


def test_a_book_may_have_words_of_its_own(tmp_path):
    words = project_with(tmp_path, "lessonbook: {words: fr.yml}", {"fr.yml": 'edition: "Édition {fingerprint}"'}).words
    assert (words("edition", fingerprint="{a}"), words("figure")) == ("Édition {a}", "Figure")


@pytest.mark.parametrize(("line", "cause"), [("editoin: x", "Did you mean `edition`"), ("edition: x", "fingerprint")])
def test_a_slip_among_them_is_refused(tmp_path, line, cause):
    with pytest.raises(InputError, match=rf"fr\.yml:2: .*{cause}"):
        _ = project_with(tmp_path, "lessonbook: {words: fr.yml}", {"fr.yml": f"figure: x\n{line}"}).words


@pytest.mark.parametrize("name", ["absent:add", "json:absent", "json"])
def test_a_plugin_that_cannot_be_loaded_is_named(tmp_path, monkeypatch, name):
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match=f"_quarto.yml: `sheets:` names {name}, "):
        plugins(project_with(tmp_path, f"lessonbook: {{sheets: ['{name}']}}"), "sheets")
