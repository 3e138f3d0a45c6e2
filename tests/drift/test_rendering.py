"""What stock Quarto renders wrongly comes out right, on the site and in the PDF, from `build` and plain Quarto."""

import html
import json
import re

import pytest
from pypdf import PdfReader

from drift import rendered
from drift.rendered import ANSWERS, AWKWARD, QUOTED, SENTENCES, TEACHERS
from lessonbook.project import SITE_EDITION
from support.books import FOLDER, edit, make_book, passes, quarto, run
from support.plants import typed

CHAPTER = "chapters/군집 평가"


def squeezed(text):
    """A PDF keeps no trustworthy spaces."""
    return re.sub(r"[\s\u2060\u200b]", "", text)


def alt_texts(node):
    node = node.get_object()
    if isinstance(node, list):
        return [alt for child in node for alt in alt_texts(child)]
    if not isinstance(node, dict):
        return []
    return ([str(node["/Alt"])] if "/Alt" in node else []) + (alt_texts(node["/K"]) if "/K" in node else [])


class Edition:
    """What one render published, read before the next replaces it."""

    def __init__(self, book, said):
        self.said, site = said, book / "_book"
        self.files = {
            path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
        }
        self.pages = {name: content.decode() for name, content in self.files.items() if name.endswith(".html")}
        main = "".join(re.search("<main.*</main>", page, re.DOTALL)[0] for page in self.pages.values())
        pdf = PdfReader(site / "book.pdf")
        markup = r'<annotation.*?</annotation>|<(?:"[^"]*"|[^">])*>'
        self.text = {
            "site": squeezed(html.unescape(re.sub(markup, "", main, flags=re.DOTALL))),
            "pdf": squeezed("".join(page.extract_text() for page in pdf.pages)),
        }
        self.alts = {
            "site": [html.unescape(alt) for alt in re.findall(r'<img [^>]*? alt="([^"]*)"', main)],
            "pdf": alt_texts(pdf.root_object["/StructTreeRoot"]),
        }

    def holding(self, secret):
        """The published files in which `secret` can be found."""
        forms = (secret.encode(), json.dumps(secret)[1:-1].encode())
        readable = {
            name: content for name, content in self.files.items() if not re.search(r"\.min\.|\.svg$|\.woff", name)
        }
        readable["book.pdf"] = (self.text["pdf"] + "".join(self.alts["pdf"])).encode()
        return {name for name, content in readable.items() if any(form in content for form in forms)}


@pytest.fixture(scope="module", params=["build", "quarto"])
def editions(request, tmp_path_factory):
    """The book with its answers, and then without them in the same folder, where leftovers would show."""
    files = {
        "index.qmd": typed(rendered.INDEX),
        f"{CHAPTER}.qmd": typed(rendered.FIGURES),
        "chapters/answers.qmd": rendered.APPENDIX,
        "chapters/_setup.qmd": rendered.SETUP,
        "data/synthetic.json": json.dumps(rendered.DATA),
    }
    book = make_book(tmp_path_factory.mktemp(FOLDER), files, answers=True)

    def render():
        result = quarto(book, "render") if request.param == "quarto" else run(book, "build", "--only", "site,pdf")
        return Edition(book, passes(result))

    answered = render()
    edit(book, "_quarto.yml", "answers: true", "answers: false")
    return answered, render()


@pytest.fixture
def edition(editions):
    return editions[0]


@pytest.fixture(params=["site", "pdf"])
def output(request):
    return request.param


@pytest.mark.parametrize("form", SENTENCES)
def test_a_sentence_reads_as_it_should(edition, output, form):
    assert squeezed(SENTENCES[form][1]) in edition.text[output]


