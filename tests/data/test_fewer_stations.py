"""A file that is cut between two stations, or filtered, is sound in itself."""

import pytest

from book.data.tables import load_subway
from data.synthetic import RETAIL, STATIONS, daily_rows, in_form, means_table, sales_rows

MORE = [f"합성{letter}" for letter in "가나다라마바사아자차카타파하"]
NEW = [f"새{name}" for name in MORE]


def means(stations):
    return means_table("2024-11", stations=stations)


def daily(stations):
    return in_form(daily_rows(stations=stations))


@pytest.mark.parametrize("form", [means, daily])
def test_a_file_without_four_stations_needs_the_option(importer, form):
    importer.accepts(form(STATIONS + MORE[:4]))
    message = importer.refuses(form(STATIONS))
    assert (
        "synthetic.csv: 4 of the 16 stations in data/subway.csv are missing: 합성가, 합성나, 합성다, 합성라." in message
    )
    assert "--fewer-stations" in message
    assert "합성라" in importer.accepts(form(STATIONS), "--fewer-stations")
    assert set(load_subway(importer.data).means["station"]) == set(STATIONS)


@pytest.mark.parametrize(
    ("before", "now"),
    [(MORE[:3], []), ([], MORE), (MORE[:13], NEW[:10])],
    ids=["three closed", "many opened", "ten renamed and three closed"],
)
def test_a_network_may_change(importer, before, now):
    importer.accepts(means(STATIONS + before))
    assert f"{len(STATIONS + now)} stations" in importer.accepts(means(STATIONS + now))


def test_other_stations_do_not_make_up_for_many_missing_ones(importer):
    importer.accepts(means(STATIONS + MORE))
    assert "14 of the 26 stations" in importer.refuses(means(STATIONS + NEW))


@pytest.mark.parametrize(("before", "now"), [(MORE, NEW), (NEW, MORE)])
def test_a_name_in_the_alias_table_is_not_missing(importer, before, now):
    pairs = "".join(f"{old},{new},together\n" for old, new in zip(MORE, NEW, strict=True))
    (importer.data / "station_aliases.csv").write_text(f"alias,station,applies\n{pairs}", encoding="utf-8")
    importer.accepts(means(STATIONS + before))
    assert "26 stations" in importer.accepts(means(STATIONS + now))


def test_the_option_is_not_for_a_retail_file(importer):
    message = importer.refuses([RETAIL, *sales_rows([(2011, 1)])], "--fewer-stations")
    assert "--fewer-stations is for subway files" in message
