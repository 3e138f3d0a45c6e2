"""One change at a time to a small proof: what is a finding, and what is not."""

import shutil

import pytest

from support.books import edit
from support.proofs import PRINTED, compared


def changed(*pairs):
    text = PRINTED
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def test_a_finding_has_its_place_the_proofs_sentence_both_values_and_the_key(checked):
    result = checked(changed("0.588", "0.585"))
    (row,) = result.faults
    assert result.status == 1
    assert [row[name] for name in ("status", "page", "printed", "right", "key", "meaning")] == [
        *("changed", "paragraph 2", "0.585", "0.588", "score", "보정한 점수")
    ]
    assert row["sentence"] == "우연을 덜어 낸 점수는 0.585이고, 이튿날에는 −0.25만큼 움직였습니다."
    assert all(fact in result.said for fact in ("printed 0.585, should be 0.588", "score", "11 same, 1 changed"))


@pytest.mark.parametrize(
    ("edits", "errata"),
    [
        (("28,441", "28,414"), [("28,414", "28,441")]),
        (("83.3%", "83.3"), [("83.3", "83.3%")]),
        (("83.3%", "83.3%p"), [("83.3%p", "83.3%")]),
        (("−0.25", "0.25"), [("0.25", "−0.25")]),
        (("0.588", "-0.588"), [("-0.588", "0.588")]),
        (("0.588", "0.59"), [("0.59", "0.588")]),
        (("= 0.588", "= 0.558"), [("0.558", "0.588")]),
        (("0.588이고", "−0.25이고", "−0.25만큼", "0.588만큼"), [("−0.25", "0.588"), ("0.588", "−0.25")]),
        (("가상포", "모의천"), [("모의천", "가상포")]),
        (("가상포", "신가상포"), [("신가상포", "가상포")]),
        (("가상포", "가상포입구"), [("가상포입구", "가상포")]),
        (("가상포", "가상포\n입구"), [("가상포 입구", "가상포")]),
        (("합성골입", "가상포입", "가상포이", "합성골이"), [("합성골", "가상포"), ("가상포", "합성골")]),
        (("네 무리", "세 무리"), [("세", "네")]),
        (("높습니다", "낮습니다"), [("낮습니다", "높습니다")]),
        (("높습니다", "높지 않습니다"), [("높지 않습니다", "높습니다")]),
        (("높습니다", "덜 높습니다"), [("덜 높습니다", "높습니다")]),
        (("28,441개", "28,441만 개"), [("28,441만", "28,441")]),
        (("서쪽은", "동쪽은", "동쪽은", "서쪽은"), [("서쪽", "동쪽"), ("동쪽", "서쪽")]),
    ],
)
def test_a_mistake_is_caught(checked, edits, errata):
    assert checked(changed(*edits)).errata == [("changed", *pair) for pair in errata]


@pytest.mark.parametrize(
    "edits",
    [
        (),
        ("−0.25", "-0.25", "83.3%", "８３．３ ％", "28,441", "28441"),
        ("네 무리", "4개 무리"),
        ("내렸습니다", "내렸다", "높습니다", "높다", "우연을 덜어 낸", "우연의 몫을 뺀", "가운데", "중"),
        ("높습니다", "큽니다"),
        ("높습니다", "낮지 않습니다"),
        ("날씨가 아니라", "날씨가 아니고", "그 셈은", "그 계산은"),
        ("합성 자료 읽기", "13.2 합성 자료 읽기"),
        ("가상포이고", "가상\n포이며"),
    ],
)
def test_what_changes_no_value_raises_no_alarm(checked, edits):
    result = checked(changed(*edits))
    assert (result.faults, result.status, len(result.rows)) == ([], 0, 12)


@pytest.mark.parametrize(
    "edits",
    [
        ("Ward의 날씨가 아니라 거리의 길목이고", "거리의 길목이 아니라 Ward의 날씨이고"),
        ("Ward", "average"),
        ("정확합니다", "부정확합니다"),
    ],
)
def test_a_claim_that_says_something_else_is_changed(checked, edits):
    ((status, printed, right),) = checked(changed(*edits)).errata
    assert (status, printed) == ("changed", right.replace(*edits))


def test_a_missing_sentence_is_quoted_with_the_particles_that_the_book_prints(checked):
    result = checked(changed("동쪽은 0.324, 서쪽은 0.281을 받았습니다.", ""))
    assert {row["sentence"] for row in result.faults} == {"동쪽은 0.324, 서쪽은 0.281을 받았습니다."}


def test_a_missing_sentence_is_not_found_although_its_value_is_printed_elsewhere(checked):
    result = checked(changed("우연을 덜어 낸 점수는 0.588이고, 이튿날에는 −0.25만큼 움직였습니다.", ""))
    assert result.errata == [("not found", "", "0.588"), ("not found", "", "−0.25")]


def test_a_number_that_the_book_has_not_is_listed(checked):
    result = checked(changed("동네는", "조사에는 학생 317명이 참여했습니다. 동네는"))
    assert (result.errata, result.status) == ([("extra", "317", "")], 1)


def test_a_reworded_claim_is_pointed_out(checked):
    notes = [row for row in checked(changed("높습니다", "큽니다")).rows if row["note"]]
    assert [(row["printed"], row["right"]) for row in notes] == [("큽니다", "높습니다")]


def test_a_claim_that_the_data_no_longer_bear_out_is_not_the_same(small, tmp_path):
    book = shutil.copytree(small, tmp_path / "책")
    edit(book, "index.qmd", "share > score", "share < score")
    (row,) = compared(book, tmp_path / shutil.copy(book / "_review/book.docx", tmp_path)).faults
    assert (row["right"], "no longer bear this out" in row["note"]) == ("높습니다", True)


def test_another_book_is_refused(checked):
    result = checked("이 글은 전혀 다른 책에서 왔습니다. 값은 0.588입니다.")
    assert (result.status, "has no chapter or handout of this book" in result.said) == (2, True)


def test_the_proofs_words_are_no_formula_in_the_sheet(checked):
    result = checked(changed("합성 자료에서", "=합성 자료에서", "28,441", "28,442"))
    assert ",\"'=합성 자료에서" in result.sheet.read_text(encoding="utf-8-sig")
