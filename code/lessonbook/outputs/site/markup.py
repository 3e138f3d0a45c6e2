"""Edits to a page as Quarto wrote it."""

import html
import re
from typing import Any

from lessonbook.ledger.records import Ledger
from lessonbook.outputs.site.patches import Patch
from lessonbook.outputs.site.scripts import as_javascript
from lessonbook.outputs.site.webfont import FACES
from lessonbook.outputs.wording import quartos_words, reference_to
from lessonbook.project import ASSETS
from lessonbook.project.language import Words

_BEGIN, _END = "<!--lessonbook-->", "<!--/lessonbook-->"
# Module scripts do not load from a folder. The rest serve features that the theme turns off or draws itself.
_UNUSED = "quarto|tabsets|quarto-nav|headroom|popper|tippy"
_EDITS = {
    Patch(
        "the unused scripts",
        rf'<(?:script src|link href)="[./]*site_libs/[^"]*/(?:{_UNUSED})\.[^"/]*"[^>]*>(?:</script>)?\n?',
    ): "",
    Patch("the closing script", r'<script id="quarto-html-after-body".*?</script>\n?'): "",
    Patch(
        "the scripts to defer",
        r'<script (src="[./]*site_libs/(?:bootstrap|clipboard|quarto-search)/)',
        r"<script[^>]*/(?:bootstrap|clipboard|quarto-search)[\w.]*\.js",
    ): r"<script defer \1",
    # Parts are headings here, not toggles, and a folder has no address of its own without a server.
    Patch(
        "the parts' headings",
        r'<a class="sidebar-item-text sidebar-link text-start"[^>]*>',
        r"<a (?=[^>]*sidebar-link)[^>]*collapse",
    ): '<a class="sidebar-part">',
    Patch(
        "the link to the first page", r'(<div class="sidebar-title[^>]*>\s*<a href="[./]*)"', r'<[^>]*"sidebar-title'
    ): r'\1index.html"',
    # The label hides the chapter's number from screen readers.
    Patch("the links to other chapters", r'(class="pagination-link") aria-label="[^"]*"', "<a [^>]*pagination"): r"\1",
}
_FIGURE = Patch(
    "the figures",
    r'<img (?=src="[./]*figures/([^"/]+)\.svg")(?![^>]* width=)',
    r'<img (?![^>]*width=)[^>]*"[./]*figures/[^"/]+\.svg',
)
_ICONS = Patch(
    "the icons", r'<link href="[./]*site_libs/bootstrap/bootstrap-icons[^>]*>\n?', "<link[^>]*bootstrap-icons"
)
_HAS_ICONS = re.compile('quarto-navigation-tool|"nav-link compact"|"toc-actions"')  # the theme draws the usual ones
_HEAD, _BODY = Patch("the head", "</head>"), Patch("the body", r"</body>(?!.*</body>)")
_CITATION = re.compile(r'(<span class="citation").*?</span>|<div [^>]*class="csl-entry".*?</div>', re.DOTALL)
_SVG_SIZE = re.compile(r'<svg [^>]*?width="([\d.]+)pt" height="([\d.]+)pt"')
_PIXELS_PER_POINT = 4 / 3


def reworded(page: str, path: str, say: Words) -> str:
    """References and citations read as in the PDF."""
    quartos = quartos_words(say)
    references = Patch(
        "the references",
        rf'(class="quarto-xref">(?:<span>)?)(?:{quartos}([A-Z][\d.]*|\d[\d.]*)(?: — [^<]*)?|(\d+)&nbsp; [^<]*)(?=<)',
        rf"<a [^>]*xref[^>]*>(?:<[^/>]*>)*{quartos}(?:<[^>]*>)*(?:[A-Z]\b|\d)",
    )
    page = references.apply(page, path, lambda found: found[1] + html.escape(reference_to(found[2] or found[3], say)))

    def joined(cited: re.Match[str]) -> str:
        text = cited[0].replace(say("cite.pandocs-and"), html.escape(say("cite.and")))
        return text.replace(f" {say('cite.pandocs-others')}", f" {say('cite.others')}") if cited[1] else text

    return _CITATION.sub(joined, page)


def trimmed(page: str, path: str, ledger: Ledger, say: Words) -> str:
    """The page without what the book does not use, or without what an earlier run added."""
    if _BEGIN in page:
        return re.sub(f"{_BEGIN}.*?{_END}", "", page, flags=re.DOTALL)
    for patch, replacement in _EDITS.items():
        page = patch.apply(page, path, replacement)
    if not _HAS_ICONS.search(page):
        page = _ICONS.apply(page, path, "")
    sizes = {figure.label: _SVG_SIZE.search(figure.svg) for figure in ledger.figures}

    def sized(image: re.Match[str]) -> str:
        """A figure of known size can load late without moving the text."""
        if not (size := sizes.get(image[1])):
            return image[0]
        width, height = (round(float(points) * _PIXELS_PER_POINT) for points in size.groups())
        return f'<img loading="lazy" width="{width}" height="{height}" '

    return _FIGURE.apply(reworded(page, path, say), path, sized)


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
    page = _HEAD.apply(page, path, lambda end: f"{_BEGIN}{head}{_END}{end[0]}", count=1)
    return _BODY.apply(page, path, lambda end: f"{_BEGIN}{footer}{_END}{end[0]}")
