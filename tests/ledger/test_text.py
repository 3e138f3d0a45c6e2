import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonbook.ledger.excerpts import answer_key
from lessonbook.ledger.markup import escape, plain_text
from lessonbook.ledger.visibility import TEACHERS_KEY


def sentences(text):
    return list(dict.fromkeys(use.sentence for use in text.uses.values()))


@pytest.mark.parametrize(
    ("source", "read"),
    [
        ("«rand»는 «ari»은", "0.833은 0.245는"),
        ("**«rand»**는 ~~«rand»~~를", "0.833은 0.833을"),
        ('"«station»"는 ‘«station»’가', '"사당"은 ‘사당’이'),
        ("$r = «rand»$는", "r = 0.833은"),
        ("[«rand»](a.qmd#b)는 [«rand»]{.mark}가 «rand»[^a]를", "0.833은 0.833이 0.833을"),
        ('«station»(«value("ari")»)는', "사당(0.245)은"),
        ("일치율(«ari»)은", "일치율(0.245)은"),
        ("«k»개가 «k»가지 «k.noun»가", "4개가 4가지 넷이"),
        ("«rand» 는", "0.833 는"),
        ('«either(rand > ari, "**앞쪽**", "뒤")»가', "앞쪽이"),
        ('«either(rand < ari, "앞쪽", "뒤")»은', "뒤는"),
        ('«either(rand > ari, "앞쪽", "뒤")»는', "앞쪽은"),
        ('«claim(rand > ari, "넘")»는 «either(rand > ari, "높", "낮")»고', "넘는 높고"),
        ('값«either(rand > ari, "", "의 차이")»은', "값은"),
    ],
)
def test_the_particle_follows_the_value(recorded, source, read):
    assert sentences(recorded(source)) == [read]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("앞입니다. 값은\n«rand»입니다! 뒤는 «ari»일까요? 끝.", ["값은 0.833입니다!", "뒤는 0.245일까요?"]),
        ('"앞입니다." 값은 «rand».', ["값은 0.833."]),
        ("이름 «odd» 그대로.", ["이름 *A* [b]. (c) $d 그대로."]),
        ("## 값 «rand» {#sec-a}\n글 «ari»", ["값 0.833", "글 0.245"]),
        ("- 하나 «rand»\n  이어서\n1. 둘 «ari»", ["하나 0.833 이어서", "둘 0.245"]),
        ("| 가 | 나 |\n|--|--|\n| 값. 하나 | «rand» |", ["값. 하나 | 0.833"]),
        ("[^a]: 주 «rand»\n[^b]: 주 «ari»", ["주 0.833", "주 0.245"]),
        ('[1985]{.const why="a}b"}년 <b>«rand»</b> <!-- 메모 «ari» -->', ["1985년 0.833"]),
        ("<!--\n\n메모 «ari»\n\n메모 --> 값 «rand»", ["값 0.833"]),
        ("옛한글 \ue0bc «rand»", ["옛한글 \ue0bc 0.833"]),
    ],
)
def test_each_use_is_quoted_with_its_sentence(recorded, source, found):
    assert sentences(recorded(source)) == found


def test_a_use_knows_its_line_section_and_audience(recorded):
    text = recorded("## 절 «k»\n\n::: teacher\n## 비밀\n«rand»\n:::\n\n<!-- \n## 메모\n-->\n\n«ari»")
    found = [(use.place.line, use.section, use.audience) for use in text.uses.values()]
    assert found == [(9, "절 4", "all"), (13, "절 4", "teacher"), (20, "절 4", "all")]


def test_a_public_sentence_never_holds_a_blanks_answer(recorded):
    text = recorded("값 «rand»은 [비밀 «ari»]{.blank size=4}입니다. <!-- 메모 -->")
    assert [(use.audience, use.sentence) for use in text.uses.values()] == [
        ("all", "값 0.833은 (빈칸)입니다."),
        ("answer", "값 0.833은 비밀 0.245입니다."),
    ]
    assert plain_text(text.for_students(8)) == "값 0.833은 ____________입니다."


def test_the_answer_key_has_answers_and_nothing_of_the_teachers(recorded):
    question = ":::: {.question #q}\n질문\n\n::: answer\n답 «rand»\n:::\n\n::: rubric\n기준\n:::\n::::\n\n"
    text = recorded(f"## 절\n\n{question}::: {{.question #open}}\n답 없는 물음\n:::\n\n<!--\n{question}-->")
    key = answer_key([text])
    assert key.count("질문") == 1 and 'key="rand"' in key and "## 절" in key
    assert not any(hidden in key for hidden in ("기준", "답 없는", "#q"))
    assert "기준" in answer_key([text], TEACHERS_KEY)


def test_a_section_that_goes_on_after_its_mission_is_headed_once(recorded):
    task = "::: task\n물음\n\n::: answer\n답\n:::\n:::\n\n"
    key = answer_key([recorded(f'## 절\n\n{task}::: {{.mission #m title="미션"}}\n{task}:::\n\n{task}')])
    assert (key.count("## 절"), key.count("## 미션"), key.count("물음")) == (1, 1, 3)


@settings(derandomize=True, max_examples=300)
@given(st.text(st.characters(codec="ascii", min_codepoint=32, max_codepoint=126) | st.sampled_from("가힣−")))
def test_escaped_text_reads_back_as_it_was(text):
    assert plain_text(escape(text)) == " ".join(text.split())


WORDS = st.lists(
    st.sampled_from(["값", "**굵게**", "«rand»", "«k»개", "[1.5]{.const}", "\n글"]), min_size=1, max_size=5
)
READ = {"**굵게**": "굵게", "«rand»": "0.833", "«k»개": "4개", "[1.5]{.const}": "1.5", "\n글": "글", "값": "값"}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(WORDS, st.sampled_from([". ", "? ", ".\n\n", "!\t"])), max_size=5))
def test_sentences_are_found_again_in_the_text_that_they_were_joined_into(recorded, written):
    text = recorded("".join(" ".join(words) + end for words, end in written))
    expected = [" ".join(map(READ.get, words)) + end[0] for words, end in written for word in words if "«" in word]
    assert [text.uses[inline].sentence for inline in text.chapter.inlines] == expected
