"""One small book that holds every form which stock Quarto gets wrong."""

AWKWARD = "*A* <b> #x $y @z =1"
QUOTED = 'a"b\\c [d] `e` _f_ ~g~ ^h^ {i} | & 50% --'
ANSWERS = ("비밀모범", "비밀빈칸", "비밀캡션", "비밀대체", "비밀주장", "비밀뜻", "0.777")
TEACHERS = ("교사만본다", "짧은답안", "채점기준표", "주석속메모", "0.999")

SETUP = """\
```{python}
import json
from pathlib import Path

import matplotlib.pyplot as plt

from lessonbook.page import *

data = json.loads(Path("data/synthetic.json").read_text(encoding="utf-8"))
rand = number("rand", data["rand"], digits=3, meaning="일치율")
ari = number("ari", data["ari"], digits=3, meaning="조정 지수")
pairs = number("pairs", data["pairs"], meaning="짝 수")
share = number("share", data["share"], percent=True, meaning="몫")
drop = number("drop", data["drop"], digits=2, meaning="변화")
k = number("k", data["k"], meaning="무리 수")
station = name("station", data["station"], meaning="역")
awkward = name("awkward", data["awkward"], meaning="이름")
quoted = name("quoted", data["quoted"], meaning="이름")
```
"""
DATA = {
    **{"rand": 0.8333, "ari": 0.245, "pairs": 28441, "share": 0.74, "drop": -0.18, "k": 4, "station": "사당"},
    **{"awkward": AWKWARD, "quoted": QUOTED, "answer": 0.777, "teacher": 0.999},
}

# What the author types, with «x» for an inline expression, and what the reader gets in every format.
SENTENCES = {
    "particles": (
        "값은 «rand»는 «ari»이 «share»을 «station»와 «drop»으로.",
        "값은 0.833은 0.245가 74%를 사당과 −0.18로.",
    ),
    "copula": ("«ari»이었고 «rand»예요 «station»라고 «pairs»다.", "0.245였고 0.833이에요 사당이라고 28,441이다."),
    "native": ("«k.native» 무리, «k.noun»가, «k.ordinal» 번째, «k.native»가지.", "네 무리, 넷이, 네 번째, 네가지."),
    "twice": ("또 «rand»는 «rand»가 «rand»가량.", "또 0.833은 0.833이 0.833가량."),
    "bold": ("굵게 **«rand»**는 *«ari»*은 ~~«rand»~~를.", "굵게 0.833은 0.245는 0.833을."),
    "quotes": ('따옴표 "«station»"는 ‘«station»’가 「«station»」를.', "따옴표 “사당”은 ‘사당’이 「사당」을."),
    "link": ("고리 [«rand»](https://example.org/a)는.", "고리 0.833은."),
    "remark": (
        "괄호 «station»(«ari»)는 일치율(«ari»)은 «rand»(**큰** 값)가.",
        "괄호 사당(0.245)은 일치율(0.245)은 0.833(큰 값)이.",
    ),
    "either": ('승자 «either(rand > ari, "앞쪽", "뒤")»가.', "승자 앞쪽이."),
    "verb stems": ('«claim(rand > ari, "넘")»는 값은 «either(rand < ari, "크", "작")»지만.', "넘는 값은 작지만."),
    "ranges": ("[7~9시·17~19시]{.const}입니다.", "7~9시·17~19시입니다."),
    "awkward name": ("이름 «awkward»는 그대로.", f"이름 {AWKWARD}은 그대로."),
    "name at the start of a line": ("«quoted» 끝.", f"{QUOTED} 끝."),
    "after a sign": ("와!«share»을 [가]«drop»으로 x^«pairs»가.", "와!74%를 [가]−0.18로 x^28,441이."),
    "tag": ("태그 <b>«share»</b>을.", "태그 74%를."),
    "text in a formula": ("$\\text{모두 «pairs»쌍}$입니다.", "모두 28,441쌍입니다."),
    "heading": ("## 제목 «rand»와 «awkward»", f"제목 0.833과 {AWKWARD}"),
    "footnote": ("글[^a]\n\n[^a]: 각주 «rand»는 «awkward».", f"각주 0.833은 {AWKWARD}."),
    "callout title": ("::: callout-note\n## 알림 «rand»는\n\n글\n:::", "알림 0.833은"),
    "callout": ("::: callout-tip\n상자 «ari»은 «awkward».\n:::", f"상자 0.245는 {AWKWARD}."),
    "list": ("- 항목 «rand»가\n- «awkward»", "항목 0.833이"),
    "typed table": (
        "| 가 | 나 |\n|---|---|\n| 칸 «rand»는 | «quoted» |\n\n: 표 «ari»은 {#tbl-typed}",
        f"칸 0.833은 {QUOTED}",
    ),
    "listing": ("```text\nscore «rand» «awkward»\n```", f"score 0.833 {AWKWARD}"),
    "reference": ("앞의 @fig-div에서, @fig-div은, @fig-option는.", "앞의 그림 1.1에서, 그림 1.1은, 그림 1.2는."),
}