@pytest.mark.parametrize(
    "words",
    [
        "=0.833은 짧고",
        "=28,441이 길며",
        f"={AWKWARD}도 됩니다",
        "74% 2 + −0.18",
        f"캡션 0.833은 {AWKWARD}",
        "옵션 캡션",
        "이름 없는 캡션",
        "(b) 오른쪽 그림",
        "만든 표 28,441은",
        f"{AWKWARD} 사당과 0.833 {QUOTED} 1837년",
        "옵션 표 역 짝 사당 28,441",
    ],
)
def test_formulas_captions_and_tables_hold_their_values(edition, output, words):
    assert squeezed(words) in edition.text[output]


def test_a_formula_is_numbered_wherever_it_stands(edition, output):
    assert re.search(r"이어지는글은\D+1\.1\)?에서\D+1\.2\)?의값", edition.text[output])


def test_no_markup_or_python_is_printed(edition, output):
    assert not re.findall(
        r"\{python\}|\{#|\u2063|\.value|key=|\\\.|\\frac|\\const|\?@|\?fig|matplotlib|<Figure", edition.text[output]
    )
    assert not re.findall("(?im)^(?!.*verapdf|.*IPKernelApp).*warn.*", edition.said)


def test_every_figure_has_its_alt_text(edition, output):
    computed = f"대체 0.833은 r = 0.245보다 큽니다. {AWKWARD} {QUOTED}"
    assert {computed, '옵션 "대체" 글', "이름 없는 그림", "왼쪽 대체", "오른쪽 대체"} <= set(edition.alts[output])


def test_the_pdfs_footer_has_the_sites_edition(edition):
    fingerprint = json.loads(edition.files[SITE_EDITION])["edition"]["fingerprint"]
    assert set(re.findall("판번호([0-9a-f]{8})", edition.text["pdf"])) == {fingerprint}


def test_formulas_have_alt_text_in_the_pdf(edition):
    assert {"r = 0.833", "p = (74%) 나누기 (2) + −0.18"} <= set(edition.alts["pdf"])


def test_every_image_is_published_with_what_it_plots(edition):
    images = re.findall(r'src="\.\./(figures/[^"]*)\.svg"', edition.pages[f"{CHAPTER}.html"])
    assert len(set(images)) == 6
    assert all(f"{image}.{suffix}" in edition.files for image in images for suffix in ("svg", "csv"))
    assert b"1,1,0.0,-0.18\n1,1,1.0,0.8333\n" in edition.files["figures/fig-option.csv"]


def test_a_plot_draws_hangul_and_minus_signs_in_the_books_font(edition):
    glyphs = set(re.findall(r'<path id="([A-Za-z]+)[^"]*" d', edition.files["figures/fig-div.svg"].decode()))
    assert "<!-- 한글 제목 -->" in edition.files["figures/fig-div.svg"].decode()
    assert "<!-- −" in edition.files["figures/fig-div.svg"].decode()
    assert {font for font in glyphs if font.startswith(("Noto", "DejaVu", "Last"))} == {"NotoSansCJKjp"}


def test_the_site_asks_nothing_of_another_host(edition):
    assert not re.findall(r'<(?:script|link|img)[^>]*(?:src|href)="(?:https?:)?//', "".join(edition.pages.values()))


def test_the_teachers_text_and_the_authors_comments_are_never_published(editions):
    for edition in editions:
        assert {secret: found for secret in TEACHERS if (found := edition.holding(secret))} == {}
        assert not [name for name in edition.files if "teacher" in name]
        assert not [name for name, content in edition.files.items() if "주석속메모".encode() in content]


def test_answers_are_published_but_not_searchable(edition):
    assert "공개 질문" in edition.files["search.json"].decode()
    for secret in ANSWERS:
        assert edition.holding(secret)
        assert "search.json" not in edition.holding(secret)
    assert {"book.pdf", "chapters/answers.html"} <= edition.holding("비밀모범")


def test_with_answers_off_none_is_left_anywhere(editions):
    withheld = editions[1]
    assert {secret: found for secret in ANSWERS if (found := withheld.holding(secret))} == {}
    assert not [name for name in withheld.files if "fig-answer" in name]
    assert all("공개질문" in text for text in withheld.text.values())
