"""Small files that span a huge area: stray values, formatted empty cells, very wide rows."""

import io
import re
import tracemalloc
import zipfile

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from book.data.tables import korean_names
from data.synthetic import as_csv, as_xlsx, means_table
from lessonbook.problems import InputError
from lessonbook.review.tables import read_reference
from lessonbook.tabular.workbook import extent, xlsx

CLEAN = {"a.b": "0.80"}
CORNER = "XFD1048576"


def synthetic_workbook(cells=(), notes=()):
    """A typed table and a sheet of notes, with more cells in each. None is a formatted empty cell."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        style = book.add_format({"num_format": "0.00"})
        table = {"A1": "key", "B1": "printed", "A2": "a.b", "B2": 0.8} | dict(cells)
        for name, written in {"표": table, "메모": dict(notes)}.items():
            sheet = book.add_worksheet(name)
            for cell, value in written.items():
                sheet.write(cell, value, style)
    return content.getvalue()


def rewritten(content, *edits):
    """The workbook with these substitutions in the XML of its first sheet."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result, "w") as new:
        for name in old.namelist():
            text = old.read(name).decode("utf-8")
            for pattern, replacement in edits if name.endswith("sheet1.xml") else ():
                text, count = re.subn(pattern, replacement, text)
                assert count
            new.writestr(name, text)
    return result.getvalue()


SPELLINGS = {
    "usual": [],
    "prefixed": [(r"<(/?)(?=\w)", r"<\1x:"), ("xmlns=", "xmlns:x=")],
    "style first": [(r'<c (r="\w+") (s="\d+")', r"<c \2 \1")],
    "single quotes": [('"', "'")],
    "indented": [("><(?=/?(c|row|v)[ >])", ">\n  <")],
    "closing tags": [("(<c [^>]*)/>|(</sheetData>)", lambda found: found[2] or f"{found[1]}></c>")],
    "no dimension": [("<dimension [^>]*>", "")],
    "small dimension": [('(?<=<dimension ref=")[^"]*', "A1")],
    "large dimension": [('(?<=<dimension ref=")[^"]*', f"A1:{CORNER}")],
}


@pytest.fixture
def read(tmp_path):
    def typed_values(content, name="synthetic.xlsx"):
        (tmp_path / name).write_bytes(content)
        return {key: row.text for key, row in read_reference(tmp_path / name).rows.items()}

    return typed_values


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_far_empty_cell_changes_nothing_and_a_far_value_is_named(read, spelling):
    assert read(rewritten(synthetic_workbook({CORNER: None}), *SPELLINGS[spelling])) == CLEAN
    with pytest.raises(InputError, match=f"synthetic.xlsx: sheet 표: .* cell {CORNER}, .* Delete"):
        read(rewritten(synthetic_workbook({CORNER: "x"}), *SPELLINGS[spelling]))


def test_thousands_of_formatted_rows_and_columns_change_nothing(read):
    rows = "".join(f'<row r="{row}"><c r="XFD{row}" s="1"/></row><row r="{row + 1}"/>' for row in range(3, 9000, 2))
    columns = "".join(f'<c r="{extent.column_letters(column)}1048576" s="1"/>' for column in range(1, 5000))
    blank = ("</sheetData>", f'{rows}<row r="1048576">{columns}</row></sheetData>')
    assert read(rewritten(synthetic_workbook(notes={CORNER: None}), blank)) == CLEAN


@pytest.mark.parametrize("cells", [{"A100000": "메모"}, {"XFD1": "메모"}])
def test_a_far_note_that_fits_the_limit_is_read_past(read, cells):
    assert read(synthetic_workbook(cells)) == CLEAN


@pytest.mark.parametrize(
    ("cells", "notes", "said"),
    [
        ({"XFD2": 1}, {}, "sheet 표, row 2: .* Delete cell XFD2"),
        ({"A1048576": 1, "XFD1": 1}, {}, "sheet 표: .* cell A1048576 below and cell XFD1 on the right"),
        ({}, {"A1": 1, CORNER: 1}, f"sheet 메모: .* cell {CORNER}"),
        ({"C1048576": 1}, {"A1": 1, "D1048576": 1}, "sheet 메모: .* cell D1048576, so the workbook spans 7,340,032"),
    ],
)
def test_a_stray_value_is_refused_with_its_sheet_and_cell(read, cells, notes, said):
    with pytest.raises(InputError, match=said):
        read(synthetic_workbook(cells, notes))


def test_cells_that_do_not_name_their_place_follow_one_another(read):
    assert read(rewritten(synthetic_workbook(), (r' r="\w+"', ""))) == CLEAN
    far = f'<row r="1048575"/><row>{"<c/>" * 16383}<c><v>1</v></c></row></sheetData>'
    with pytest.raises(InputError, match=f"cell {CORNER}"):
        read(rewritten(synthetic_workbook(), (r' r="\w+"', ""), ("</sheetData>", far)))


