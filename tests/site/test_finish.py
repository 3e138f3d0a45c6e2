"""`finish_site` on synthetic pages shaped like Quarto's."""

import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from fontTools.ttLib import TTFont

from lessonbook.ledger.journal import Journal
from lessonbook.ledger.records import Claim, Entry, Figure, Ground, Ledger, Origin, Runnable, Snippet, Use
from lessonbook.ledger.text import Text
from lessonbook.outputs.site.finish import finish_site
from lessonbook.outputs.site.markup import reworded
from lessonbook.problems import BuildError, InputError, Place
from lessonbook.project import ASSETS, SITE_EDITION, Project
from lessonbook.project.language import words_in
from lessonbook.run.results import Results, read_chapters

SOURCE = "# 장\n\n공개\n\n::: answer\n답\n:::\n\n::: teacher\n교사\n:::\n"
PLACES = {"all": Place("part/a.qmd", 3), "answer": Place("part/a.qmd", 6), "teacher": Place("part/a.qmd", 10)}
PAGE = """<html><head>
<script src="../site_libs/quarto-html/quarto.js" type="module"></script>
<link href="../site_libs/bootstrap/bootstrap-icons.css" rel="stylesheet">
<script src="../site_libs/quarto-search/quarto-search.js"></script>
</head><body><main><h1 class="title">첫 장</h1>
<span data-key="shared all answer teacher">뷁</span>
<span data-claim="all"></span><span data-claim="answer"></span><span data-claim="teacher"></span></main>
<img src="../figures/fig-all.svg">
<div id="one" class="block question"><div class="block-title"><p>풀이</p></div></div>
<div id="m" class="block mission"><div class="block-title"><p>미션 &amp; 끝</p></div>
<div id="two" class="block sentence"><div class="block-title"><p>풀이</p></div></div>
<div id="box" class="block runnable"><div class="block-title"><p>코드</p></div></div></div>
<div class="sidebar-title mb-0"><a href="../">책</a></div>
<a class="sidebar-item-text sidebar-link text-start" data-bs-toggle="collapse">부</a>
<a href="b.html" class="pagination-link" aria-label="다음">다음</a>
<a href="b.html" class="quarto-xref"><span>장 2</span></a>
<script id="quarto-html-after-body">window.x</script>
</body></html>"""


def synthetic_ledger():
    """A value, a claim and a figure for each audience, and one value that all of them share."""
    ledger = Ledger()
    uses = {who: Use(place, "part/a.qmd", "장", f"sentence for {who}", who) for who, place in PLACES.items()}
    code = {who: Snippet(place, f"code for {who}") for who, place in PLACES.items()}
    for who, place in PLACES.items():
        origin, used = Origin((code[who],)), [uses[who]]
        ledger.entries[who] = Entry(who, "number", "1", 1, f"meaning for {who}", place, origin, used)
        ledger.claims.append(Claim(who, f"claim for {who}", "a < b", True, "", Ground(""), place, origin, used))
        ledger.figures.append(Figure(f"fig-{who}", '<svg width="30pt" height="15pt">', "", place, origin, who))
    everywhere = Origin(tuple(code.values()))
    ledger.entries["shared"] = Entry("shared", "number", "2", 2, "", PLACES["all"], everywhere, list(uses.values()))
    ledger.entries["edition.period"] = Entry("edition.period", "name", "<b>달", "<b>달", "", PLACES["all"])
    box = Runnable("box", "", "part/a.qmd", "print()", "print()", "", "", (), (), "")
    ledger.runnables = [box, replace(box, id="hidden", code="box for teacher")]
    return ledger


@pytest.fixture
def finish(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "theme" / "js", tmp_path / "theme" / "js")
    for file, text in {"part/a.qmd": SOURCE, "site/part/a.html": PAGE}.items():
        (tmp_path / file).parent.mkdir(parents=True)
        (tmp_path / file).write_text(text, encoding="utf-8")

    def run(ledger=None, **settings):
        config = {"lang": "ko", "book": {"title": "책</script>", "chapters": ["part/a.qmd"]}, "lessonbook": settings}
        (tmp_path / "_quarto.yml").write_text(yaml.dump(config), encoding="utf-8")
        site = tmp_path / "site"
        project = Project.load(tmp_path)
        texts = [Text(chapter, Journal()) for chapter in read_chapters(project)]
        finish_site(site, project, Results(texts, ledger or synthetic_ledger(), [], [], ""))
        return {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}

    return run


@pytest.mark.parametrize(("answers", "published"), [(True, {"all", "answer"}), (False, {"all"})])
def test_only_what_its_readers_may_see_is_published(finish, answers, published):
    everything = b"".join(finish(answers=answers).values())
    assert b"sentence for " not in everything  # sentences are quoted from the pages
    for thing in ("code for ", "meaning for ", "claim for ", "fig-"):
        assert {who for who in PLACES if f"{thing}{who}".encode() in everything} == published
    assert b"box for teacher" not in everything


