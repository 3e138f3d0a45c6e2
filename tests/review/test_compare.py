import csv
import io
from decimal import Decimal
from functools import partial
from types import SimpleNamespace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.synthetic import as_xlsx
from lessonbook.cli import main
from lessonbook.ledger.csv_file import ledger_csv, protect, unprotect
from lessonbook.ledger.formats import format_number
from lessonbook.ledger.printed import parse_printed
from lessonbook.outputs.workbook import workbook
from lessonbook.project import Project
from lessonbook.review import command
from support.books import REPO


@pytest.fixture
def compare(tmp_path, monkeypatch, capsys, ledger_of):
    """Runs the command on a table, in a book whose numbers are the synthetic ledger's."""
    (tmp_path / "_quarto.yml").write_text("book: {}", encoding="utf-8")
    (tmp_path / "data").mkdir()
    monkeypatch.chdir(tmp_path)

    def run(table, changes=None, name="table.csv", options=()):
        monkeypatch.setattr(command, "current_ledger", lambda project: ledger_of(changes))
        if table is not None:
            (tmp_path / name).write_bytes(table.encode("utf-8") if isinstance(table, str) else table)
        status = main(["compare", name, *options])
        errata = tmp_path / "_review" / "errata.csv"
        rows = list(csv.DictReader(io.StringIO(errata.read_text(encoding="utf-8-sig")))) if status < 2 else []
        return SimpleNamespace(status=status, said="".join(capsys.readouterr()), rows={row["key"]: row for row in rows})

    return run


@pytest.mark.parametrize(
    ("key", "printed", "status"),
    [
        *[("agreement.rand", text, 0) for text in ("0.833", "83.3%", "83 %", ".83", "0.8326", "０.８３３", "0,833")],
        *[("agreement.rand", text, 1) for text in ("0.832", "0.8330", "83.2%", "83.3", "-0.833")],
        *[("pairs.total", text, 0) for text in ("28,441", "28441", "28 441", "28,441개", "2.8441E+04")],
        *[("pairs.total", text, 1) for text in ("28,440", "28.441")],
        *[("band.max", text, 0) for text in ("−0.18", "-0.180", "–0.18", "(0.18)")],
        ("band.max", "0.18", 1),
        ("cut.share", "0.74", 0),
        ("random.ari", "−0.000", 0),
        ("top.station", "=1+1 *A* <b> | $y", 0),
        ("top.station", "다른 역", 1),
        *[("pairs.total", text, 2) for text in ("많다", "3만", "2,84,41", "NaN", "")],
    ],
)
def test_a_typed_value_is_held_at_the_precision_printed(compare, key, printed, status):
    assert compare(f'key,printed\n{key},"{printed}"\n').status == status


def test_a_change_is_reported_with_its_sentence_and_place(compare):
    result = compare("key,printed\nagreement.rand,80.3%\npairs.total,28441\n")
    assert "a.qmd:1: 값은 0.833, 그렇습니다." in result.said
    assert "it is now 83.3%" in result.said
    assert "1 same, 1 changed, 0 gone, 6 new (not in the table" in result.said
    row = result.rows["agreement.rand"]
    assert (row["before"], row["now"], row["place"]) == ("80.3%", "0.833", "a.qmd:1")
    assert row["sentence"] == "값은 0.833, 그렇습니다."


def test_a_mistyped_key_gets_a_suggestion(compare):
    result = compare("key,printed\nagreemnt.rand,0.833\n")
    assert result.status == 1
    assert "Did you mean agreement.rand?" in result.said


def test_another_build_gives_same_changed_new_and_gone(compare, ledger_of):
    result = compare(ledger_csv(ledger_of()), {"cut.share": ("70%", 0.7), "band.min": None, "fresh.key": ("1", 1)})
    differing = {key: row["status"] for key, row in result.rows.items() if row["status"] != "same"}
    assert result.status == 1
    assert differing == {"cut.share": "changed", "band.min": "gone", "fresh.key": "new"}
    assert result.rows["band.min"]["sentence"] == "값은 +0.062, 그렇습니다."


@pytest.mark.parametrize(
    ("write", "name"), [(ledger_csv, "numbers.csv"), (partial(workbook, Project.load(REPO)), "numbers.xlsx")]
)
def test_a_ledger_equals_itself(compare, ledger_of, write, name):
    result = compare(write(ledger_of()), name=name)
    assert result.status == 0
    assert "8 same, 0 changed, 0 gone, 0 new." in result.said


def test_a_ledger_saved_again_by_excel_hides_no_change_and_invents_none(compare, ledger_of):
    text = ledger_csv(ledger_of()).decode("utf-8-sig")
    for written, saved in [(",0.80,", ",0.8,"), (",+0.062,", ",0.062,"), (",0.000,", ",0,"), (",74%,", ",74.00%,")]:
        assert written in text
        text = text.replace(written, saved)
    saved = text.replace("−", "-").replace("\n", "\r\n").encode("cp949", errors="replace")
    assert compare(saved).status == 0
    assert compare(saved, {"weekend.median": ("0.79", 0.794)}).rows["weekend.median"]["status"] == "changed"


