import gzip
import random
import unicodedata
from datetime import date

import pytest

from book.data.tables import load_subway
from data.synthetic import (
    BINS,
    DAY,
    DIRECTION,
    FIRST_BIN,
    FORMS,
    NAME,
    NUMBER,
    STATIONS,
    as_csv,
    as_xlsx,
    daily_rows,
    days_of,
    in_form,
    known_mean,
    station_rows,
)

NOVEMBER = days_of(2024, 11)


def means_of(importer, station, day_type="weekday", direction="board"):
    subway = load_subway(importer.data)
    return subway.means.set_index(["station", "day_type", "direction"]).loc[station, day_type, direction].tolist()


def stations_of(importer):
    return set(load_subway(importer.data).means["station"])


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("saved_as", ["cp949", "utf-8", "xlsx"])
def test_every_form_gives_the_known_means(importer, form, saved_as):
    table = in_form(daily_rows(), form)
    if saved_as == "xlsx":
        importer.accepts(as_xlsx([["(단위:명)"], *table]), name="synthetic.xlsx")
    else:
        importer.accepts(as_csv(table).encode(saved_as))
    subway = load_subway(importer.data)
    assert subway.bins == (BINS[:-1] if form == "2021" else BINS)
    assert [subway.about[key] for key in ("period", "weekdays", "days_off")] == ["2024-11", 21, 9]
    assert len(subway.means) == 4 * len(STATIONS)
    for station, day_type, direction, *means in subway.means.itertuples(index=False):
        expected = known_mean(STATIONS.index(station) + 1, day_type, direction)
        assert means == ([*expected[:-2], sum(expected[-2:])] if form == "2021" else expected)


def with_dates(spell):
    return lambda table: as_csv([table[0], *([row[0], spell(row[1]), *row[2:]] for row in table[1:])]).encode("cp949")


def with_counts(spell, separator=","):
    return lambda table: as_csv(
        [table[0], *(row[:6] + [spell(n) for n in row[6:]] for row in table[1:])], separator
    ).encode("cp949")


RESAVED = {
    "shuffled": lambda table: as_csv([table[0], *random.Random(0).sample(table[1:], len(table) - 1)]).encode(),
    "columns reversed": lambda table: as_csv([row[::-1] for row in table]).encode(),
    "semicolons": lambda table: ("sep=;\r\n" + as_csv(table, ";")).encode("utf-8-sig"),
    "unicode text": lambda table: as_csv(table, "\t").encode("utf-16"),
    "old mac": lambda table: as_csv(table).replace("\r\n", "\r").encode(),
    "decomposed": lambda table: unicodedata.normalize("NFD", as_csv(table)).encode(),
    "spaces": lambda table: as_csv([[f" {cell}\u00a0" for cell in row] for row in table]).encode(),
    "title and blanks": lambda table: as_csv(
        [["승하차,\n인원"], [], *table[:9], [], *table[9:], *[[""] * 26] * 120]
    ).encode(),
    "joined files": lambda table: as_csv([*table[:99], table[0], *table[99:]]).encode(),
    "total and note": lambda table: as_csv(
        [*table, ["", "합계", "", "", "", "", *[9] * 20], ["자료: 서울교통공사"]]
    ).encode(),
    "trailing separators": lambda table: as_csv([table[0], *([*row, ""] for row in table[1:])]).encode(),
    "offset sheets": lambda table: as_xlsx([["안내"]], table[:301], [table[0], *table[301:]], left=2, top=3),
    "thousands": with_counts(lambda count: f"{count:,} "),
    "decimal comma": with_counts(lambda count: f"{count:_},00".replace("_", "."), ";"),
    "compact dates": with_dates(lambda day: f"{day:%Y%m%d}"),
    "korean dates": with_dates(lambda day: f"{day.year}년 {day.month}월 {day.day}일 (금)"),
    "dotted dates": with_dates(lambda day: f"{day.year}. {day.month}. {day.day}."),
    "short years": with_dates(lambda day: f"{day:%y-%m-%d}"),
    "american dates": with_dates(lambda day: f"{day.month}/{day.day}/{day.year} 0:00"),
    "british dates": with_dates(lambda day: f"{day:%d/%m/%Y}"),
    "month names": with_dates(lambda day: f"{day.day}-Nov-24"),
    "serial dates": with_dates(lambda day: (day - date(1899, 12, 30)).days),
}


@pytest.mark.parametrize("change", RESAVED)
def test_resaved_files_give_the_same_bytes(importer, change):
    table = in_form(daily_rows())
    importer.accepts(table)
    clean = importer.tables()
    (importer.data / "subway.csv").unlink()
    importer.accepts(RESAVED[change](table))
    assert importer.tables() == clean


@pytest.mark.parametrize(
    ("year", "month", "holidays", "named"),
    [
        (2026, 5, (1, 5, 25), "노동절"),
        (2024, 5, (6, 15), "대체"),
        (2025, 1, (1, 27, 28, 29, 30), "임시공휴일"),
        (2024, 4, (10,), "선거"),
    ],
)
def test_public_holidays_are_days_off(importer, year, month, holidays, named):
    assert named in importer.accepts(in_form(daily_rows(year, month, holidays)))
    assert means_of(importer, "강남") == known_mean(1, "weekday", "board")
    assert means_of(importer, "강남", "day_off") == known_mean(1, "day_off", "board")


