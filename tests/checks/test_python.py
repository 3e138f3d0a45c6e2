import pytest

LITERALS = [
    'number("k", 0.588, meaning="뜻")⟵',
    'number(key="k", result=-0.588)⟵',
    'name("k", "어느 곳")⟵',
    'x = 0.588\ny = x\nnumber("k", y)⟵',
    'x = f()\nx = 0.588\nnumber("k", x)⟵',
    'number("k", 0.833 - 0.245)⟵',
    'number("k", round(float("0.588"), 2))⟵',
    'import numpy as np\nnumber("k", np.float64(0.588))⟵',
    'number("k", [92, 67], "뜻")⟵\nnumber("m", {"a": f(), "b": 0.588})⟵\nnumber("n", pd.Series([92, 67]))⟵',
    'number("k", int(constant("239")))⟵',
    'a, b = f(), 0.588\nnumber("a", a)\nnumber("b", b)⟵',
    "for key in keys:\n    x = 0.588\n    number(key, x)⟵",
    'from lessonbook.page import number as n\nn("k", 1)⟵',
    'from lessonbook import page\npage.number("k", 1)⟵',
    'number("k", (x := 0.588))⟵',
    '%matplotlib inline\n!dir\n%time number("k", 1)⟵',
]
IDLE = [
    "True",
    "1 < 2",
    "x == x",
    "f(x) >= f(x)",
    "a < b or True",
    "not False",
    "ok",
]
SHOWN = [
    'from book import plots\nplots.waffles(a, "h07", 12)\nplots.waffles(a, ("ARI 0.588", "Ward"))⟵',
    'name("k", f"{station}: 0.588")⟵',
    'import sys\nsys.stdout.write("0.588")⟵',
    'ax.text(0.5, 0.5, "ARI 0.588")⟵',
    'ax.text(0.5, 0.5, s="0.588")⟵',
    'ax.text(*point, "0.588")⟵',
    'ax.annotate("n=239", (1, 2))⟵',
    'ax.set_title("k = 4")⟵',
    'ax.set(xlabel="top 10", xlim=(0, 1))⟵',
    'ax.plot(x, y, label="run 3")⟵',
    'ax.legend(["run 3"])⟵',
    'ax.set_xticks([1, 2], ["92", "67"])⟵',
    "ax.set_xticklabels([92, 67])⟵",
    'ax.bar(["run 3"], heights)⟵',
    "print(0.588)⟵",
    'display(Markdown("**0.588**"))⟵',
    'table([["a", 92]])⟵',
    'table(pd.DataFrame({"a": [92]}))⟵',
    'words = "ARI 0.588"⟵\nax.set_title(prefix + words)',
    'ari = 0.588⟵\nax.set_title(f"ARI {ari:.3f}")',
    'ax.set_title("ARI " + str(0.588))⟵',
    'ax.set_title("ARI %.3f" % 0.588)⟵',
    'ax.set_title("ARI {}".format(0.588))⟵',
    'lines = []\nlines.append("ARI 0.588")⟵\nprint(", ".join(lines))',
    'def put(words):\n    ax.text(0, 0, words)\nput("ARI 0.588")⟵',
    'ax.set_title("run 3" if late else "early")⟵',
    'unused = "역 239곳"⟵',
    'unused = f"{n}곳 가운데 42"⟵',
    'number("k", x, meaning="4무리의 실루엣")⟵',
    "ari = 0.588⟵\nari",
    'claim(a < b, "0.5보다 큽니다")⟵',
    'either(a < b, "above", "below 5")⟵',
    '#| echo: true\nprint("ARI는 0.588")⟵',
    "#| echo: true\nprint(ari)  # 0.588⟵",
]
INNOCENT = [
    'number("k4", score(X, k=4), digits=3, meaning=f"{k}무리")',
    'setting("k", 4)\nnumber("m", setting("k", 4) * 2)',
    'n = 0\nfor x in xs:\n    number("so.far", n)\n    n += 1\nnumber("n", n)',
    'xs = []\nxs.append(f())\nnumber("n", len(xs))',
    'counts = [0, 0]\ncounts[f()] += 1\nnumber("n", counts[0])\nprint(counts)',
    'number("n", sum(1 for x in xs if x > 0.2))',
    'ks = [2, 3, 4]\nnumber("best", ks[scores.argmax()])\nnumber("best", max(ks, key=scores.get))',
    'if a < b:\n    word = "낮다"\nelse:\n    word = "높다"\nname("k", word)',
    'for i, x in enumerate(xs, 1):\n    number("k", i)',
    'for k in (2, 3):\n    number(f"s.k{k}", score(k), meaning=f"{k}무리")',
    'x = 0.5\nx = f()\nnumber("k", x)',
    'number("k", np.random.default_rng(0).integers(0, 4))',
    'claim(0 < a < 1 and b == 2, "작습니다")\neither(a > b or c, "높다", "낮다")',
    'ax.text(0.5, 1, f"{x:.3f} {xs[0]} {i + 1}", size=9, color="#1d5c7a")',
    'print("{0:.3f}개".format(x), "%5.1f개" % x, "-" * 40, round(x, 3), frame["06시"].head(5))',
    'ax.set_xticks([0, 0.5, 1])\nax.plot(x, color="C0")\nconfusion_matrix(a, b, labels=[0, 1])',
    "ax.set_xticks([0, *cuts], [str(cut) for cut in (0, *cuts)])",
    'ax.set_title(constant("1837년의 사당"))\n[constant(f"{hour}시") for hour in (6, 12)]',
    'def f():\n    """역 239곳"""\n    raise ValueError("역이 2곳 미만")\nopen("2024년.csv")',
    '#| echo: true\nk = 4\nmodel = KMeans(k, tol=0.001)  # 무리 4개, 0.001까지\nprint(k, table.loc["사당"])',
    '#| echo: true\n#| const: [5개]\nprint("상위 5개")',
    '#| echo: true\nd = pd.DataFrame({"키": ["162cm", "171cm"], "반": ["1반", "2반"]})\nd',
    '#| echo: true\nprint("상위 5개", d.head(5))',
    'claim(a > 0.5, "0.5보다 큽니다")\nclaim(share > 0.8, "80%를 넘습니다")',
    'heads = ["역", "거리"]\ntable(rows, header=heads * 2)\nprint(30 * "=")',
    "table(frame.corr().round(2))\nframe.describe().round(1)",
    '#| echo: true\nprint("1. 정확도:", score)',
    "#| eval: false\nprint(0.588)",
    "def broken(:",
    "%%capture\nx?",
    "def f(n):\n    return f(1) + f(2)\nf(3)",
]


