"""What `build` and plain Quarto leave in the output folders."""

import os
import shutil

from support.books import edit, ledger, passes, quarto, run, write
from support.outputs import made, ran, site_text
from support.running import Gate, eventually, start

SITE = ("build", "--only", "site")
MINE = ("figures/fig-my-drawing.png", "figures/figure-1-final.ai", "_book/CNAME", "_book/.git/HEAD")
MINE += ("_book/figures/fig-mine.png", "_book/handouts/mine.pdf", "_book/notes_files/a.txt", "_review/my notes.txt")
FOR_OTHERS = """:::::: {.content-hidden when-profile="student"}
::: {.question #q-other}
감춘 문제의 값 `{python} top`, 곧 [그 값]{.blank}.
:::

```{python}
#| label: fig-other
#| fig-cap: 감춘 그림
#| fig-alt: 빈 그림
figure(Figure(figsize=(2, 1)))
```
::::::

[감춘 말 `{python} top`]{.content-visible unless-profile="student"} """


def holding(folder, words):
    return [path.name for path in folder.rglob("*") if path.is_file() and words.encode() in path.read_bytes()]


def put_own_files(book):
    for file in MINE:
        write(book, file, "mine")


def lost(book):
    return [file for file in MINE if not (book / file).is_file() or (book / file).read_bytes() != b"mine"]


def test_a_partial_build_leaves_nothing_stale_and_loses_nothing_of_a_persons(book):
    edit(book, "index.qmd", "@fig-marks", "\n\n::: downloads\n:::\n\n@fig-marks")
    passes(run(book, "build"))
    assert 'href="book.pdf"' in (book / "_book/index.html").read_text(encoding="utf-8")
    assert {path.name for path in book.glob("figures/[!.]*")} == {f"fig-marks.{kind}" for kind in ("svg", "pdf", "csv")}
    put_own_files(book)
    assert made(passes(run(book, *SITE))) == set()
    assert (book / "_book/book.pdf").exists()

    write(book, "_review/review.pdf", "with notes")
    write(book, "data/synthetic.txt", "20 1")
    (book / "figures/.lessonbook-written.json").unlink()
    said = passes(run(book, *SITE))
    assert "removed   _book/book.pdf" in said
    assert "kept      _review/review.pdf" in said
    assert not [*book.glob("_book/*.pdf"), *book.glob("_review/*.pdf"), *book.glob("figures/*.pdf")]
    assert "book.pdf" not in (book / "_book/index.html").read_text(encoding="utf-8")
    assert [path.read_bytes() for path in book.glob("_review/kept/review-*.pdf")] == [b"with notes"]
    assert lost(book) == []


def test_a_profile_has_its_own_folder_text_and_no_answers(book):
    edit(book, "index.qmd", "보세요.", '보세요.\n\n::: {.content-visible when-profile="student"}\n학생에게.\n:::')
    edit(book, "chapters/plot.qmd", "답은", "비밀은")
    edit(book, "chapters/plot.qmd", "가장 큰 값은 `", FOR_OTHERS + "가장 큰 값은 `")
    write(book, "_quarto-student.yml", "project: {output-dir: public}\nmetadata-files: [withheld.yml]\n")
    write(book, "withheld.yml", "lessonbook: {answers: false}\n")
    write(book, "CNAME", "school.test")
    passes(run(book, *SITE))
    assert "See public/." in passes(run(book, *SITE, "--profile", "student"))
    assert "index.html" in holding(book / "public", "학생에게")
    assert (book / "public/CNAME").exists()
    assert holding(book / "public", "비밀은") == holding(book / "_book", "학생에게") == []
    assert "plot.html" in holding(book / "_book", "비밀은")
    assert holding(book / "public", "감춘") == holding(book / "public", "fig-other") == []
    assert not [*book.glob("public/figures/fig-other*")]
    assert {"plot.html", "answers.html", "review.js"} <= set(holding(book / "_book", "감춘"))
    said = passes(run(book, *SITE, QUARTO_PROFILE="student"))
    assert ran(said) == made(said) == set()

    shutil.rmtree(book / "public")
    passes(quarto(book, "render", "chapters/plot.qmd", "--to", "html", "--profile", "student"))
    assert holding(book / "public", "가장 큰 값은")
    assert holding(book / "public", "비밀은") == holding(book / "public", "감춘") == []
    assert "plot.html" in holding(book / "_book", "비밀은")


def test_plain_quarto_refuses_answers_set_where_its_hooks_cannot_see(book):
    write(book, "withheld.yml", "lessonbook: {answers: false}\n")
    refused = quarto(book, "render", "index.qmd", "--to", "html", "--metadata-file", "withheld.yml")
    assert refused.returncode == 1
    assert "Set `answers:` under `lessonbook:`" in refused.stdout
    assert not [*book.glob("_book/**/*.html")]


