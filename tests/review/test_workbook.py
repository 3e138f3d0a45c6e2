import io
import random
import shutil
import subprocess
from itertools import combinations

import openpyxl
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score, rand_score

from book.review import stations
from book.review.audit import AUDIT_SHEET, STATIONS_SHEET
from lessonbook.ledger.records import Attachment, Claim, Constant, Entry, Ground
from lessonbook.outputs.workbook import workbook
from lessonbook.problems import Place
from lessonbook.project import Project
from support.books import REPO

HERE = Place("a.qmd", 1)
PROJECT = Project.load(REPO)
GROUPS = {"a": "주거", "b": "주*", "c": "=업무"}


def synthetic_labels():
    draw = random.Random(0)
    first = draw.choices(list(GROUPS.values()), k=30)
    return first, [label if draw.random() < 0.7 else draw.choice(first) for label in first]


def measures(first, second):
    """By other means than the sheet's: pair by pair, and with scikit-learn."""
    pairs = [(a[0] == b[0], a[1] == b[1]) for a, b in combinations(zip(first, second, strict=True), 2)]
    cells = list(zip(first, second, strict=True))
    return {
        "pairs.total": len(pairs),
        "pairs.together": pairs.count((True, True)),
        "pairs.kmeans_only": pairs.count((True, False)),
        "pairs.ward_only": pairs.count((False, True)),
        "pairs.apart": pairs.count((False, False)),
        "agreement.rand": rand_score(first, second),
        "agreement.ari": adjusted_rand_score(first, second),
    } | {f"crosstab.{a}.{b}": cells.count((GROUPS[a], GROUPS[b])) for a in GROUPS for b in GROUPS}


@pytest.fixture
def ledger(ledger_of, monkeypatch):
    first, second = synthetic_labels()
    made = ledger_of({key: (str(value), value) for key, value in measures(first, second).items()})
    made.entries["k"] = Entry("k", "setting", "4", 4, "무리 수", HERE)
    made.claims.append(Claim("c", "낮습니다", "a < b", False, "판정", Ground("2 < 1", (Ground("2: 앞 값"),)), HERE))
    made.constants.append(Constant("1985", HERE, "[1985]{.const}년", "인용"))
    monkeypatch.setattr(stations, "attach", lambda *given: made.attachments.append(Attachment(*given, HERE)))
    frame = pd.DataFrame({"가": first, "나": second, "흔들림": 0.5}, index=[f"={n}역" for n in range(len(first))])
    stations.review_stations(frame, first="가", second="나", groups=GROUPS)
    return made


def audited(book):
    return {
        row[5]: (row[1], row[4]) for row in book[AUDIT_SHEET].iter_rows(values_only=True) if row[4] in ("같음", "다름")
    }


def recalculated(book, folder):
    """Saving with openpyxl drops the stored results, so LibreOffice has to work each one out."""
    if not (soffice := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed")
    book.save(folder / "in.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out", folder / "in.xlsx"]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return audited(openpyxl.load_workbook(folder / "out" / "in.xlsx", data_only=True))


def test_the_sheets_hold_the_ledger_as_text_with_room_to_sign(ledger):
    book = openpyxl.load_workbook(io.BytesIO(workbook(PROJECT, ledger)))
    assert book.sheetnames == ["숫자", "주장", "상수", "검사하지 않은 문장", STATIONS_SHEET, AUDIT_SHEET]
    rows = {name: list(book[name].iter_rows(values_only=True)) for name in book.sheetnames[:-1]}
    for name, (header, *_) in rows.items():
        assert header[-4:] == ("확인", "확인한 사람", "확인한 날", "메모")
        assert not [cell for row in book[name] for cell in row if cell.data_type == "f"]
    assert [row[:2] for row in rows["숫자"][1:]] == [(key, e.shown) for key, e in sorted(ledger.entries.items())]
    assert rows["주장"][1][:2] == ("낮습니다", "거짓")
    assert rows["주장"][1][3:5] == ("2 < 1\n    2: 앞 값\n판정", "a < b")
    assert [row[0] for row in rows["상수"][1:]] == ["1985", "4"]
    assert rows[STATIONS_SHEET][1][0] == "=0역"


def test_one_ledger_gives_the_same_bytes(ledger):
    assert workbook(PROJECT, ledger) == workbook(PROJECT, ledger)


def test_the_stored_results_are_right_and_expose_a_wrong_book(ledger):
    ledger.entries["agreement.ari"].value += 0.001
    found = audited(openpyxl.load_workbook(io.BytesIO(workbook(PROJECT, ledger)), data_only=True))
    assert {key: value for key, (value, _) in found.items()} == pytest.approx(measures(*synthetic_labels()))
    assert [key for key, (_, verdict) in found.items() if verdict == "다름"] == ["agreement.ari"]


def test_the_formulas_follow_a_changed_label(ledger, tmp_path):
    first, second = synthetic_labels()
    book = openpyxl.load_workbook(io.BytesIO(workbook(PROJECT, ledger)))
    second[0] = book[STATIONS_SHEET]["C2"] = "주거" if second[0] != "주거" else "주*"
    found = recalculated(book, tmp_path)
    assert {key: value for key, (value, _) in found.items()} == pytest.approx(measures(first, second))
    assert (found["pairs.total"][1], found["agreement.ari"][1]) == ("같음", "다름")


def test_novembers_agreement_is_recomputed_from_its_stations(november, tmp_path):
    found = recalculated(openpyxl.load_workbook(november / "_review" / "numbers.xlsx"), tmp_path)
    assert [round(found[key][0], 3) for key in ("agreement.rand", "agreement.ari")] == [0.833, 0.588]
    assert {verdict for _, verdict in found.values()} == {"같음"}


def test_a_label_outside_the_groups_is_refused():
    with pytest.raises(ValueError, match="groups"):
        stations.review_stations(pd.DataFrame({"가": [0], "나": ["주거"]}), first="가", second="나", groups=GROUPS)
