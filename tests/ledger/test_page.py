import pytest

from lessonbook.ledger.assemble import assemble
from lessonbook.ledger.markup import plain_text


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('number("x", np.float32("nan"), digits=1, meaning="값")', "x: nan cannot be printed"),
        ('number("x", np.zeros((2, 2, 2)), meaning="값")', "3 dimensions"),
        ('number("x", np.True_, meaning="값")', "a number, not bool"),
        ('number("x", 0.5, meaning="값")', '".2f"'),
        ('number("x", 0.745, percent=True, meaning="값")', '".1%"'),
        ('number("x", 0.5, digit=1, meaning="값")', "digit"),
        ('number("역 수", 1, meaning="값")', "ASCII words"),
        ('number("x", 1, meaning=" ")', "its meaning"),
        ('name("x", np.nan, meaning="값")', "must be text"),
        ('claim(rand, "높다")', "True or False, not Number"),
        ('claim(np.array([True, False]), "높다")', "True or False, not ndarray"),
        ('either(rand > ari, "높다", 1)', "plain text"),
        ('table([["4무리"]], header=["가"])', "not in the ledger"),
        ('table([[rand + 0]], header=["가"])', "not in the ledger"),
        ('table([[rand, ari]], header=["가"])', "each row with 1 cells"),
        ('table([[claim(rand > ari, "높다")]], header=["가"])', "inline in its cell"),
        ('embed({"x": np.nan})', "not JSON compliant"),
    ],
)
def test_misuse_is_refused_with_its_cause(recorded, code, message):
    with pytest.raises((TypeError, ValueError), match=message):
        recorded("", code)


def test_numpy_results_enter_as_plain_numbers(recorded):
    code = 'number("n", np.int64(1200), meaning="수")\nnumber("z", np.float64(-0.0), digits=1, meaning="영")'
    ledger, _ = assemble([recorded("", code)], [])
    found = [(repr(ledger.entries[key].value), ledger.entries[key].shown) for key in "nz"]
    assert found == [("1200", "1,200"), ("0.0", "0.0")]
    assert str(ledger.entries["z"].source) == "a.qmd:11"


def test_a_whole_number_can_be_spelled_however_it_was_computed(recorded):
    text = recorded("«n.native» 무리", 'n = number("n", np.mean([3, 5]), meaning="수")')
    assert [use.sentence for use in text.uses.values()] == ["네 무리"]


def test_a_table_fits_particles_and_records_its_uses(recorded):
    text = recorded(
        "", 'table([[[station, "와 ", k.noun, "가"], constant("1837년"), rand]], header=["가", "나", "다"])'
    )
    (table,) = text.journal.steps[1].markdown
    assert plain_text(table) == "| 가 | 나 | 다 | | :-- | :-- | --: | | 사당과 넷이 | 1837년 | 0.833 |"
    assert [use.sentence for use in assemble([text], [])[0].entries["rand"].uses] == ["사당과 넷이 | 1837년 | 0.833"]


def test_a_frame_of_values_is_a_table(recorded):
    code = 'import pandas as pd\ntable(pd.DataFrame({"값": [rand, ari]}, index=["앞", "뒤"], dtype=object))'
    assert "| 앞 | 0.833 | | 뒤 | 0.245 |" in plain_text(recorded("", code).journal.steps[1].markdown[0])


@pytest.mark.parametrize(
    ("predicate", "evidence"),
    [
        ("ari < rand < 1", {"ari": "0.245", "rand": "0.8333"}),
        ("(scores > ari).all()", {"scores": "[0.5, 0.75]", "ari": "0.245"}),
        ("np.isclose(scores.max(), ari)", {"scores": "[0.5, 0.75]", "ari": "0.245"}),
        ("all(k > ari for k in scores)", {"scores": "[0.5, 0.75]", "ari": "0.245"}),
        ("k > 0 or scores[9] > 0", {"k": "4"}),
    ],
)
def test_a_claim_shows_the_values_that_decided_it(recorded, predicate, evidence):
    (verdict,) = recorded(f'«claim({predicate}, "글")»', "scores = np.array([0.5, 0.75])").journal.inlines.values()
    assert verdict.evidence == evidence


def test_a_false_claim_is_reported_wherever_it_stands(recorded):
    source = '«low»\n\n[글](«claim(ari > rand, "가")»)\n\n[«claim(k > 9, "나")»]{.blank}'
    _, problems = assemble([recorded(source, 'low = claim(rand < ari, "낮다")\nclaim(k < 0, "쓰이지 않음")')], [])
    assert sorted((each.place.line, each.kind) for each in problems) == [(n, "false claim") for n in (11, 14, 16, 18)]


def test_a_key_may_be_computed_twice_but_not_printed_two_ways(recorded):
    again = 'number("rand", 0.8333 + 1e-15, digits=3, meaning="값")\nnumber("ari", 0.245, digits=2, meaning="값")'
    _, problems = assemble([recorded("", again)], [])
    assert [(each.place.line, each.kind) for each in problems] == [(11, "two values")]


def test_the_last_bits_of_a_result_stay_out_of_the_ledger(recorded):
    def entered(result):
        return assemble([recorded("", f'number("r", {result}, digits=3, meaning="값")')], [])[0].entries["r"].value

    assert entered(0.9986713659930798) == entered(0.9986713659930803) == 0.998671365993
