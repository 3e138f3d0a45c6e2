import json
import unicodedata

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from lessonbook.classroom.hand_in import LARGEST_FILE, read_hand_in
from lessonbook.cli import main
from lessonbook.problems import InputError
from lessonbook.project import SITE_EDITION
from support.books import write

NEW = {"fingerprint": "aaaa1111", "period": "새 달"}
OLD = {"fingerprint": "bbbb2222", "period": "옛 달"}


def answer(key, text, first=None, kind="question", title=None):
    submitted = {"first": {"text": first, "at": "2025-03-04T01:00:00.000Z"}} if first else {}
    return {"id": key, "kind": kind, "title": title or f"문제 {key}", "text": text, **submitted}


def synthetic_hand_in(number=1, name="가람", answers=None, room="2", **changes):
    return {
        "format": "lessonbook-hand-in",
        "version": 1,
        "book": "책",
        "edition": NEW,
        "student": {"class": room, "number": str(number), "name": name},
        "saved": "2025-03-04T02:00:00.000Z",
        "answers": answers or [answer("a", "답", "답")],
    } | changes


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "낸 답안").mkdir()
    return tmp_path / "낸 답안"


@pytest.fixture
def collect(folder, capsys):
    """Write the files, run the command, and give each sheet's rows and what was printed."""

    def run(files):
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        assert main(["collect", str(folder)]) == 0
        with CalamineWorkbook.from_path(folder / "answers.xlsx") as book:
            tables = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
            }
        sheets = {name: [dict(zip(head, row, strict=True)) for row in rows] for name, (head, *rows) in tables.items()}
        return sheets, capsys.readouterr().out

    return run


def column(rows, title):
    return [row[title] for row in rows]


def test_a_row_for_each_student_in_the_registers_order(collect):
    sheets, printed = collect(
        {
            "a.json": synthetic_hand_in(10, "다온"),
            "sub/b.json.txt": synthetic_hand_in("０２번", "나래"),
            "c.json": synthetic_hand_in(1, "라온", room="10반"),
            ".DS_Store": b"\0",
        }
    )
    assert list(sheets) == ["답안"]
    assert [(row["반"], row["번호"], row["이름"]) for row in sheets["답안"]] == [
        ("2", "2", "나래"),
        ("2", "10", "다온"),
        ("10", "1", "라온"),
    ]
    assert "Students: 3. Files to look at: 0." in printed


def test_the_first_submitted_answer_is_marked_and_later_edits_stand_apart(collect, folder):
    answers = [answer("a", "고침", "처음"), answer("b", "쓰다 만 답"), answer("c", "print(k)", kind="runnable")]
    sheets, _ = collect({"a.json": synthetic_hand_in(answers=answers)})
    assert [sheets["답안"][0][title] for title in ("문제 a", "문제 b")] == ["처음", "쓰다 만 답"]
    assert [sheets["고친 답"][0][title] for title in ("문제 a", "문제 b")] == ["고침", ""]
    assert sheets["고친 코드"][0]["문제 c"] == "print(k)"
    italics = [cell.value for cell in openpyxl.load_workbook(folder / "answers.xlsx")["답안"][2] if cell.font.italic]
    assert italics == ["쓰다 만 답"]


def test_columns_keep_the_books_order_when_files_hold_different_questions(collect):
    first = [answer("a", "가"), answer("c", "다", title="예측"), answer("d", "라", title="예측")]
    second = [answer("a", "가"), answer("b", "나")]
    sheets, _ = collect({"a.json": synthetic_hand_in(1, answers=first), "b.json": synthetic_hand_in(2, answers=second)})
    assert list(sheets["답안"][0])[4:-3] == ["문제 a", "문제 b", "예측 (c)", "예측 (d)"]
    assert column(sheets["답안"], "문제 b") == ["", "나"]


@pytest.mark.parametrize(
    "text", ["=1+1", "<b>", "{=SUM(A1)}", "@x", "-1", "0.50", "http://a.test", "<r><t>&</r>", "가\n나"]
)
def test_text_stays_text(collect, folder, text):
    sheets, _ = collect({"a.json": synthetic_hand_in(name="=A1", answers=[answer("a", text, text)])})
    assert (sheets["답안"][0]["이름"], sheets["답안"][0]["문제 a"]) == ("=A1", text)
    cells = openpyxl.load_workbook(folder / "answers.xlsx")["답안"][2]
    assert {cell.data_type for cell in cells if cell.value} == {"s"}


def test_what_no_cell_can_hold_does_not_cost_the_rest(collect):
    answers = [answer("a", "반쪽 \ud83d"), answer("b", "가" * 40_000), answer("c", "종\x07")]
    sheets, printed = collect({"a.json": synthetic_hand_in(answers=answers)})
    assert sheets["답안"][0]["문제 a"] == "반쪽 ?"
    assert len(sheets["답안"][0]["문제 b"]) == 32_767
    assert "a.json: too long: the answer to 문제 b" in printed


