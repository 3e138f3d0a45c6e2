import pytest

from book.data.tables import load_subway
from data.synthetic import STATIONS, as_csv, known_mean, means_table

MONTH, DAY_TYPE, DAYS, NAME = range(4)


def test_the_year_comes_from_the_option_then_the_name(importer):
    assert "--month" in importer.refuses(means_table())
    assert "2024-11: 12 stations" in importer.accepts(means_table(), name="synthetic-2024-11.csv")
    report = importer.accepts(means_table(), "--month", "2025-11", name="synthetic-2024-11.csv")
    assert load_subway(importer.data).about["period"] == "2025-11"
    assert "Is the year right?" in report


def test_a_month_with_its_year_needs_neither(importer):
    importer.accepts(means_table(month="2024-11"))
    first = load_subway(importer.data).means.iloc[0].tolist()
    assert first == ["강남", "day_off", "alight", *(mean + 0.5 for mean in known_mean(1, "day_off", "alight"))]


def test_several_months_are_listed(importer):
    table = means_table() + means_table(5, (21, 10))[1:]
    assert "2024-05, 2024-11" in importer.refuses(table, name="synthetic-2024.csv")
    assert "10 days off" in importer.accepts(table, "--month", "2024-05")


def test_the_two_names_of_a_renamed_station_are_weighted_by_their_days(importer):
    table = means_table(stations=[*STATIONS, "당고개", "불암산"])
    for row in table[1:]:
        row[DAYS] = {"당고개": row[DAYS] // 3, "불암산": 2 * row[DAYS] // 3}.get(row[NAME], row[DAYS])
    importer.accepts(table, "--month", "2024-11")
    means = load_subway(importer.data).means.set_index(["station", "day_type", "direction"])
    assert means.loc[("불암산", "weekday", "board"), "h00"] == pytest.approx((913.5 + 2 * 914.5) / 3)


def with_subtotals():
    table = means_table()
    for row in table[1:25]:
        row[14:] = [round(sum(row[7:14]), 1), *row[14:-1]]
    return table


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (means_table()[:-2], "노원 has no rows for 쉬는날"),
        (means_table()[:25], "cut off"),
        (means_table()[:-1], "row 48: 쉬는날 2호선 노원 승차 has no row for the other direction"),
        (means_table() + means_table()[3:5], "row 50: repeats row 4"),
        (means_table(days=(19, 9)), "Days are missing"),
        (means_table(month=13), "row 2: 월 is '13'"),
        (with_subtotals(), "row 2: 13-14시간대"),
    ],
)
def test_damage_is_refused(importer, table, expected):
    assert expected in importer.refuses(table, "--month", "2024-11")


@pytest.mark.parametrize(
    ("aliases", "expected"),
    [("가,나\n나,가\n", "row 3: the aliases of 나 go round"), ("가,나\n가,다\n", "already"), ("가,\n", "row 2")],
)
def test_a_faulty_alias_table_is_refused(importer, aliases, expected):
    (importer.data / "station_aliases.csv").write_text("alias,station\n" + aliases, encoding="cp949")
    assert expected in importer.refuses(means_table(), "--month", "2024-11")


def test_a_cut_inside_the_last_mean_is_refused(importer):
    content = as_csv(means_table("2024-11")).encode().rstrip()
    assert "without a line break" in importer.accepts(content)
    for cut in range(1, 5):
        assert "it is cut off" in importer.refuses(content[:-cut])


def test_a_header_that_fits_only_with_its_unnamed_column_is_refused_with_its_cause(importer):
    assert "the header has no time bins" in importer.refuses("역명,구분,\n가,승차,\n".encode())
