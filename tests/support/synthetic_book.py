"""A small synthetic book that has one of each thing a build must keep up with."""

SYNTHETIC_FILES = {
    "index.qmd": """# 머리말 {.unnumbered}

```{python}
from pathlib import Path
from lessonbook.page import *
from tally import total
marks = [int(word) for word in Path("data/synthetic.txt").read_text(encoding="utf-8").split()]
whole = number("marks.total", total(marks), meaning="합계")
```

합계는 `{python} whole`이다. 합계는 `{python} claim(whole > 0, "양수입니다")`. @fig-marks에서 보세요.
""",
    "chapters/plot.qmd": """# 그림

```{python}
from pathlib import Path
from matplotlib.figure import Figure
from lessonbook.page import *
marks = [int(word) for word in Path("data/synthetic.txt").read_text(encoding="utf-8").split()]
top = number("marks.top", max(marks) * 1, meaning="최댓값")
```

가장 큰 값은 `{python} top`이에요.

:::: {#fig-marks}
```{python}
drawn = Figure(figsize=(3, 2))
drawn.subplots().plot(marks)
figure(drawn)
```

::: alt
꺾은선 그림입니다.
:::

값의 흐름.
::::

::: {.question #q-top lines=2}
가장 큰 값은 얼마인가요?

::: answer
답은 `{python} top`입니다.
:::
:::
""",
    "chapters/answers.qmd": """# 답

```{python}
from lessonbook.page import *
book = other_chapters()
model_answers()
```

머리말의 합계는 `{python} value("marks.total")`였습니다.
""",
    "code/tally.py": "def total(marks):\n    return sum(marks) + 0\n",
    "data/synthetic.txt": "3 1 4 1 5",
}