def test_duplicates_are_named_and_nothing_in_them_is_lost(collect):
    late = synthetic_hand_in(answers=[answer("a", "나중")], saved="2025-03-05T00:00:00.000Z")
    early = synthetic_hand_in("01", unicodedata.normalize("NFD", "가 람"), [answer("a", "고침", "처음")])
    sheets, printed = collect({"a.json": late, "b.json": late, "z.json": early})
    assert column(sheets["답안"], "문제 a") == ["나중"]
    assert column(sheets["중복 파일"], "문제 a") == ["처음\n[고친 답] 고침"]
    assert "b.json: duplicate: 2반 1번 가람 has the same answers in a.json" in printed
    assert "z.json: duplicate" in printed


def test_students_who_share_a_number_or_gave_no_name_each_keep_a_row(collect):
    nameless = synthetic_hand_in("", "")
    files = {
        "a.json": synthetic_hand_in(),
        "b.json": synthetic_hand_in(name="나래"),
        "c.json": nameless,
        "d.json": nameless,
    }
    sheets, _ = collect(files)
    assert column(sheets["답안"], "살필 점") == ["이름 없음", "이름 없음", "같은 번호", "같은 번호"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(synthetic_hand_in()).encode()[:-20], "cut off"),
        (b"", "cut off"),
        (b"\x89PNG\r\n\x1a\n", "another kind of file"),
        (b"[" * 100_000, "edited"),
        (b" " * (LARGEST_FILE + 1), "over 2 MB"),
        ([1], "not a file that the site saves"),
        (synthetic_hand_in(version=2), "version 2"),
        (synthetic_hand_in(student={"class": "2"}), "`number` is missing"),
        (synthetic_hand_in(answers=[answer("a", 3)]), "`text` is not text"),
        (synthetic_hand_in(answers=[answer("a", "가"), answer("a", "나")]), "twice"),
        (synthetic_hand_in(saved="어제"), "edited"),
    ],
    ids=range(11),
)
def test_a_damaged_file_is_named_and_the_rest_are_kept(collect, content, cause):
    sheets, printed = collect({"bad.json": content, "good.json": synthetic_hand_in()})
    assert column(sheets["답안"], "파일") == ["good.json"]
    assert column(sheets["살필 파일"], "파일") == ["bad.json"]
    assert printed.startswith("bad.json: damaged: ")
    assert cause in printed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_is_read(collect, encoding):
    sheets, _ = collect({"a.json": json.dumps(synthetic_hand_in(), ensure_ascii=False).encode(encoding)})
    assert column(sheets["답안"], "이름") == ["가람"]


EDITIONS = {
    "a.json": synthetic_hand_in(1),
    "b.json": synthetic_hand_in(2, edition=OLD),
    "c.json": synthetic_hand_in(3, edition=OLD),
    "d.json": synthetic_hand_in(4, book="딴 책"),
}


def test_outside_a_book_the_edition_of_most_files_is_the_right_one(collect):
    sheets, printed = collect(EDITIONS)
    assert column(sheets["답안"], "살필 점") == ["다른 판", "", "", "다른 책"]
    assert "a.json: another edition: it is from aaaa1111 (새 달); most files' is bbbb2222 (옛 달)" in printed


def test_inside_a_book_the_edition_last_built_is_the_right_one(collect, tmp_path):
    write(tmp_path, "_quarto.yml", "project: {output-dir: public}\nbook: {chapters: [index.qmd]}\n")
    write(tmp_path, f"public/{SITE_EDITION}", json.dumps({"title": "책", "edition": NEW}))
    sheets, _ = collect(EDITIONS)
    assert column(sheets["답안"], "살필 점") == ["", "다른 판", "다른 판", "다른 책"]


def test_collecting_again_replaces_the_workbook_unless_the_teacher_has_written_in_it(collect, folder, capsys):
    collect({"a.json": synthetic_hand_in()})
    sheets, _ = collect({"b.json": synthetic_hand_in(2)})
    assert list(sheets) == ["답안"]
    assert len(sheets["답안"]) == 2
    marked = openpyxl.load_workbook(folder / "answers.xlsx")
    marked.active["Z2"] = "만점"
    marked.save(folder / "answers.xlsx")
    assert main(["collect", str(folder)]) == 2
    assert "--output" in capsys.readouterr().err
    assert openpyxl.load_workbook(folder / "answers.xlsx").active["Z2"].value == "만점"


@pytest.mark.parametrize("arguments", [["없는 폴더"], ["낸 답안"], ["낸 답안", "--output", "a.csv"]])
def test_bad_use_writes_nothing(folder, arguments):
    assert main(["collect", *arguments]) == 2
    assert list(folder.parent.rglob("*")) == [folder]


JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "text", "first"]), inner),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(part=st.sampled_from(list(synthetic_hand_in())), value=JSON)
def test_any_edit_is_read_or_refused_with_a_cause(tmp_path_factory, part, value):
    path = tmp_path_factory.getbasetemp() / "synthetic.json"
    path.write_text(json.dumps(synthetic_hand_in() | {part: value}), encoding="utf-8")
    try:
        assert read_hand_in(path, "a").student.name == "가람"
    except InputError as error:
        assert str(error)