def test_an_edit_to_a_ledgers_shown_value_is_a_change(compare, ledger_of):
    assert compare(ledger_csv(ledger_of()).replace(b",0.833,", b",0.834,")).status == 1


@pytest.mark.parametrize(
    ("number", "number_format", "status"),
    [
        (0.8, "0.00", 1),
        (0.8, "General", 0),
        (0.79, "0%", 0),
        (0.79, "0.0%", 1),
        (0.794, '0.0%"쯤"', 0),
        (0.7912, "0.00", 0),
        (0.794, "0.000%", 1),
    ],
)
def test_a_workbooks_number_format_is_its_precision(compare, tmp_path, number, number_format, status):
    book = openpyxl.Workbook()
    for cell, content in {"B1": "검토 표", "B3": "키", "D3": "인쇄된 값", "B4": "weekend.median", "D4": number}.items():
        book.active[cell] = content
    book.active["D4"].number_format = number_format
    book.save(tmp_path / "typed.xlsx")
    assert compare(None, {"weekend.median": ("0.79", 0.7941)}, "typed.xlsx").status == status


@pytest.mark.parametrize(
    ("stored", "number_format", "value", "typed", "status"),
    [
        (0.833, "0.00%", 0.832601, "83.3%", "same"),
        (0.834, "0.00%", 0.832601, "83.4%", "changed"),
        (0.83, "0.00%", 0.832601, "83.0%", "changed"),
        (0.8326, "0.00%", 0.832601, "83.26%", "same"),
        (0.8327, "0.00%", 0.832601, "83.27%", "changed"),
        (1234.5, "#,##0.00", 1234.46, "1234.5", "same"),
    ],
)
def test_the_zero_that_excel_adds_was_not_typed(compare, tmp_path, stored, number_format, value, typed, status):
    book = openpyxl.Workbook()
    book.active.append(["agreement.rand", stored])
    book.active["B1"].number_format = number_format
    book.save(tmp_path / "typed.xlsx")
    row = compare(None, {"agreement.rand": (f"{value:.3f}", value)}, "typed.xlsx").rows["agreement.rand"]
    assert (row["before"], row["status"]) == (typed, status)


def test_two_columns_need_no_header(compare):
    assert "2 same" in compare("agreement.rand\t0.833\npairs.total\t28,441\n").said


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (
            "key;printed\nagreement.rand;0,833\npairs.total;28.441\n",
            "row 3: pairs.total is “28.441”, which can be read",
        ),
        ("key,printed\ncut.share,74%\ncut.share,75%\n", "row 3: cut.share is 75% here, but 74% in row 2"),
        ("key,printed\npairs.total,28,441\n", "more cells than the header"),
        ("key,printed\n,0.833\n", "row 2: 0.833 has no key"),
        ("key,printed\n", "no numbers"),
        ("a,b,c\n", "the columns `key` and `printed`"),
        (None, "table.csv: cannot be read"),
    ],
)
def test_an_unclear_table_is_refused_with_row_and_cause(compare, table, said):
    result = compare(table)
    assert result.status == 2
    assert said in result.said


def test_an_explanation_holds_only_for_its_key_and_both_values(compare, tmp_path):
    explanations = "key,before,now,reason\nweekend.median,0.8,0.79,까닭\ncut.share,70%,74%,\n"
    (tmp_path / "data" / "explanations.csv").write_text(explanations, encoding="utf-8")
    explained = compare("key,printed\nweekend.median,0.80\n", {"weekend.median": ("0.79", 0.79)})
    assert (explained.status, explained.rows["weekend.median"]["reason"]) == (0, "까닭")
    assert compare("key,printed\nweekend.median,0.81\n", {"weekend.median": ("0.79", 0.79)}).status == 1
    assert compare("key,printed\nweekend.median,0.80\n", {"weekend.median": ("0.78", 0.78)}).status == 1
    assert compare("key,printed\nband.min,0.80\n", {"band.min": ("0.79", 0.79)}).status == 1
    assert compare("key,printed\ncut.share,70%\n").status == 1


def test_the_errata_sheet_never_replaces_the_table(compare, tmp_path):
    table = "key,printed\ncut.share,74%\n"
    assert compare(table, options=["--output", "table.csv"]).status == 2
    assert (tmp_path / "table.csv").read_text(encoding="utf-8") == table


def test_numbers_csv_opens_in_excel_and_runs_no_formula(ledger_of):
    content = ledger_csv(ledger_of())
    rows = {row["key"]: row for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))}
    assert content.startswith(b"\xef\xbb\xbfkey,shown,value,meaning,source")
    assert (rows["band.max"]["value"], rows["band.min"]["shown"]) == ("-0.18012", "+0.062")
    assert rows["top.station"]["shown"].startswith("'=")


@settings(derandomize=True)
@given(st.text("'=+-@1.e%가\t"))
def test_protected_text_reads_back_exactly(text):
    assert unprotect(protect(text)) == text
    assert not protect(text).startswith(("=", "@", "\t"))


