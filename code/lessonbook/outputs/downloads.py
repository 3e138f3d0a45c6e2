"""Fills a page's `::: downloads` with links to the files that this build made."""

import re

OFFERED = {
    "book.pdf": "책 전체 (PDF)",
    "handouts/student.pdf": "학생 활동지 (PDF)",
    "handouts/student.docx": "학생 활동지 (Word·한글)",
    "handouts/lesson.ipynb": "미션 노트북 (Jupyter·Colab)",
}
_LINKS = re.compile(rb'(<div class="downloads">).*?(</div>)', re.DOTALL)


def with_downloads(html: bytes, page: str, files: list[str]) -> bytes:
    """`page` and `files`, which are some of `OFFERED`, are paths from the site's root."""
    up = "../" * page.count("/")
    links = "\n".join(f'<a class="download button" href="{up}{file}" download>{OFFERED[file]}</a>' for file in files)
    return _LINKS.sub(lambda found: found[1] + links.encode() + found[2], html, count=1)