def test_a_page_that_shows_model_answers_is_taken_out_of_the_search_index(finish, tmp_path):
    index = [{"href": "part/a.html#q"}, {"href": "part/b.html"}]
    (tmp_path / "site/search.json").write_text(json.dumps(index), encoding="utf-8")
    assert json.loads(finish()["search.json"]) == index
    (tmp_path / "site/part/a.html").write_text(PAGE.replace("block question", "block solved"), encoding="utf-8")
    assert json.loads(finish()["search.json"]) == index[1:]


def test_finishing_again_changes_nothing(finish):
    assert finish() == finish()


def test_a_changed_value_changes_the_footer_and_the_address_of_the_data(finish):
    old, new = synthetic_ledger(), synthetic_ledger()
    new.entries["all"].shown = "7"
    before, after = (finish(ledger)["part/a.html"].decode() for ledger in (old, new))
    assert new.fingerprint in after
    assert old.fingerprint not in after
    assert before.split("review.js?")[1][:8] != after.split("review.js?")[1][:8]


def test_the_page_loses_what_cannot_load_from_a_folder_and_keeps_text_as_text(finish):
    page = finish()["part/a.html"].decode()
    assert "quarto.js" not in page
    assert "bootstrap-icons" not in page
    assert '<script defer src="../site_libs/quarto-search/' in page
    assert 'width="40" height="20" src="../figures/fig-all.svg"' in page
    assert "&lt;b&gt;달 자료" in page
    assert "책</script>" not in page


@pytest.mark.parametrize(
    ("quartos", "ours"),
    [
        ("섹션 3.3", "3.3절"),
        ("섹션&nbsp;10.1.2", "10.1.2절"),
        ("장 5", "5장"),
        ("2&nbsp; 닮은 역", "2장"),
        ("섹션 A.1", "부록 A.1"),
        ("부록 C — 자료와 방법", "부록 C"),
        ("그림&nbsp;2.1", "그림&nbsp;2.1"),
    ],
)
def test_references_read_as_korean_has_them(quartos, ours):
    link = '<a href="b.html" class="quarto-xref"><span>{}</span></a>'
    assert reworded(link.format(quartos), "a.html", words_in("ko")) == link.format(ours)


def test_a_page_with_icons_of_quartos_keeps_their_font(finish, tmp_path):
    page = PAGE.replace("</h1>", '</h1><a class="quarto-navigation-tool"><i class="bi bi-github"></i></a>')
    (tmp_path / "site/part/a.html").write_text(page, encoding="utf-8")
    assert b"bootstrap-icons" in finish()["part/a.html"]


def test_questions_are_listed_in_order_with_titles_that_tell_them_apart(finish):
    questions = json.loads(finish()[SITE_EDITION])["questions"]
    assert [(question["id"], question["title"]) for question in questions] == [
        ("one", "첫 장: 풀이"),
        ("two", "미션 & 끝: 풀이"),
        ("box", "코드"),
    ]


@pytest.mark.parametrize("weight", ["regular.otf", "bold.otf"])
def test_the_font_has_what_pages_and_scripts_show_and_no_more(finish, weight):
    characters = TTFont(io.BytesIO(finish()[f"{ASSETS}/{weight}"])).getBestCmap()
    assert set(map(ord, "뷁검토")) <= set(characters)
    assert ord("쀍") not in characters


def test_python_comes_from_the_address_or_the_folder_that_is_set(finish, tmp_path):
    (tmp_path / "학교 파이썬").mkdir()
    (tmp_path / "학교 파이썬" / "pyodide.js").write_bytes(b"synthetic")
    assert b"/pyodide/v0.27.7/full/" in finish()[f"{ASSETS}/runner.js"]
    assert finish(pyodide="학교 파이썬")["site_libs/pyodide/pyodide.js"] == b"synthetic"
    files = finish(pyodide="https://school.test/python")
    assert b'"https://school.test/python/"' in files[f"{ASSETS}/runner.js"]


@pytest.mark.parametrize("setting", ["part", "nowhere", True, None])
def test_a_setting_that_names_no_python_is_refused(finish, setting):
    with pytest.raises(InputError, match=r"_quarto\.yml.*pyodide:`"):
        finish(pyodide=setting)


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        ("site_libs/", "libs/", "the unused scripts"),
        ("quarto-html-after-body", "quarto-after", "the closing script"),
        ('<script src="../site_libs/quarto-search', '<script async src="../site_libs/quarto-search', "to defer"),
        ("sidebar-link text-start", "sidebar-link", "the parts' headings"),
        ('mb-0"><a href', 'mb-0"><a class="home" href', "the first page"),
        ('"pagination-link" aria-label', '"pagination-link" rel="next" aria-label', "other chapters"),
        ('class="quarto-xref">', 'class="quarto-xref" role="link">', "the references"),
        ("<img src", '<img class="plot" src', "the figures"),
        ("</head>", "", "the head"),
        ("</body>", "", "the body"),
        ("<div id=", '<div role="group" id=', "the questions"),
    ],
)
def test_a_patch_that_finds_nothing_to_patch_stops_the_build(finish, tmp_path, old, new, what):
    assert old in PAGE
    (tmp_path / "site/part/a.html").write_text(PAGE.replace(old, new), encoding="utf-8")
    with pytest.raises(BuildError, match=rf"part/a\.html: .*{what}"):
        finish()
