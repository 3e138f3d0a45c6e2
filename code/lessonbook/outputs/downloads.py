"""Fills a page's `::: downloads` with links to the files that this build made."""

import html
from collections.abc import Callable
from urllib.parse import quote

from lessonbook.ledger.lessons import FOR_STUDENTS, Lesson
from lessonbook.ledger.markup import plain_text
from lessonbook.outputs.site.patches import Patch
from lessonbook.project import SITE
from lessonbook.project.language import Words

WHOLE_BOOK = (f"{SITE}/book.pdf", f"{SITE}/book.docx")
_LINKS = Patch("the downloads", r'(<div [^>]*class="(?:[^"]* )?downloads[ "][^>]*>).*?(</div>)', r'="downloads"')


def with_downloads(
    page: bytes, chapter: str, lessons: list[Lesson], is_made: Callable[[str], bool], say: Words
) -> bytes:
    """A chapter that names its lesson offers that lesson's handouts, and any other offers them all."""
    own = [lesson for lesson in lessons if lesson.name and any(each.file == chapter for each in lesson.chapters)]
    having = [lesson for lesson in own or lessons if any(is_made(lesson.path(file)) for file in FOR_STUDENTS)]
    files = dict.fromkeys(WHOLE_BOOK, "") | {
        lesson.path(file): f"{plain_text(lesson.title)}: " * (len(having) > 1)
        for lesson in having
        for file in FOR_STUDENTS
    }

    def link(file: str) -> str:
        address = "../" * chapter.count("/") + quote(file.removeprefix(f"{SITE}/"))
        label = html.escape(files[file] + say(f"download.{file.rpartition('/')[2]}"))
        return f'<a class="download button" href="{address}" download>{label}</a>'

    links = "\n".join(map(link, filter(is_made, files)))
    return _LINKS.apply(page.decode("utf-8"), chapter, lambda found: found[1] + links + found[2]).encode("utf-8")
