import numpy as np
import pytest

from lessonbook.ledger.journal import Briefing
from lessonbook.ledger.source import read_chapter
from lessonbook.ledger.text import Text
from lessonbook.project.language import words_in
from support.books import write
from support.in_process import journal_of
from support.plants import typed

VALUES = """\
```{python}
rand = number("rand", 0.8333, digits=3, meaning="일치율")
ari = number("ari", 0.245, digits=3, meaning="조정 지수")
k = number("k", 4, meaning="무리 수")
station = name("station", "사당", meaning="역")
odd = name("odd", "*A* [b]. (c) $d", meaning="이름")
```

"""


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    """Runs a chapter in this process, as a kernel would. Each text starts with the same few values."""
    root = tmp_path_factory.mktemp("chapter")

    def record(text, code=None):
        write(root, "a.qmd", VALUES + (f"```{{python}}\n{code}\n```\n\n" if code else "") + typed(text))
        chapter = read_chapter(root, "a.qmd")
        chapter.words = words_in("ko")
        return Text(chapter, journal_of(root, chapter, Briefing({}), np=np))

    return record
