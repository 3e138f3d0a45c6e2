"""An edit to HTML that Quarto wrote. Quarto may change its markup, and then the edit must not lapse unseen."""

import re
from collections.abc import Callable
from typing import NamedTuple

from lessonbook.problems import BuildError


def not_found(what: str, page: str) -> BuildError:
    return BuildError(
        f"{page}: lessonbook must edit {what} in this page, and cannot find it in what Quarto wrote. "
        "Use the version of Quarto that environment.yml names, and no template that replaces that part."
    )


class Patch(NamedTuple):
    what: str
    pattern: str
    sign: str = ""  # a looser pattern, which shows that a page has the thing at all; every page has it by default

    def apply(self, html: str, page: str, replacement: str | Callable[[re.Match[str]], str], count: int = 0) -> str:
        patched, found = re.subn(self.pattern, replacement, html, count=count, flags=re.DOTALL)
        if not found and re.search(self.sign, html):
            raise not_found(self.what, page)
        return patched
