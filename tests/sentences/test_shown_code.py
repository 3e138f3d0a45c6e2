import pytest


def shown(code, options=""):
    return f"```{{python}}\n#| echo: true\n{options}d = pd.DataFrame({{'x': [40, 41, 45]}})\n{code}\n```"


@pytest.mark.parametrize("comment", ["# 결과: {}", "# {}", "# 출력 → {}", "\n# => {}", "# 평균은 {}", "# 평균{}"])
def test_a_result_in_a_comment_must_be_what_the_code_prints(checked, comment):
    code = f"print(d.x.mean())  {comment}"
    checked("", shown(code.format("41.5"))).stops("shown code", "41.5", 'const: ["41.5"]')
    checked("", shown(code.format("42.0"))).passes()
    checked("", shown(code.format("41.5"), '#| const: ["41.5"]\n')).passes()


@pytest.mark.parametrize("code", ["print(len(d))  # 학생 수는 {}", "m = len(d) / 1  # {}.0\nprint(m)"])
def test_a_result_is_read_in_other_comments(checked, code):
    checked("", shown(code.format(42))).stops("shown code", "42")
    checked("", shown(code.format(3))).passes()


@pytest.mark.parametrize(
    "comment",
    ["응답: 1=예, 2=아니오", "1단계", "결과 상위 7개 출력", "정답 1, 오답 0", "출력: 소수 2자리", "===== 2 ====="],
)
def test_other_numbers_in_a_comment_pass(checked, comment):
    checked("", shown(f"print(len(d))  # {comment}")).passes()


def test_a_comment_may_speak_of_the_code(checked):
    checked("", shown("print(d.head(2))  # 앞의 2줄\nlimit = 0.5  # 0.5까지\n# 2단계: 평균")).passes()


@pytest.mark.parametrize(
    ("chosen", "pattern", "right", "wrong"),
    [
        (6, "range({})", "for seed in range(6): pass", "for seed in range(5): pass"),
        (12, "n_init={}", "dict(n_init=12)", "dict(n_init = 10)"),
        (0.005, "지지도 {}", "# 지지도 0.5% 이상", "# 지지도 5% 이상"),
        ("ward", "linkage={}", 'dict(linkage="ward")', 'dict(linkage="average")'),
    ],
)
def test_a_setting_in_shown_code_is_tied_to_the_books(checked, chosen, pattern, right, wrong):
    code = f"tie({chosen!r}, {pattern!r})"
    checked(code, shown(right)).passes()
    checked(code, shown(f"{right}\n{wrong}")).stops("shown code", "Make them agree")
    checked(code, shown("pass")).stops("shown code", "No shown code")


def test_confirm_holds_other_code_to_a_value(checked):
    code = 'x = number("x", synthetic(0.5876), "값", ".3f")\nconfirm(x, synthetic({}))'
    checked(code.format(0.5876), "").passes()
    checked(code.format(0.5877), "").stops("two values", "0.5877", "0.588")


def test_confirm_pairs_items_by_their_labels(checked):
    code = 'x = number("x", synthetic({{"a": 1, "b": 2}}), "값")\nconfirm(x, {})'
    checked(code.format('pd.Series({"b": 2, "a": 1})'), "").passes()
    checked(code.format('{"a": 1, "c": 2}'), "").stops("two values", "the label c")
    checked(code.format("[2, 1]"), "").stops("two values", "x.a")
    checked(code.replace("(x, ", "([x, x], ").format("[[1, 2], [1]]"), "").stops("two values", "1 items", "has 2")
    checked(code.format("[1, 2, 3]"), "").stops("two values", "3 items")
