"""A synthetic typesetter: sets book.docx again in other layouts, edits it lightly, and makes seeded mistakes.

It finds the values and claims by their styles in the file, and so owes nothing to the code that it tests.
"""

import copy
import os
import re
import shutil
import subprocess
from typing import NamedTuple

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt

from lessonbook import fonts

NUMBER = re.compile(r"[−+]?\d[\d,]*(?:\.\d+)?%?")
FULL_WIDTH = str.maketrans("0123456789%", "０１２３４５６７８９％")
OTHER_NAMES = ("가상포", "합성골", "모의천")
OPPOSITES = [
    *(
        ("높", "낮"),
        ("큽니다", "작습니다"),
        ("같습니다", "다릅니다"),
        ("많습니다", "적습니다"),
        ("있습니다", "없습니다"),
    ),
    *(("오릅니다", "내립니다"), ("올랐", "내렸"), ("기각", "유지"), ("왼쪽", "오른쪽"), ("자주", "드물게")),
    *(("가깝습니다", "멉니다"), ("줄어듭니다", "늘어납니다"), ("아닙니다", "맞습니다"), ("넘습니다", "넘지 못합니다")),
    *(("떨어졌", "치솟았"), ("닮았습니다", "닮지 않았습니다"), ("많이", "적게")),
]
REWORDINGS = [
    *(("입니다", "이다"), ("있습니다", "있다"), ("없습니다", "없다"), ("합니다", "한다"), ("됩니다", "된다")),
    *(("높습니다", "높다"), ("큽니다", "크다"), ("그런데", "하지만"), ("그래서", "따라서"), ("가운데", "중")),
    *(("보세요", "봅시다"), ("훨씬", "한결"), ("까닭", "이유"), ("견주", "비교하"), ("이고", "이며"), ("곳", "군데")),
    *(("이 책", "본 교재"), ("에서는", "에선"), ("모두", "전부"), (" 그 ", " 바로 그 "), ("자료", "데이터")),
]


class Layout(NamedTuple):
    width: int  # mm
    height: int
    columns: int
    size: float  # of the type, in points
    margin: int = 18


LAYOUTS = {"pocket": Layout(128, 188, 1, 10.5), "two-columns": Layout(210, 297, 2, 9), "wide": Layout(364, 257, 3, 11)}


def texts(element):
    return list(element.iter(qn("w:t"), qn("m:t")))


def text_of(element):
    return "".join(each.text or "" for each in texts(element))


def runs_in(document, style):
    return document.element.body.xpath(f".//w:r[w:rPr/w:rStyle/@w:val = '{style}']")


def retype(run, text):
    first, *rest = texts(run)
    first.text = text
    first.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    for each in rest:
        each.text = ""


def laid_out(document, layout):
    """With running heads that have numbers, and the table headers repeated on each page."""
    section, body = document.sections[0], document.element.body
    section.page_width, section.page_height = Mm(layout.width), Mm(layout.height)
    section.left_margin = section.right_margin = Mm(layout.margin)
    section.top_margin = section.bottom_margin = Mm(layout.margin + 4)
    section._sectPr.append(parse_xml(f'<w:cols {nsdecls("w")} w:num="{layout.columns}" w:space="340"/>'))
    section.header.paragraphs[0].text = "고등학교 합성 교과서 2학년 · Ⅲ-13 단원"
    for style in document.styles:
        if style.type == 1 and style.font.size and style.font.size > Pt(5):
            style.font.size, style.paragraph_format.line_spacing = (
                Pt(round(style.font.size.pt * layout.size / 5) / 2),
                None,
            )
    scale = ((layout.width - 2 * layout.margin - 6 * (layout.columns - 1)) / layout.columns) / 176
    for part in body.xpath(".//w:gridCol | .//w:tcW"):
        part.set(qn("w:w"), str(round(float(part.get(qn("w:w"))) * scale)))
    for part in body.xpath(".//wp:extent | .//a:ext[@cx]"):
        for side in ("cx", "cy"):
            part.set(side, str(round(int(part.get(side)) * min(scale, 1))))
    for whole_row in body.xpath(".//w:cantSplit") if layout.columns == 1 else ():
        whole_row.getparent().remove(whole_row)
    return document