def test_plain_quarto_keeps_no_page_from_older_data_and_loses_nothing_of_a_persons(book):
    assert "kept" not in passes(quarto(book, "render", "--to", "html"))
    assert "가장 큰 값은 5예요" in site_text(book)["chapters/plot.html"]
    put_own_files(book)
    write(book, "_review/numbers.csv", "signed")
    write(book, "data/synthetic.txt", "6 1")
    assert "the other pages were removed" in passes(quarto(book, "render", "index.qmd", "--to", "html"))
    assert list(site_text(book)) == ["index.html"]
    assert "합계는 7이다" in site_text(book)["index.html"]
    assert ledger(book)["marks.top"]["shown"] == "6"
    assert lost(book) == []

    passes(run(book, *SITE))  # which knows Quarto's files for its own, too
    assert lost(book) == []
    assert [path.read_bytes() for path in book.glob("_review/kept/*")] == [b"signed"]


def test_one_chapter_under_plain_quarto_leaves_only_what_is_still_true(built):
    def render():
        passes(quarto(built, "render", "index.qmd", "--to", "html"))
        return set(site_text(built))

    passes(run(built, "build", "--only", "site,pdf"))
    edit(built, "index.qmd", "보세요", "봅시다")
    assert render() == {"index.html", "chapters/plot.html", "chapters/answers.html"}
    assert not (built / "_book/book.pdf").exists()
    assert "가장 큰 값" in (built / "_book/search.json").read_text(encoding="utf-8")
    edit(built, "chapters/plot.qmd", "::: answer\n답은", "::: teacher\n답은")
    assert render() == {"index.html"}
    assert holding(built / "_book", "답은 <") == holding(built / "_book", "가장 큰 값은 5") == []


def test_plain_quarto_without_answers_removes_those_that_a_build_published(book):
    edit(book, "chapters/plot.qmd", "답은", "비밀은")
    write(book, "_quarto-student.yml", "lessonbook: {answers: false}\n")
    render = ("render", "index.qmd", "--to", "html", "--profile", "student")
    passes(quarto(book, *render))
    passes(run(book, *SITE))
    assert holding(book / "_book", "비밀은")
    passes(quarto(book, *render))
    assert holding(book / "_book", "비밀은") == []


def test_data_changed_while_the_pages_render_are_built_again(book, tmp_path):
    gate = Gate(tmp_path)
    edit(book, "theme/filters/lessonbook.lua", "function Pandoc(doc)\n", "function Pandoc(doc)\n" + gate.lua)
    with start(book, *SITE) as build:
        try:
            eventually(gate.reached.exists)
            write(book, "data/synthetic.txt", "20 1")
        finally:
            gate.release.touch()
        said = build.communicate()[0]
    assert build.returncode == 0, said
    assert "data/synthetic.txt: changed during the build" in said
    assert "합계는 21이다" in site_text(book)["index.html"]
    assert ledger(book)["marks.total"]["shown"] == "21"


def test_plain_quarto_drops_pages_whose_data_changed_while_they_rendered(book):
    change = "local f = io.open(quarto.project.directory .. '/data/synthetic.txt', 'w') f:write('20 1') f:close()\n"
    edit(book, "theme/filters/lessonbook.lua", "function Pandoc(doc)\n", "function Pandoc(doc)\n" + change)
    refused = quarto(book, "render", "index.qmd", "--to", "html")
    assert refused.returncode == 1
    assert "changed meanwhile" in refused.stdout
    assert site_text(book) == {}


def test_on_windows_a_book_under_hangul_is_rendered_elsewhere(book, tmp_path):
    moved = book.rename(tmp_path / "바탕 화면")
    faked = "from lessonbook import locations\nlocations.WINDOWS = True\n"
    write(tmp_path, "faked/sitecustomize.py", faked)
    path, home = os.pathsep.join([str(moved / "code"), str(tmp_path / "faked")]), tmp_path / "home"
    variables = {"PYTHONPATH": path, "HOME": str(home), "USERPROFILE": str(home), "QUARTO_TYPST": str(tmp_path / "no")}
    passes(run(moved, "build", "--only", "pdf", **variables))
    assert (moved / "_book/book.pdf").exists()
    assert not (moved / ".lessonbook/products").exists()
    assert len(list(home.glob(".lessonbook-work/*/products/pdf"))) == 1
    assert "Use `python run.py build`" in quarto(moved, "render", **variables).stdout
