"""Fills a page's `::: downloads` with links to the files that this build made."""

import re
from pathlib import Path

from lessonbook.files import write_file

_OFFERED = {
    "book.pdf": "책 전체 (PDF)",
    "handouts/student.pdf": "학생 활동지 (PDF)",
    "handouts/student.docx": "학생 활동지 (Word·한글)",
    "handouts/lesson.ipynb": "미션 노트북 (Jupyter·Colab)",
}
_LINKS = re.compile(r'(<div class="downloads">).*?(</div>)', re.DOTALL)


def link_downloads(site: Path) -> None:
    for page in site.rglob("*.html"):
        html = page.read_text(encoding="utf-8")
        if found := _LINKS.search(html):
            up = "../" * (len(page.relative_to(site).parts) - 1)
            links = "\n".join(
                f'<a class="download button" href="{up}{file}" download>{title}</a>'
                for file, title in _OFFERED.items()
                if (site / file).exists()
            )
            write_file(page, html[: found.end(1)] + links + html[found.start(2) :])