INDEX = "# 머리말 {.unnumbered}\n\n{{< include chapters/_setup.qmd >}}\n\n" + "\n\n".join(
    typed for typed, _ in SENTENCES.values()
)

FIGURES = """\
# 군집 평가

{{< include _setup.qmd >}}

식 $r = «rand»$는 짧고 $n = «pairs»$가 길며 $s = «awkward»$도 됩니다.
$$
p = \\frac{«share»}{\\const{2}} + «drop»
$$ {#eq-share}
이어지는 글은 @eq-share에서 @eq-listed의 값을 봅니다.

- 목록 $$q = «ari»$$ {#eq-listed}

:::: {#fig-div}
```{python}
drawn, axes = plt.subplots(figsize=(3, 1.5))
axes.bar([station, awkward], [drop, rand])
axes.set_title("한글 제목")
axes.set_ylim(-1, 1)
figure(drawn)
```

::: alt
대체 «rand»는 $r = «ari»$보다 «claim(rand > ari, "큽니다")». «awkward» «quoted»
:::

캡션 «rand»는 «awkward»
::::

```{python}
#| label: fig-option
#| fig-cap: 옵션 캡션
#| fig-alt: 옵션 "대체" 글
plt.figure(figsize=(3, 1.5))
plt.plot([drop, rand])
```

```{python}
#| fig-cap: 이름 없는 캡션
#| fig-alt: 이름 없는 그림
plt.figure(figsize=(3, 1.5))
plt.plot([rand, drop])
plt.show()
```

```{python}
#| label: fig-pair
#| fig-cap: 두 그림
#| fig-subcap: [왼쪽 그림, 오른쪽 그림]
#| fig-alt: [왼쪽 대체, 오른쪽 대체]
#| layout-ncol: 2
for heights in ([rand, ari], [ari, rand]):
    plt.figure(figsize=(2, 1.5))
    plt.plot(heights)
    plt.show()
```

::: {#tbl-made}
```{python}
table([[awkward, [station, "와 ", rand]], [quoted, constant("1837년")]], header=["이름", "값"])
```

만든 표 «pairs»는
:::

```{python}
#| label: tbl-option
#| tbl-cap: 옵션 표
table([[station, pairs]], header=["역", "짝"])
```

```{python}
answer = number("answer", data["answer"], digits=3, meaning="비밀뜻")
hint = number("hint", data["teacher"], digits=3, meaning="교사의 수")
```

::::: {.question #q-why lines=2}
공개 질문 «ari»은 [비밀빈칸 «answer»]{.blank}입니까?

:::: answer
비밀모범 «answer»는 «claim(answer > ari, "비밀주장")»입니다.

::: {#fig-answer}
```{python}
#| fig-alt: 비밀대체
plt.figure(figsize=(3, 1.5))
plt.plot([answer, rand]);
```

비밀캡션
:::
::::

::: short
짧은답안
:::

::: rubric
채점기준표 «hint»
:::
:::::

:::: teacher
교사만본다 «hint»

```{python}
#| label: fig-teacher
#| fig-cap: 교사만본다
#| fig-alt: 교사만본다
plt.figure(figsize=(3, 1.5))
plt.plot([hint, rand]);
```
::::

<!--
지운 글입니다.

주석속메모 «rand»은 «claim(rand < ari, "낮습니다")».

::: {#fig-dropped}
```{python}
plt.plot([hint, ari])
plt.title("주석속메모")
table([["주석속메모", rand]], header=["가", "나"])
```
:::

::: {.question #q-dropped}
주석속메모

::: answer
주석속메모
:::
:::
-->
"""

APPENDIX = "# 모범 답안\n\n```{python}\nfrom lessonbook.page import model_answers\n\nmodel_answers()\n```\n"