@pytest.mark.parametrize("code", LITERALS)
def test_a_literal_handed_to_the_ledger_is_caught(book, code):
    book.chunk(code).caught("literal")


@pytest.mark.parametrize("predicate", IDLE)
def test_a_predicate_that_tests_nothing_is_caught(book, predicate):
    book.chapter(f'```{{python}}\nok = True\n```\n\n`{{python}} claim({predicate}, "낮습니다")`⟵').caught("idle claim")


@pytest.mark.parametrize("code", SHOWN)
def test_typed_digits_that_would_be_shown_are_caught_where_they_are_typed(book, code):
    book.chunk(code).caught("typed number")


@pytest.mark.parametrize("code", INNOCENT)
def test_innocent_code_passes(book, code):
    book.chunk(code).passes()


@pytest.mark.parametrize("text", ['f"{x}입니다"', "words", '"가" + words'])
def test_a_claims_text_is_a_plain_string(book, text):
    book.chapter(f'`{{python}} either(a < b, "낮다", {text})`⟵').caught("claim text")


@pytest.mark.parametrize("code", ['frame.loc["사당"]⟵', 'picked = ["상수역"]⟵', 'claim(a < b, "사당이 큽니다")⟵'])
def test_a_name_typed_in_a_hidden_chunk_is_caught(book, code):
    book.chunk(code).caught("typed name")


def test_a_literal_is_followed_from_chunk_to_chunk(book):
    book.chapter('```{python}\nx = 0.588\n```\n\n글\n\n```{python}\nnumber("k", x)⟵\n```').caught("literal")


def test_a_literal_is_followed_out_of_a_module(book):
    files = {"code/mine/facts.py": "ARI = 0.588\nLIVE = f()\n", "code/mine/__init__.py": "from .facts import ARI\n"}
    code = 'from mine import ARI, facts\nnumber("a", ARI)⟵\nnumber("b", facts.ARI * 2)⟵\nnumber("c", facts.LIVE)'
    book.chunk(code, files).caught("literal")


def test_modules_that_draw_are_read_and_the_tooling_is_not(book):
    drawing = '"""역 239곳"""\nTITLE = "k = 4"⟵\ndef draw(ax):\n    ax.set_title(TITLE)\n    ax.text(0, 0, "4무리")⟵'
    files = {"code/book/plots/new.py": drawing, "code/lessonbook/run/say.py": 'print("1곳")'}
    book.check("글", files).caught("typed number")


def test_an_edit_to_a_module_is_seen_by_the_next_check(book):
    book.check("글", {"code/draw.py": 'ax.set_title("k = k")'}).passes()
    book.check("글", {"code/draw.py": 'ax.set_title("k = 4")⟵'}).caught("typed number")


@pytest.mark.parametrize("text", ["`{python} x`⟵", "```{python}\nx = 1⟵\n```"])
def test_a_chapter_that_computes_without_the_ledger_is_caught(book, text):
    book.check(text).caught("setup")


IMPORTS = "import numpy as np, pandas as pd, random\nfrom datetime import date, datetime\n"


@pytest.mark.parametrize(
    "call",
    [
        "np.random.default_rng()",
        "np.random.default_rng(seed=None)",
        "random.Random()",
        "date.today()",
        "pd.Timestamp.now()",
        "pd.read_csv('https://example.org/a.csv')",
    ],
)
def test_a_call_that_cannot_be_repeated_is_caught(book, call):
    book.chunk(f"{IMPORTS}x = {call}⟵").caught("unrepeatable")
    book.chapter("", {"code/helper.py": f"{IMPORTS}def f():\n    return {call}⟵"}).caught("unrepeatable")


def test_seeded_generators_given_dates_and_files_pass(book):
    book.chunk(f"{IMPORTS}np.random.default_rng(0), date.fromisoformat(day), pd.read_csv('data/a.csv');").passes()