def in_house_style(document, random):
    """What changes no value: signs, digits, the numbers of figures, and where figures and tables stand."""
    body = document.element.body
    for each in texts(body):
        each.text = (each.text or "").replace("−", "-")
        each.text = each.text.translate(FULL_WIDTH) if random.random() < 0.2 and each.tag == qn("w:t") else each.text
        each.text = re.sub(r"^(그림|표)\s(\d+)\.(\d+)", lambda found: f"{found[1]} 13-{int(found[3]) + 7}", each.text)
    for caption in body.xpath("w:p[w:pPr/w:pStyle[@w:val = 'ImageCaption' or @w:val = 'TableCaption']]"):
        if caption.style == "TableCaption":
            moved = [caption, caption.xpath("following-sibling::w:tbl[1]")[0]]
        else:
            moved = [caption.xpath("preceding-sibling::w:p[1]")[0], caption]
        later = moved[-1].xpath("following-sibling::w:p[w:pPr/w:pStyle/@w:val = 'BodyText']")
        for each in moved[::-1] if len(later) > 3 else ():
            later[len(text_of(caption)) % 3].addnext(each)
    return document


def reworded(document, random, share=0.5):
    values = set(runs_in(document, "Value"))
    for each in document.element.body.iter(qn("w:t")):
        for old, new in () if each.getparent() in values else REWORDINGS:
            each.text = each.text.replace(old, new) if each.text and random.random() < share else each.text
    return document


class Planted(NamedTuple):
    kind: str
    right: str
    printed: str


def _mistyped(kind, text, random):
    digits = [at for at, letter in enumerate(text) if letter.isdigit()]
    if kind == "name":
        is_name = re.fullmatch(r"[가-힣·]{2,}", text)
        return random.choice([random.choice(OTHER_NAMES), text + "입구", "신" + text]) if is_name else text
    if kind == "claim":
        pairs = [pair for both in OPPOSITES for pair in (both, both[::-1]) if pair[0] in text]
        return text.replace(*random.choice(pairs), 1) if pairs else text
    if not NUMBER.fullmatch(text):
        return text
    if kind == "digit":
        at = random.choice(digits)
        return text[:at] + random.choice([each for each in "123456789" if each != text[at]]) + text[at + 1 :]
    if kind == "transposed":
        return re.sub(r"(\d)(\d)(?=\D*$)", r"\2\1", text)
    return text.replace({"minus": "−", "percent": "%"}[kind], "")


def _sort(text):
    """넷 and 네 are one value, so a count in words is exchanged with nothing."""
    return "number" if NUMBER.fullmatch(text) else "name" if len(text) > 1 else text


def plant(document, random, count):
    """Mistakes of every kind, one to a paragraph or row."""
    body, planted, used = document.element.body, [], set()
    values, claims = runs_in(document, "Value"), runs_in(document, "Claim")
    values += [run for run in body.xpath(".//m:r[m:rPr/m:nor]") if NUMBER.fullmatch(text_of(run))]

    def holder(run):
        return (
            next(run.iterancestors(qn("w:tr")), None)
            if run.getparent().getparent().tag == qn("w:tc")
            else next(run.iterancestors(qn("w:p")))
        )

    while len(planted) < count:
        kind = random.choice(["digit", "transposed", "swapped", "minus", "percent", "name", "claim"])
        for run in random.sample(*[(among := claims if kind == "claim" else values), len(among)]):
            if holder(run) in used:
                continue
            right = text_of(run)
            if kind == "swapped":
                others = [each for each in values if each is not run and holder(each) is holder(run)]
                others = [each for each in others if _sort(text_of(each)) == _sort(right)]
                printed = text_of(other := random.choice(others or [run]))
                retype(other, right)
            else:
                printed = _mistyped(kind, right, random)
            if printed != right:
                retype(run, printed)
                used.add(holder(run))
                planted.append(Planted(kind, right, printed))
                break
    return planted


def only(document, *titles):
    """The chapters whose headings have these words."""
    keep = False
    for element in list(document.element.body)[:-1]:
        if element.tag == qn("w:p") and element.style == "Heading1":
            keep = any(title in text_of(element) for title in titles)
        if not keep:
            element.getparent().remove(element)
    return document


def opened(book):
    return docx.Document(book / "_review/book.docx")


def duplicated(element):
    element.addnext(twin := copy.deepcopy(element))
    return twin


def as_pdfs(folder, documents):
    """Set by LibreOffice, which is shown the book's fonts. `documents` are by name."""
    if not (soffice := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed")
    for name, document in documents.items():
        document.save(folder / f"{name}.docx")
    folders = "".join(f"<dir>{font.parent}</dir>" for font in (fonts.REGULAR, fonts.BOLD))
    settings = f'<fontconfig><include ignore_missing="yes">/etc/fonts/fonts.conf</include>{folders}</fontconfig>'
    (folder / "fonts.conf").write_text(settings, encoding="utf-8")
    command = [soffice, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to", "pdf"]
    files = [folder / f"{name}.docx" for name in documents]
    variables = os.environ | {"FONTCONFIG_FILE": str(folder / "fonts.conf")}
    subprocess.run([*command, "--outdir", folder, *files], check=True, capture_output=True, env=variables)
    return {name: folder / f"{name}.pdf" for name in documents}
