"""YAML in `_quarto.yml`, `_metadata.yml`, front matter and chunk options: its visible text and its switches."""

import re
from collections.abc import Callable

import yaml

from lessonbook.checks.findings import Findings, has_digit, without
from lessonbook.checks.markdown import MISPLACED_INLINE, Markdown
from lessonbook.problems import Place
from lessonbook.project import parse_yaml

_VISIBLE = re.compile(
    r"(?:.*-)?(?:title|subtitle|pagetitle|cap|subcap|caption|alt|text|prefix|footer|header|summary|label(?<=-label))"
    r"|part|section|description|abstract|authors?|keywords|categories|license|copyright|language|announcement"
)
_NEVER_VISIBLE = frozenset(
    {"include-in-header", "href", "file", "url", "icon", "logo", "orcid", "email", "background", "foreground"}
    | {"border", "contents", "const", "names", "terms", "why"}
)
_STALE = "keeps results from before a change. Remove it: `lessonbook build` has a cache that cannot go stale."
_NOT_RUN = "leaves the chunks unrun, so nothing is computed or checked. Remove it."
# Each switch, the position in which it does harm, and the harm.
_SWITCHES = {
    "freeze": (True, _STALE),
    "cache": (True, _STALE),
    "daemon": (True, _STALE),
    "error": (
        True,
        "lets a failed chunk into the book. Only a chunk with `#| echo: true` may have it, to show an error.",
    ),
    "eval": (False, _NOT_RUN),
    "execute": (False, _NOT_RUN),
    "enabled": (False, _NOT_RUN),
}


def check_settings(
    findings: Findings, text: str, first: Place, fill: Callable[[str], str], *, of_chunk: bool = False
) -> list[str]:
    """Check YAML whose first line is at `first`, and return the constants that its `const:` declares."""
    parsed = parse_yaml(text, first.file, first.line)
    lines = text.split("\n")
    places = [Place(first.file, first.line + index) for index in range(len(lines))]
    own = parsed.get("lessonbook")
    listed = own.get("const") if isinstance(own, dict) else parsed.get("const")
    at = next((index for index, line in enumerate(lines) if line.lstrip().startswith("const:")), 0)
    why = str((own if isinstance(own, dict) else parsed).get("why") or "")
    declared = findings.declare_listed(listed, places[at], lines[at], why, "option")
    allowed = {"eval", *["error"] * (parsed.get("echo") is True)} if of_chunk else set()
    declare = '`#| const: ["…"]`' if of_chunk else '`const: ["…"]`, which in _quarto.yml goes under `lessonbook:`'

    def check_scalar(node: yaml.ScalarNode, path: tuple[str, ...]) -> None:
        line, key = node.start_mark.line, path[-1]
        if key in _SWITCHES and (key != "enabled" or "execute" in path) and key not in allowed:
            harmful, harm = _SWITCHES[key]
            if (node.value.lower() not in ("false", "no", "off", "0", "null", "")) == harmful:
                findings.report(places[line], "setting", f"`{key}: {node.value}` {harm}")
        if key.startswith("date") and has_digit(node.value):
            findings.declare(node.value, places[line], excuse="notation")
        elif "{python}" in node.value:
            findings.report(places[line], "misplaced value", MISPLACED_INLINE)
        elif any(map(_VISIBLE.fullmatch, path)) and _NEVER_VISIBLE.isdisjoint(path) and not _is_file(node.value):
            seen = node.value
            if node.style in ("|", ">"):  # folding would lose the lines
                line += 1
                seen = "\n".join(text.strip() for text in lines[line : node.end_mark.line + bool(node.end_mark.column)])
            Markdown(findings, without(fill(seen), declared), places[line:] or places[-1:], declare).check()

    def walk(node: yaml.Node, path: tuple[str, ...]) -> None:
        if isinstance(node, yaml.MappingNode):
            for key, child in node.value:
                walk(child, (*path, str(key.value)))
        elif isinstance(node, yaml.SequenceNode):
            for child in node.value:
                walk(child, path)
        elif isinstance(node, yaml.ScalarNode):
            check_scalar(node, path)

    if parsed and (document := yaml.compose(text, Loader=yaml.CSafeLoader)):
        walk(document, ())
    return declared


def _is_file(text: str) -> bool:
    return text.endswith((".qmd", ".md", ".html", ".typ"))
