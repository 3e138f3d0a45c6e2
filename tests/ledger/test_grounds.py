"""A claim's test in words, for a reviewer who reads no Python."""

import pytest

from lessonbook.ledger.assemble import assemble
from lessonbook.ledger.markup import plain_text
from support.printed import results

CODE = """scores = measure(np.array([0.5, 0.75]), "{}번째 점수")
gap = measure(float(np.ptp(scores)), "점수의 폭")
unnamed = float(scores.sum())
low = ari < rand
LIMIT = 0.3"""
RAND, ARI = "0.833: 일치율", "0.245: 조정 지수"


def claim_of(recorded, call):
    (claim,) = assemble([recorded(f"«{call}»", CODE)], [])[0].claims
    return claim


@pytest.mark.parametrize(
    ("predicate", "lines"),
    [
        ("ari < rand", ["0.245 < 0.833 → 참", ARI, RAND]),
        ("low", ["0.245 < 0.833 → 참", ARI, RAND]),
        ("gap <= LIMIT", ["0.25 ≤ 0.3 → 참", "0.25: 점수의 폭", "0.3: 지은이가 정한 기준"]),
        ("rand - ari > 0.6", ["0.833 − 0.245 [≈ 0.5883] > 0.6 → 거짓", RAND, ARI, "0.6: 지은이가 정한 기준"]),
        ("scores[1] > ari", ["0.75 > 0.245 → 참", "0.75: 1번째 점수", ARI]),
    ],
)
def test_a_comparison_is_its_numbers_their_meanings_and_its_outcome(recorded, predicate, lines):
    assert [line.strip() for line in claim_of(recorded, f'claim({predicate}, "글")').grounds.lines()] == lines


def test_each_part_of_a_joined_test_has_its_own_outcome(recorded):
    grounds = claim_of(recorded, 'claim(low and k > 9, "글")').grounds
    assert grounds.text.endswith("→ 거짓")
    assert [part.text for part in grounds.parts] == ["0.245 < 0.833 → 참", "4 > 9 → 거짓"]


def test_a_term_without_a_meaning_is_shown_with_its_code(recorded):
    line = claim_of(recorded, 'claim(unnamed > ari, "글")').grounds.parts[0].text
    assert line.startswith("1.25: ") and "unnamed" in line


def test_an_either_says_which_way_it_fell(recorded):
    first, second = (claim_of(recorded, f'either(k {sign} 4, "적습니다", "충분합니다")') for sign in ("<=", "<"))
    assert (second.text, second.grounds.text) == ("충분합니다", "4 < 4 → 거짓")
    assert second.verdict.startswith("조건이 거짓") and "적습니다" in second.verdict
    assert first.verdict.startswith("조건이 참") and "충분합니다" in first.verdict


def test_no_claim_of_the_real_book_needs_python(november):
    found = results(november)
    unnamed = found.chapters[0].words("grounds.unnamed", code="\0").partition("\0")[0]
    lines = [line for claim in found.ledger.claims for line in claim.grounds.lines()]
    assert unnamed and len(lines) > 3 * len(found.ledger.claims)
    assert [line for line in lines if unnamed in line or "?" in line] == []


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"$$\text{비율} = \frac{296}{4{,}000} \approx 7.4\%$$", "비율 = 296 / 4,000 ≈ 7.4%"),
        (r"$\dfrac{a - b}{1 - b}$", "(a − b) / (1 − b)"),
        (r"$3 \times 4 \le x$", "3 × 4 ≤ x"),
    ],
)
def test_a_formula_is_quoted_without_tex(markdown, text):
    assert plain_text(markdown) == text