@settings(derandomize=True, max_examples=300)
@given(st.floats(-1e7, 1e7), st.integers(0, 4), st.booleans(), st.booleans())
def test_whatever_the_book_prints_admits_its_value_and_no_neighbour(value, digits, percent, signed):
    printed = parse_printed(format_number(value, digits, percent, signed))
    assert printed.step == Decimal(10) ** -(digits + 2 * percent)
    assert printed.admits(value)
    assert not printed.admits(value + 1.01 * float(printed.step))


@pytest.mark.parametrize(
    ("first", "status"),
    [("agreement_rand,0.9", 1), ("agreement rand,0.9", 1), ("agreement.rand,0.9,p3", 2), ("pairs.total,28,440", 2)],
)
def test_a_slip_in_the_first_row_is_not_skipped_as_a_title(compare, first, status):
    assert compare(f"검토 표,가을\n{first}\ncut.share,74%\n").status == status


def test_every_sheet_of_a_typed_workbook_is_compared(compare):
    sheets = [
        [["key", "printed"], row] for row in (["cut.share", "74%"], ["agreement.rand", 0.9], ["cut.share", "75%"])
    ]
    assert "1 same, 1 changed" in compare(as_xlsx(*sheets[:2]), name="typed.xlsx").said
    assert "sheet Sheet3, row 2: cut.share is 75% here" in compare(as_xlsx(*sheets), name="typed.xlsx").said


def test_a_ledger_saved_as_cp949_keeps_its_minus_signs(compare, ledger_of):
    saved = ledger_csv(ledger_of()).decode("utf-8-sig").encode("cp949", errors="replace")
    assert b",?0.180," in saved
    assert compare(saved).status == 0
    assert compare(saved, {"band.max": ("0.180", 0.18012)}).status == 1


@pytest.mark.parametrize(
    ("header", "number", "now"),
    [(["key", "shown", "value", "source"], 0.045, ("4.5%", 0.04475)), (["key", "printed"], 0.045, ("5%", 0.052))],
)
def test_a_rounding_format_invents_no_change(compare, tmp_path, header, number, now):
    book = openpyxl.Workbook()
    book.active.append(header)
    book.active.append(["cut.share", number, now[1], "a.qmd"][: len(header)])
    book.active["B2"].number_format = "0%"
    book.save(tmp_path / "saved.xlsx")
    assert compare(None, {"cut.share": now}, "saved.xlsx").rows["cut.share"]["status"] == "same"


@pytest.mark.parametrize(
    ("saved", "shown", "status"),
    [
        ("천호", "천호", 0),
        ("천호", "군자", 1),
        ("Nov-24", "2024년 11월", 0),
        ("2024-11-01", "2024년 11월", 0),
        ("2024-05-01", "2024년 11월", 1),
        ("2011-12-09", "2011년 12월 9일", 0),
        ("Dec-11", "2011년 12월 9일", 1),
    ],
)
def test_a_name_is_the_same_in_the_form_that_saving_gave_it(compare, saved, shown, status):
    table = f"key,printed\ntop.station,{saved}\n".encode("cp949")
    assert compare(table, {"top.station": (shown, shown)}).status == status


def test_the_errata_sheet_replaces_only_an_errata_sheet(compare, tmp_path):
    table, kept = "key,printed\ncut.share,74%\n", tmp_path / "before.csv"
    kept.write_bytes(b"key,shown\n")
    assert [compare(table).status, compare(table).status] == [0, 0]
    assert compare(table, options=["--output", "before.csv"]).status == 2
    assert compare(table, options=["--output", "before.csv/errata.csv"]).status == 2
    assert kept.read_bytes() == b"key,shown\n"


@pytest.mark.parametrize("output", ["_review/errata.csv", "elsewhere.csv"])
def test_reasons_typed_into_the_errata_sheet_are_kept(compare, tmp_path, output):
    table, sheet = "key,printed\nagreement.rand,0.8\ncut.share,70%\n", tmp_path / output
    compare(table)
    compare(table, options=["--output", output])
    assert "kept" not in compare(table.replace("70%", "71%"), options=["--output", output]).said
    typed = sheet.read_bytes().replace(b"74%,,", "74%,다른 표본,".encode())
    sheet.write_bytes(typed)
    said = compare(table, options=["--output", output]).said
    assert f"{output} as _review/kept/" in said
    assert "data/explanations.csv" in said
    assert [path.read_bytes() for path in tmp_path.glob("_review/kept/*")] == [typed]


@pytest.mark.parametrize(("output", "cause"), [("mine.csv", "is no errata sheet"), ("_book/e.csv", "be published")])
def test_the_sheet_takes_no_folders_place_and_stays_out_of_the_site(compare, tmp_path, output, cause):
    (tmp_path / "mine.csv").mkdir()
    refused = compare("key,printed\nagreement.rand,0.8\n", options=["--output", output])
    assert (refused.status, cause in refused.said) == (2, True)
    assert not (tmp_path / output).is_file()
