"""A series or a frame at a time."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonbook.ledger.markup import plain_text
from lessonbook.run.items import gathered

SIZES = 'sizes = number("size", synthetic(pd.Series({}, dtype=int)), "{{}} 무리의 역 수")'
FRAME = 'd = synthetic(pd.DataFrame({"반": ["가", "가", "나"], "키": [160.0, 165.0, 171.0], "책": [1, 2, 4]}))\n'


def entries(found):
    return {key: (entry.shown, entry.meaning) for key, entry in found.passes().ledger.entries.items()}


def test_each_item_of_a_series_has_a_key_and_a_meaning(checked):
    assert entries(checked(SIZES.format({"주거": 92, "업무": 14}), "")) == {
        "size.주거": ("92", "주거 무리의 역 수"),
        "size.업무": ("14", "업무 무리의 역 수"),
    }


def test_a_plain_list_is_labelled_by_the_author(checked):
    code = 'number("s.{}.mean", synthetic([0.5, 0.25]), "점수", [".1f", ".0%"], by={"a": "앞", "b": "뒤"})'
    assert entries(checked(code, "")) == {"s.a.mean": ("0.5", "점수 · 앞"), "s.b.mean": ("25%", "점수 · 뒤")}


@pytest.mark.parametrize("sizes", [{"가": 9}, {"가": 9, "나": 8}, dict(zip("가나다라마", range(5), strict=True))])
def test_a_listing_is_as_long_as_its_data(checked, sizes):
    found = checked(SIZES.format(sizes), '무리는 «listing(sizes, each="{label} {}곳")»입니다.').passes()
    assert found.sentences == [f"무리는 {', '.join(f'{label} {n}곳' for label, n in sizes.items())}입니다."]
    assert all(entry.uses for entry in found.ledger.entries.values())


def test_particles_fit_within_a_listing_and_after_it(checked):
    prose = '«listing(sizes, each="{label}는 {}", between="와 ")»를 봅니다.'
    assert checked(SIZES.format({"도심": 2, "주거": 3}), prose).passes().sentences == ["도심은 2와 주거는 3을 봅니다."]


def test_an_empty_listing_needs_words(checked):
    checked(SIZES.format({}), "«listing(sizes)»").stops("inline error", "empty=")
    assert checked(SIZES.format({}), '«listing(sizes, empty="없음")»').passes().sentences == ["없음"]


def test_a_listing_takes_only_ledger_values(checked):
    checked("raw = synthetic([92, 14])", "«listing(raw)»").stops("inline error", "not in the ledger")
    checked(SIZES.format({"가": 1}), "«sizes»").stops("not in the ledger", "listing(sizes)")


def test_every_cell_of_a_grouped_frame_is_in_the_ledger(checked):
    found = checked(f'#| label: tbl-means\n#| tbl-cap: 평균\n{FRAME}table(d.groupby("반").mean())', "")
    assert entries(found) == {
        "tbl-means.가.키": ("162.5", "평균 · 가 · 키"),
        "tbl-means.가.책": ("1.5", "평균 · 가 · 책"),
        "tbl-means.나.키": ("171.0", "평균 · 나 · 키"),
        "tbl-means.나.책": ("4.0", "평균 · 나 · 책"),
    }
    assert "| 가 | 162.5 | 1.5 |" in plain_text(found.tables[0])
    assert all(entry.uses for entry in found.ledger.entries.values())


def test_a_frame_takes_a_format_for_each_column(checked):
    code = FRAME + 't = number("t", d.groupby("반").sum(), "합", {"키": ".2f"})\ntable(t)'
    assert "| 가 | 325.00 | 3 |" in plain_text(checked(code, "").passes().tables[0])


def test_a_missing_cell_is_no_value(checked):
    found = checked('table(synthetic(pd.DataFrame({"x": [1.5, np.nan]})))', "")
    assert [shown for shown, _ in entries(found).values()] == ["1.5"]


@pytest.mark.parametrize("series", ["pd.Series([2, 3])", "pd.Series([2, 3]).sort_values(ascending=False)"])
def test_labels_go_by_the_index_in_any_order(checked, series):
    found = checked(f'number("n", synthetic({series}), "{{}}", by={{1: "생존", 0: "사망"}})', "")
    assert entries(found) == {"n.0": ("2", "사망"), "n.1": ("3", "생존")}


def test_a_listing_does_not_pair_strangers(checked):
    code = SIZES.format({"가": 2, "나": 1}) + '\nother = number("o", synthetic({"다": 5, "나": 6}), "값")'
    checked(code, "«listing(sizes, other)»").stops("inline error", "가, 나", "다, 나", "list(")
    assert checked(code, "«listing(sizes, list(other))»").passes().sentences == ["가 2 5, 나 1 6"]


def test_a_listing_prints_labels_as_a_table_does(checked):
    code = FRAME + 's = number("s", d.groupby(["반", "책"]).size(), "수")'
    assert checked(code, '«listing(s, each="{label}")»').passes().sentences == ["가 1, 가 2, 나 4"]


@pytest.mark.parametrize(
    ("frame", "row"),
    [
        ('d.groupby("반").책.agg(list)', "| 가 | 1, 2 |"),
        ('d.groupby("책").반.unique()', "| 1 | 가 |"),
        ("pd.concat([d.키 / 8, d.책.rename('키')], axis=1)", "| 1 | 20.625 | 2 |"),
        ("pd.crosstab(d.반, d.책)", "| 반 \\ 책 | 1 | 2 | 4 |"),
    ],
)
def test_other_frames_are_tables_too(checked, frame, row):
    assert row in plain_text(checked(f"{FRAME}table({frame})", "").passes().tables[0])


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("가나다"), st.floats(1, 9) | st.none(), st.floats(1, 9)), min_size=1))
def test_another_chapter_gets_each_cell_in_its_place(checked, rows):
    code = f'd = pd.DataFrame({rows}, columns=["반", "x", "y"]).set_index("반")\nnumber("t", synthetic(d), "값", ".1f")'
    found = checked(code, "").ledger.entries.values()
    frame = gathered([(entry.item, entry.value) for entry in found]).reindex(columns=["x", "y"])
    assert (frame.index.name, list(frame.index)) == ("반", [row[0] for row in rows])
    assert np.allclose(frame.astype(float), np.array([row[1:] for row in rows], dtype=float), equal_nan=True)
