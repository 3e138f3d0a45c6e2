import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lessonbook.ledger.source import parse_attributes, read_chapter
from lessonbook.problems import InputError
from support.books import write
from support.plants import typed


def scan(root, text, **others):
    for name, content in {"a": text, **others}.items():
        write(root, f"chapters/{name}.qmd", typed(content))
    return read_chapter(root, "chapters/a.qmd")


def test_a_chunk_knows_its_options_and_the_line_of_its_code(tmp_path):
    (chunk,) = scan(tmp_path, "글\n\n```{python}\n#| echo: true\n#| const: [가]\n\nx = 1\ny = 2\n```").chunks
    assert (chunk.options, chunk.body) == ({"echo": True, "const": ["가"]}, "x = 1\ny = 2")
    assert str(chunk.place_of(2)) == "chapters/a.qmd:8"


def test_only_chunks_that_run_count_before_an_inline(tmp_path):
    idle = "```{python}\n#| eval: false\nx\n```\n```{python}\n\n```\n```python\nx\n```\n```{{python}}\nx\n```\n"
    chapter = scan(tmp_path, f"«a»\n```{{python}}\nx\n```\n{idle}«b» «c»")
    assert [(each.expression, each.chunks_before) for each in chapter.inlines] == [("a", 0), ("b", 1), ("c", 1)]


def test_included_lines_keep_their_own_places(tmp_path):
    others = {"parts/_b": "둘\n{{< include parts/_c.qmd >}}", "parts/_c": "«x»"}
    chapter = scan(tmp_path, "하나\n{{< include parts/_b.qmd >}}\n«y»", **others)
    assert [str(each.place) for each in chapter.inlines] == ["chapters/parts/_c.qmd:1", "chapters/a.qmd:3"]


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = "---\ntitle: 글\n---\n::: answer\n«x»\n:::\n```{python}\nx\n```\n"
    saved = scan(tmp_path, "\ufeff" + text.replace("\n", "\r\n"))
    assert [(line.text, line.kind) for line in saved.lines] == [(e.text, e.kind) for e in scan(tmp_path, text).lines]


def test_comments_hide_divs_and_mark_inlines(tmp_path):
    chapter = scan(tmp_path, "«a» <!-- «b» --> «c» `<!--` «d» <!--\n\n::: answer\n«e» --> «f» <!-- «g»")
    assert [each.expression for each in chapter.inlines if each.commented] == ["b", "e"]
    assert chapter.divs == []


def test_attributes_are_read_as_pandoc_reads_them():
    found = parse_attributes('{.question #q-a lines=2 title="가 \\"나\\" #다 .라" hint=\'마}\'}')
    assert found == ("q-a", ("question",), {"lines": "2", "title": '가 "나" #다 .라', "hint": "마}"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("글\n```{python}\nx", "a.qmd:2: this code block is never closed"),
        ("::: answer\n::: short\n:::", "a.qmd:1: this div is never closed"),
        ("글\n\n:::", "a.qmd:3: this `:::` closes nothing"),
        ("{{< include _gone.qmd >}}", "a.qmd:1: the included file chapters/_gone.qmd does not exist"),
        ("{{< include a.qmd >}}", "a.qmd:1: chapters/a.qmd includes itself"),
        ("```{python}\n#| echo: true\n#| fig-cap: 가: 나\nx\n```", "a.qmd:3: this is not valid YAML"),
    ],
)
def test_broken_structure_is_refused_at_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        scan(tmp_path, text)


LEAVES = {
    "inline": ["글 «x»"],
    "chunk": ["```{python}", "':::'", "```"],
    "listing": ["````markdown", "::: answer", "```{python}", "```", "````"],
    "comment": ["<!--", "", "::: teacher", "-->"],
}
TREES = st.recursive(
    st.sampled_from(sorted(LEAVES)),
    lambda inner: st.tuples(st.sampled_from(["question", "answer", "teacher"]), st.integers(3, 6), st.lists(inner)),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(TREES, max_size=4))
def test_the_scanner_finds_again_the_tree_that_a_chapter_was_written_from(tmp_path_factory, trees):
    lines, chunks, inlines = [], [], []

    def add(tree, around):
        if isinstance(tree, tuple):
            name, colons, children = tree
            lines.append(":" * colons + (f" {name}" if colons % 2 else f' {{.{name} title="가 :::"}}'))
            for child in children:
                add(child, [*around, name])
            lines.append(":::")
            return
        if tree == "inline":
            audience = next((name for name in ("teacher", "answer") if name in around), "all")
            inlines.append((len(lines) + 1, len(chunks), audience))
        if tree == "chunk":
            chunks.append((len(lines) + 2, around))
        lines.extend([*LEAVES[tree], ""])

    for tree in trees:
        add(tree, [])
    chapter = scan(tmp_path_factory.getbasetemp() / "trees", "\n".join(lines))
    assert [(each.place.line, [div.classes[0] for div in each.divs]) for each in chapter.chunks] == chunks
    assert [(e.place.line, e.chunks_before, chapter.lines[e.line].audience) for e in chapter.inlines] == inlines
