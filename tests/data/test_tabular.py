import gzip
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.synthetic import as_csv, as_xlsx
from lessonbook.problems import InputError
from lessonbook.tabular import reader as tabular
from lessonbook.tabular.cells import as_text
from lessonbook.tabular.dates import readings

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def read(folder, content, name="synthetic.csv"):
    (folder / name).write_bytes(content)
    return tabular.read_table(folder / name, lambda row: "key" in row)


@pytest.mark.parametrize("word", ["강남", "이수", "값", "뚝섬", "똠"])
@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-8-sig", "utf-16"])
def test_one_korean_word_is_enough_to_decode_by(tmp_path, word, encoding):
    assert read(tmp_path, f"key,shown\na,{word}".encode(encoding))["shown"].tolist() == [word]


@pytest.mark.parametrize("save", [as_xlsx, lambda table: as_csv(table).encode()])
def test_cells_are_text_and_keep_their_row_numbers(tmp_path, save):
    table = read(tmp_path, save([["제목"], [], [" key", "shown "], ["a", "0.800"], [], ["NA", 12], ["b"]]))
    assert table.to_dict("index") == {
        4: {"key": "a", "shown": "0.800"},
        6: {"key": "NA", "shown": "12"},
        7: {"key": "b", "shown": ""},
    }


@pytest.mark.parametrize(
    "column", [["0.80", "0.8"], ["007", "12"], ["TRUE", "false"], ["1e3", "2"], ["inf", "1.50"], ["+1", "01"]]
)
def test_a_column_that_looks_like_numbers_stays_as_it_was_typed(tmp_path, column):
    table = read(tmp_path, as_csv([["key", "shown"], *(["a", cell] for cell in column * 3)]).encode())
    assert table["shown"].tolist() == column * 3


def test_of_a_workbook_the_first_sheet_with_the_header_is_read(tmp_path):
    table = read(tmp_path, as_xlsx([["안내"]], [], [["key", "x"], ["a", 1]], [["key", "y"], ["b", 2]]))
    assert table.to_dict("index") == {2: {"key": "a", "x": "1"}}


@pytest.mark.parametrize("save", [as_xlsx, lambda table: as_csv(table).encode()])
def test_a_header_alone_is_an_empty_table(tmp_path, save):
    assert read(tmp_path, save([["key", "shown"]])).shape == (0, 2)


@seeded
@given(
    rows=st.lists(st.lists(st.text("가나 ab,;\t\"'\n1.−", max_size=6), min_size=2, max_size=2), max_size=5),
    separator=st.sampled_from(",;\t|"),
)
def test_what_is_written_is_read(tmp_path_factory, rows, separator):
    table = read(tmp_path_factory.getbasetemp(), as_csv([["key", "shown"], *rows], separator).encode())
    stripped = [[as_text(cell) for cell in row] for row in rows]
    assert table.to_numpy().tolist() == [row for row in stripped if any(row)]


@seeded
@given(st.dates(date(2000, 1, 1), date(2060, 12, 31)), st.sampled_from("-./"))
def test_each_order_of_a_date_is_among_its_readings(day, mark):
    for order, parts in {"ymd": "Ymd", "dmy": "dmY", "mdy": "mdy"}.items():
        assert readings(day.strftime(mark.join(f"%{part}" for part in parts)))[order] == day


@seeded
@given(st.text("0123456789-./ 년nov", max_size=14))
def test_no_text_is_read_as_a_date_out_of_range(text):
    assert all(1970 <= day.year < 2100 for day in readings(text).values())


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", "column names"),
        (b"key,shown\na,28,441\n", "row 2: this row has more cells"),
        (b'key,shown\na,1\nb,"2\n', "row 3: a quote never closes"),
        (b"key,shown,shown\na,1,2\n", "2 columns named shown"),
        (bytes(range(256)) * 4, "not UTF-8 or CP949"),
    ],
    ids=range(5),
)
def test_what_is_no_table_is_refused(tmp_path, content, expected):
    with pytest.raises(InputError, match=expected):
        read(tmp_path, content)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match="cannot be read"):
            tabular.read_table(path, bool)


def test_the_size_limit_holds_for_what_is_packed_too(tmp_path, monkeypatch):
    monkeypatch.setattr(tabular, "SIZE_LIMIT", 10_000)
    table = [["key"], *[["a" * 20]] * 600]
    plain = as_csv(table).encode()
    for name, content in {"a.csv": plain, "a.csv.gz": gzip.compress(plain), "a.xlsx": as_xlsx(table)}.items():
        with pytest.raises(InputError, match="larger than the limit"):
            read(tmp_path, content, name)