def test_a_month_is_chosen_and_damage_in_another_does_not_matter(importer):
    rows = daily_rows() + daily_rows(2024, 12, (25,))
    rows[0][FIRST_BIN] = -1
    assert "2024-11, 2024-12" in importer.refuses(in_form(rows))
    assert "no rows of 2025-11" in importer.refuses(in_form(rows), "--month", "2025-11")
    assert "720 rows of months other than 2024-12" in importer.accepts(in_form(rows), "--month", "2024-12")


def test_lines_and_aliases_are_summed_and_unused_gates_left_out(importer):
    rows = (
        daily_rows()
        + station_rows("총신대입구(이수)", 30, NOVEMBER, "4호선")
        + station_rows("이수", 40, NOVEMBER, "7호선")
    )
    rows += [row[:FIRST_BIN] + [0] * 20 for row in station_rows("신내", 50, NOVEMBER[3:9], "6호선")]
    report = importer.accepts(in_form(rows))
    assert stations_of(importer) == {*STATIONS, "이수"}
    assert means_of(importer, "이수")[0] == 930 + 940
    assert "Merged 총신대입구 into 이수" in report
    assert "Left out 6호선 신내" in report


@pytest.mark.parametrize(("old", "new", "new_number"), [("옛이름", "새이름", 60), ("당고개", "불암산", 61)])
def test_a_renamed_station_is_one_station(importer, old, new, new_number):
    renamed = station_rows(old, 60, NOVEMBER)
    for row in renamed:
        if row[DAY].day > 17:
            row[NAME], row[NUMBER] = new, new_number
    assert f"Merged {old} into {new}" in importer.accepts(in_form(daily_rows() + renamed))
    assert stations_of(importer) == {*STATIONS, new}
    assert means_of(importer, new) == known_mean(60, "weekday", "board")


def test_a_later_name_is_not_given_to_an_earlier_month(importer):
    importer.accepts(in_form(daily_rows(stations=[*STATIONS, "당고개"])))
    assert "당고개" in stations_of(importer)


@pytest.mark.parametrize("listed_before", [False, True])
def test_a_new_station_is_averaged_over_its_open_days(importer, listed_before):
    rows = daily_rows() + station_rows("새역", 70, NOVEMBER[20:])
    if listed_before:
        rows += [row[:FIRST_BIN] + [0] * 20 for row in station_rows("새역", 70, NOVEMBER[:20])]
    assert "새역 over the 10 days" in importer.accepts(in_form(rows))
    assert means_of(importer, "새역") == known_mean(70, "weekday", "board")


def test_a_station_open_on_no_weekday_is_left_out(importer):
    assert "Left out 새역" in importer.accepts(in_form(daily_rows() + station_rows("새역", 70, NOVEMBER[-1:])))
    assert stations_of(importer) == set(STATIONS)


@pytest.mark.parametrize(("until", "bins"), [(30, BINS[:-1]), (6, BINS)])
def test_nights_without_service(importer, until, bins):
    rows = [[*row[:-1], ""] if row[DAY].day <= until else row for row in daily_rows()]
    assert "24시이후" in importer.accepts(in_form(rows, "2022"))
    assert load_subway(importer.data).bins == bins


@pytest.mark.parametrize("name", ["*A* <b> #x $y @z =1", "NA", "007", '=1+1, "x"'])
def test_names_stay_text(importer, name):
    importer.accepts(in_form(daily_rows(stations=[*STATIONS, name])))
    assert name in stations_of(importer)


def changed(at, column, value):
    rows = daily_rows()
    rows[at][column] = value
    return rows


def without(unwanted):
    return [row for row in daily_rows() if not unwanted(row)]


def with_subtotal(affected, share=1):
    rows = daily_rows()
    for row in filter(affected, rows):
        row[FIRST_BIN + 8 :] = [int(share * sum(row[FIRST_BIN : FIRST_BIN + 8])), *row[FIRST_BIN + 8 : -1]]
    return rows


