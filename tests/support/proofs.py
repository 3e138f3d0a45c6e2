"""`compare` run on a proof, and what it said."""

import csv
from pathlib import Path
from typing import NamedTuple

from support.books import run

CHAPTER = """# 합성 자료 읽기

SETUP
```{python}
import math

synthetic = lambda x: math.fsum([x])
share = number("share", synthetic(0.833), "일치한 비율", ".1%")
score = number("score", synthetic(0.588), "보정한 점수", ".3f")
drift = number("drift", synthetic(-0.25), "점수의 변화", ".2f")
pairs = number("pairs", int(synthetic(28441)), "짝의 수")
groups = number("groups", int(synthetic(4)), "무리의 수")
visitors = {"가상포": synthetic(9), "합성골": synthetic(2)}
east = number("east", synthetic(0.324), "동쪽 동네의 점수", ".3f")
west = number("west", synthetic(0.281), "서쪽 동네의 점수", ".3f")
top = name("top", max(visitors, key=visitors.get), "가장 붐비는 곳")
low = name("low", min(visitors, key=visitors.get), "가장 한산한 곳")
```

합성 자료에서 두 방법은 전체 `{python} pairs`개의 짝 가운데 `{python} share`에서 같은 판정을 내렸습니다.
우연을 덜어 낸 점수는 `{python} score`이고, 이튿날에는 `{python} drift`만큼 움직였습니다.

가장 붐비는 곳은 `{python} top`이고 가장 한산한 곳은 `{python} low`입니다.
그러므로 처음에 구한 비율은 보정한 점수보다 `{python} claim(share > score, "높습니다")`.

동쪽은 `{python} east`, 서쪽은 `{python} west`를 받았습니다.
그러니 `{python} claim(east > west, "범인은 Ward의 날씨가 아니라 거리의 길목이고 그 셈은 정확합니다")`.

동네는 모두 `{python} groups.native` 무리로 나뉘었고, 그 까닭은 다음 시간에 살펴봅니다.

$$
\\text{보정한 점수} = `{python} score`
$$
"""
PRINTED = """합성 자료 읽기
합성 자료에서 두 방법은 전체 28,441개의 짝 가운데 83.3%에서 같은 판정을 내렸습니다. \
우연을 덜어 낸 점수는 0.588이고, 이튿날에는 −0.25만큼 움직였습니다.
가장 붐비는 곳은 가상포이고 가장 한산한 곳은 합성골입니다. 그러므로 처음에 구한 비율은 보정한 점수보다 높습니다.
동쪽은 0.324, 서쪽은 0.281을 받았습니다. 그러니 범인은 Ward의 날씨가 아니라 거리의 길목이고 그 셈은 정확합니다.
동네는 모두 네 무리로 나뉘었고, 그 까닭은 다음 시간에 살펴봅니다.
보정한 점수 = 0.588"""


class Compared(NamedTuple):
    status: int
    said: str
    rows: list[dict[str, str]]
    sheet: Path

    @property
    def faults(self):
        return [row for row in self.rows if row["status"] != "same"]

    @property
    def errata(self):
        return [(row["status"], row["printed"], row["right"]) for row in self.faults]


def compared(book, proof):
    sheet = proof.with_name(f"{proof.name}.csv")
    done = run(book, "compare", proof, "--output", sheet)
    lines = sheet.read_text(encoding="utf-8-sig").splitlines() if sheet.exists() else []
    rows = [{name: cell.removeprefix("'") for name, cell in row.items()} for row in csv.DictReader(lines)]
    return Compared(done.returncode, done.stdout, rows, sheet)


def saved(document, path):
    document.save(path)
    return path
