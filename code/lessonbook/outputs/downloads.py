"""Fills a page's `::: downloads` with links to the files that this build made."""

import re

from lessonbook.project.language import Words

OFFERED = ("book.pdf", "handouts/student.pdf", "handouts/student.docx", "handouts/lesson.ipynb")
_LINKS = re.compile(rb'(<div class="downloads">).*?(</div>)', re.DOTALL)


def with_downloads(html: bytes, page: str, files: list[str], say: Words) -> bytes:
    """`page` and `files`, which are some of `OFFERED`, are paths from the site's root."""
    up = "../" * page.count("/")
    links = "\n".join(
        f'<a class="download button" href="{up}{file}" download>{say("download." + file.split("/")[-1])}</a>'
        for file in files
    )
    return _LINKS.sub(lambda found: found[1] + links.encode() + found[2], html, count=1)
