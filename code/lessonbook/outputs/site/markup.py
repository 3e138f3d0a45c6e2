"""Edits to a page as Quarto wrote it."""

import html
import re
from typing import Any

from lessonbook.ledger.records import Ledger
from lessonbook.outputs.site.scripts import as_javascript
from lessonbook.outputs.site.webfont import FACES
from lessonbook.project import ASSETS
from lessonbook.project.language import Words

_BEGIN, _END = "<!--lessonbook-->", "<!--/lessonbook-->"
# Module scripts do not load from a folder. The rest serve features that the theme turns off or draws itself.
_UNUSED = "quarto|tabsets|quarto-nav|headroom|popper|tippy|bootstrap-icons"
_EDITS = [
    (re.compile(pattern, re.DOTALL), replacement)
    for pattern, replacement in {
        f"{_BEGIN}.*?{_END}": "",
        rf'<(?:script src|link href)="[./]*site_libs/[^"]*/(?:{_UNUSED})\.[^"/]*"[^>]*>(?:</script>)?\n?': "",
        r'<script id="quarto-html-after-body".*?</script>\n?': "",
        r'<script (src="[./]*site_libs/(?:bootstrap|clipboard|quarto-search)/)': r"<script defer \1",
        # Parts are headings here, not toggles, and a folder has no address of its own without a server.
        r'<a class="sidebar-item-text sidebar-link text-start"[^>]*>': '<a class="sidebar-part">',
        r'(class="pagination-link") aria-label="[^"]*"': r"\1",  # it hides the chapter's number from screen readers
        r'(<div class="sidebar-title[^>]*>\s*<a href="[./]*)"': r'\1index.html"',
    }.items()
]
_FIGURE = re.compile(r'<img (?=src="[./]*figures/([^"/]+)\.svg")(?![^>]* width=)')
_SVG_SIZE = re.compile(r'<svg [^>]*?width="([\d.]+)pt" height="([\d.]+)pt"')
_PIXELS_PER_POINT = 4 / 3


def _reworded(page: str, say: Words) -> str:
    """References read as in the PDF, since the particle after one is checked against that reading."""
    quartos = "|".join(map(re.escape, say("reference.quartos").split()))
    forms = rf"(?:{quartos})(?:&nbsp;|\s)+([A-Z\d][\d.]*)(?: — [^<]*)?|(\d+)&nbsp; [^<]*"

    def ours(found: re.Match[str]) -> str:
        number = found[2] or found[3]
        kind = "appendix" if number[0].isalpha() else "section" if "." in number else "chapter"
        return found[1] + html.escape(say(f"reference.{kind}", number=number)).replace("\xa0", " ")

    return re.sub(rf'(class="quarto-xref">(?:<span>)?)(?:{forms})(?=<)', ours, page)


def trimmed(page: str, ledger: Ledger, say: Words) -> str:
    """The page without what an earlier run added and without what the book does not use."""
    for pattern, replacement in _EDITS:
        page = pattern.sub(replacement, page)
    sizes = {figure.label: _SVG_SIZE.search(figure.svg) for figure in ledger.figures}

    def sized(image: re.Match[str]) -> str:
        """A figure of known size can load late without moving the text."""
        if not (size := sizes.get(image[1])):
            return image[0]
        width, height = (round(float(points) * _PIXELS_PER_POINT) for points in size.groups())
        return f'<img loading="lazy" width="{width}" height="{height}" '

    return _FIGURE.sub(sized, _reworded(page, say))


def completed(page: str, path: str, book: dict[str, Any], say: Words) -> str:
    """The page with the theme's font, scripts and footer."""
    folder = "../" * path.count("/") + ASSETS
    address = {name: f"{folder}/{versioned}" for name, versioned in book["files"].items()}
    faces = "".join(
        f'@font-face{{{face};font-display:swap;src:url("{address[name]}")}}' for name, face in FACES.items()
    )
    scripts = ["simulators.js", "site.js"] if 'class="block simulator' in page else ["site.js"]
    # Without an icon, the browser asks the server for one and logs an error.
    icon = "" if 'rel="icon"' in page else '<link rel="icon" href="data:,">'
    head = (
        f"{icon}<style>{faces}</style>"
        f"<script>window.lessonbook={as_javascript({**book, 'modules': {}, 'data': {}})}</script>"
        + "".join(f'<script defer src="{address[name]}"></script>' for name in scripts)
    )
    edition = book["edition"]
    period = f"{html.escape(say('period', **edition))} · " if edition["period"] else ""
    number = html.escape(say["edition"]).replace("{fingerprint}", f"<code>{edition['fingerprint']}</code>")
    footer = (
        f'<footer class="colophon"><span>{html.escape(book["title"])}</span> <span>{period}{number}</span></footer>'
    )
    page = page.replace("</head>", f"{_BEGIN}{head}{_END}</head>", 1)
    before, end, after = page.rpartition("</body>")
    return f"{before}{_BEGIN}{footer}{_END}{end}{after}"