@pytest.mark.parametrize("edit", [('r="B2"', 'r="2B"'), ('<row r="2"', '<row r="x"'), ("</sheetData>.*", "<c ")])
def test_a_damaged_sheet_is_refused(read, edit):
    with pytest.raises(InputError, match="damaged"):
        read(rewritten(synthetic_workbook(), edit))


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.dictionaries(st.tuples(st.integers(1, 1200), st.integers(1, 800)), st.booleans(), max_size=30), st.randoms())
def test_the_extent_is_that_of_the_filled_cells_in_any_order(filled, random):
    cells = [f'<c r="{extent.cell_name(at)}"{"><v>1</v></c>" if full else "/>"}' for at, full in filled.items()]
    random.shuffle(cells)
    rows = "".join(f'<row r="1">{cell}</row>' for cell in cells)
    content = rewritten(as_xlsx([[1]]), ("<row.*</row>", rows))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(xlsx, "_BLOCK", 200)
        found = xlsx.Xlsx(zipfile.ZipFile(io.BytesIO(content))).extents()["Sheet1"]
    places = [at for at, full in filled.items() if full] or [(0, 0)]
    assert (found.lowest, found.rightmost[1]) == (max(places), max(column for _, column in places))


def test_a_full_table_is_never_over_the_limit(read, monkeypatch):
    monkeypatch.setattr(extent, "CELL_LIMIT", 0)
    assert len(read(as_xlsx([["key", "printed"], *([f"a.b{row}", row] for row in range(2000))]))) == 2000


def test_memory_does_not_grow_with_texts_times_numbers_in_a_row(read):
    wide = [f"t{at}" if at % 2 else at for at in range(2000)]
    content = as_xlsx([wide, ["key", "printed"], ["a.b", "0.80"]])
    read(synthetic_workbook())  # loads the libraries
    tracemalloc.start()
    try:
        assert read(content) == CLEAN
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


def test_each_sheet_has_its_own_formats(read):
    other = {"A1": "a.b", "B1": "x", "C1": "y", "A2": "a.b", "B2": 0.8}
    assert read(rewritten(synthetic_workbook(notes=other), (r'(?<=r="B2") s="\d+"', ""))) == {"a.b": "0.8"}


def test_import_and_the_tables_in_data_have_the_same_guard(importer):
    stray = ("</sheetData>", f'<row r="1048576"><c r="{CORNER}"><v>1</v></c></row></sheetData>')
    assert CORNER in importer.refuses(rewritten(as_xlsx(means_table("2024-11")), stray), name="synthetic.xlsx")
    (importer.data / "product_names.csv").write_bytes(rewritten(as_xlsx([["description", "korean"]]), stray))
    with pytest.raises(InputError, match=CORNER):
        korean_names(importer.data)


def synthetic_ods(gap_down=1, gap_across=1, last=""):
    def row(*texts, gap=""):
        cells = (f'<table:table-cell office:value-type="string" office:string-value="{text}"/>' for text in texts)
        return f"<table:table-row>{gap}{''.join(cells)}</table:table-row>"

    across = f'<table:table-cell table:number-columns-repeated="{gap_across}"/>'
    down = f'<table:table-row table:number-rows-repeated="{gap_down}">{across}</table:table-row>'
    rows = row("key", "printed") + row("a.b", "0.80") + down + row(*last, gap=across)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="표">{rows}</table:table>')
    return content.getvalue()


def test_another_format_is_tried_in_a_process_that_can_be_stopped(read, monkeypatch):
    monkeypatch.setattr(extent, "CELL_LIMIT", 2_000_000)
    assert read(synthetic_ods(1_048_573, 16_383), "synthetic.ods") == CLEAN
    with pytest.raises(InputError, match=r"sheet 표: .* cell Z80003"):
        read(synthetic_ods(80_000, 25, "x"), "synthetic.ods")
    for gaps in ((65_533, 255), (1_048_573, 16_383)):
        with pytest.raises(InputError, match=r"synthetic.ods: cannot be loaded in 0.3 GB .* save the file as XLSX"):
            read(synthetic_ods(*gaps, "x"), "synthetic.ods")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("wide_rows", [[0], [1], [2], [300], range(301)], ids=str)
def test_empty_columns_of_a_csv_file_change_nothing(read, encoding, wide_rows):
    table = [["제목"], ["key", "printed"], *[["a.b", "0.80"]] * 299]
    width = 200_000 if len(wide_rows) == 1 else 2000
    text = as_csv([row + [""] * width * (at in wide_rows) for at, row in enumerate(table)])
    assert read(text.encode(encoding), "synthetic.csv") == CLEAN


@pytest.mark.parametrize("row", [1, 2, 3, 300])
def test_an_enormously_wide_row_of_a_csv_file_is_named(read, row):
    table = [["key", "printed"], *(["a.b", "0.80"] for _ in range(299))]
    table[row - 1] += [""] * 200_000 + ["x"]
    with pytest.raises(InputError, match=f"row {row}: this row has more"):
        read(as_csv(table).encode(), "synthetic.csv")
