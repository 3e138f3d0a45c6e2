"""The columns of subway files, whose names change from year to year."""

import re

import pandas as pd

from lessonbook.problems import InputError
from lessonbook.tabular.cells import Cells, by_value, plain_name

STATION = ("역명", "지하철역", "역사명")
DATE = ("수송일자", "날짜", "일자", "사용일자")
LINE = ("호선", "호선명")
STATION_NUMBER = ("역번호", "고유역번호(외부역코드)", "고유역번호", "외부역코드")
DIRECTION = ("승하차구분", "구분")
DAY_TYPE = ("날종류",)
TOTAL = ("합계", "총계", "소계", "계", "총합계", "total")
DIRECTIONS = {"승차": "board", "하차": "alight"}
DAY_TYPES = {"평일": "weekday", "쉬는날": "day_off"}
KOREAN = {english: korean for korean, english in (DIRECTIONS | DAY_TYPES).items()}
RIGHT_FILE = "서울교통공사 역별 일별 시간대별 승하차인원 정보 (data.go.kr, data set 15048032)"

_BIN = re.compile(r"(\d{1,2})(?:시|:00)?(?:(?P<open>이전|이후)|[-~∼–]\d{1,2}(?:시간대|시|:00)?)")
_TOTAL_ROW = re.compile(r".*(?:[합소총누]계|평균|total)|계|전체|총합")  # 2호선 소계 too, but not 상계
_FIRST_HOUR, _LAST_HOUR = 6, 23
_SERVICE_STARTS = 4  # earlier hours belong to the night before


def bin_name(header: str) -> str | None:
    """h00 for all hours before six, h24 for all after midnight, else the hour at which the bin starts."""
    found = _BIN.fullmatch(plain_name(header))
    if not found:
        return None
    hour = int(found[1])
    if found["open"] == "이전" or _SERVICE_STARTS <= hour < _FIRST_HOUR:
        return "h00"
    return f"h{hour:02}" if _FIRST_HOUR <= hour <= _LAST_HOUR else "h24"


def is_header(row: list[str]) -> bool:
    return len(row) > 2 and any(plain_name(cell) in STATION for cell in row)


def holds_numbers(header: str) -> bool:
    return bin_name(header) is not None or plain_name(header) in ("연번", *TOTAL)


def time_bins(cells: Cells) -> dict[str, str]:
    """The bin of each time column, in the order of the day."""
    if cells.find("사용월"):
        raise InputError(
            f"{cells.path}: these are monthly totals by hour (OA-12252), which cannot separate weekdays from "
            f"weekends and holidays. Download the daily file: {RIGHT_FILE}."
        )
    bins = {header: name for header in cells.frame.columns if (name := bin_name(header))}
    if not bins:
        raise InputError(f"{cells.path}: the header has no time bins, such as 06-07시간대. Download {RIGHT_FILE}.")
    ends_at_23 = any(name == f"h{_LAST_HOUR}" and "이후" in header for header, name in bins.items())
    for hour in (0, *range(_FIRST_HOUR, _LAST_HOUR + (1 if ends_at_23 else 2))):
        if f"h{hour:02}" not in bins.values():
            missing = f"from {hour:02}:00" if hour else f"before {_FIRST_HOUR:02}:00"
            raise InputError(f"{cells.path}: the header has no column for the time {missing}.")
    return dict(sorted(bins.items(), key=lambda item: item[1]))


def read_choice(cells: Cells, names: tuple[str, ...], choices: dict[str, str]) -> pd.Series:
    """A column in which only some words are allowed, in English."""
    header = cells.require(*names)
    text = cells.text(header)
    english = by_value(text, lambda word: choices.get(plain_name(word), ""))
    cells.refuse(english == "", lambda row: f"{header} is {text[row]!r}; expected {' or '.join(choices)}.")
    return english


def without_totals(cells: Cells, when: str, report: list[str]) -> Cells:
    """Without the rows that sum up others, and the notes under the table. `when` heads the date or day type."""
    labels = [cells.text(header) for header in (cells.require(*STATION), cells.require(*DIRECTION), when)]
    is_note = (labels[0] == "") & (labels[1] == "") & ~by_value(labels[2], lambda text: text[:1].isdigit())
    extra = is_note
    for label in labels + [cells.text(line) for line in [cells.find(*LINE)] if line]:
        extra = extra | label.isin([text for text in label.cat.categories if _TOTAL_ROW.fullmatch(plain_name(text))])
    if extra.any():
        first = cells.place(extra.index[extra][0])
        report.append(f"Left out {extra.sum():,} rows of totals or notes (the first is {first}): not a station's.")
    if extra.all():
        raise InputError(f"{cells.path}: there are no rows below the header.")
    return cells.where(~extra)