DAMAGED = {
    "missing day": (without(lambda row: row[DAY].day == 12), "missing", "2024-11-12"),
    "missing last days": (without(lambda row: row[DAY].day > 28), "2024-11-29, 2024-11-30", "cut off"),
    "one station's day": (without(lambda row: (row[DAY].day, row[NAME]) == (9, "사당")), "사당", "2024-11-09"),
    "cut between rows": (daily_rows()[:-4], "2024-11-30", "cut off"),
    "first day's rows": (daily_rows()[16:], "missing", "2024-11-01"),
    "repeated row": ([*daily_rows(), daily_rows()[5]], "row 722", "repeats row 7"),
    "negative": (changed(8, FIRST_BIN + 2, -5), "row 10", "07-08시간대 is -5"),
    "text": (changed(8, FIRST_BIN, "없음"), "row 10", "'없음', which is not a number"),
    "infinite": (changed(8, FIRST_BIN, "inf"), "row 10", "not a number"),
    "fraction": (changed(8, FIRST_BIN, "1.234"), "row 10", "not a whole number"),
    "empty": (changed(8, -1, ""), "row 10", "24시이후 is empty"),
    "no name": (changed(8, NAME, ""), "row 10", "역명 is empty"),
    "no date": (changed(8, DAY, "2024-11-31"), "row 10", "not a date"),
    "odd direction": (changed(8, DIRECTION, "환승"), "row 10", "환승"),
    "lone direction": (daily_rows()[:9] + daily_rows()[10:], "row 10", "other direction, 하차"),
    "one direction": (without(lambda row: row[DIRECTION] == "승차"), "row 2", "other direction, 승차"),
    "extra cell": ([*daily_rows()[:300], [*daily_rows()[300], 5], *daily_rows()[301:]], "row 302", "more cells"),
    "subtotal in a row": (with_subtotal(daily_rows()[8].__eq__), "row 10", "subtotal"),
    "rough subtotals": (with_subtotal(lambda row: row[DAY].day == 4, share=0.8), "row 74", "subtotal"),
    "two readings": ([[f"{row[DAY]:%d/%m/%Y}", *row[1:]] for row in daily_rows()[:240]], "row 2", "two ways"),
    "few stations": (daily_rows(stations=STATIONS[:5]), "too few stations", "5 are usable"),
    "no rows": ([], "no rows", "header"),
}


@pytest.mark.parametrize("damage", DAMAGED)
def test_damage_is_refused_with_row_and_cause(importer, damage):
    importer.accepts(in_form(daily_rows(stations=STATIONS[:10])))
    rows, *expected = DAMAGED[damage]
    message = importer.refuses(in_form(rows))
    assert [part for part in expected if part not in message] == [], message


def test_a_station_missing_on_the_first_is_not_new_if_it_was_open_the_day_before(importer):
    rows = daily_rows(2024, 10, (1, 3, 9)) + daily_rows()[2:]
    assert "강남 is missing" in importer.refuses(in_form(rows), "--month", "2024-11")


def test_a_row_total_must_agree(importer):
    table = in_form(daily_rows(), "2018")
    table[5][8] += 1
    assert "row 6: 합 계" in importer.refuses(table)


def test_a_lost_column_is_refused(importer):
    assert "13:00" in importer.refuses([row[:14] + row[15:] for row in in_form(daily_rows())])


@pytest.mark.parametrize("encoding", ["cp949", "utf-8"])
def test_a_cut_anywhere_before_the_last_number_is_refused(importer, encoding):
    content = as_csv(in_form(daily_rows(stations=STATIONS[:10]))).encode(encoding)
    last_row, last_number = content.rindex(b"\n", 0, -1), content.rindex(b",") + 1
    for cut in [*range(last_row, last_row + 45, 2), last_number - 3, last_number]:
        message = importer.refuses(content[:cut])
        assert "cut off" in message, message


def test_cut_off_archives_are_refused(importer):
    table = in_form(daily_rows())
    assert "cut off" in importer.refuses(as_xlsx(table)[:-200], name="synthetic.xlsx")
    assert "cut off" in importer.refuses(gzip.compress(as_csv(table).encode())[:-200], name="synthetic.csv.gz")


def test_a_cut_inside_the_last_number_is_refused_and_a_missing_line_break_is_noted(importer):
    content = as_csv(in_form(daily_rows())).encode("cp949")
    assert "Note" not in importer.accepts(content)
    assert "without a line break" in importer.accepts(content.rstrip())
    message = importer.refuses(content.rstrip()[:-1])
    assert "row 721" in message
    assert "cut off" in message


def test_stations_lost_to_a_cut_between_two_of_them_are_named(importer):
    importer.accepts(in_form(daily_rows()))
    report = importer.accepts(in_form(daily_rows(stations=[*STATIONS[:10], "새역"])))
    assert "not in this month: 노원, 마포." in report
    assert "did not have: 새역." in report


def test_a_day_under_two_numbers_or_two_names_is_not_counted_twice(importer):
    rows = daily_rows(stations=[*STATIONS, "불암산"])
    for name, number in (("불암산", 99), ("당고개", 13)):
        again = station_rows(name, number, NOVEMBER[:1])
        assert "row 782: repeats row 26" in importer.refuses(in_form(rows + again))


@pytest.mark.parametrize(("line", "name"), [("2호선", "2호선 소계"), ("", "전체"), ("합계", "")])
def test_a_row_of_totals_is_no_station(importer, line, name):
    rows = daily_rows(stations=[*STATIONS, "상계"]) + station_rows(name, 0, NOVEMBER, line)
    assert "Left out 60 rows of totals" in importer.accepts(in_form(rows))
    assert stations_of(importer) == {*STATIONS, "상계"}


def test_a_holiday_that_the_library_does_not_know_is_noted(importer):
    assert "Note: 2024-11-13 is counted as a weekday" in importer.accepts(in_form(daily_rows(holidays=(13,))))
