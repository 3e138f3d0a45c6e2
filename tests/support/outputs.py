"""Reading what a build wrote."""

import html
import re

from lessonbook.outputs.products import checksums


def page_text(page):
    """What a page says, answers included."""
    main = re.search(r"<main.*</main>", page.read_text(encoding="utf-8"), re.DOTALL)[0]
    return " ".join(html.unescape(re.sub(r"<(script|annotation)\b.*?</\1>|<[^>]*>", "", main, flags=re.DOTALL)).split())


def site_text(book):
    site = book / "_book"
    return {page.relative_to(site).as_posix(): page_text(page) for page in site.rglob("*.html")}


def output_files(book):
    return {folder: checksums(book / folder) for folder in ("_book", "_review", "_teacher", "figures")}


def ran(said):
    """The chapters that a command says it ran."""
    return set(re.findall(r"^  ran +(.+) \(", said, re.MULTILINE))


def made(said):
    return set(re.findall(r"^  made +(.+) \(", said, re.MULTILINE))
