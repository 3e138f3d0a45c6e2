"""A formula as a line of plain text, for quoting."""

import re
from html.entities import html5

FORMULA = re.compile(r"\$\$(.+?)\$\$|(?<!\\)\$(?!\s)((?:\\.|[^$\\])+?)(?<!\s)\$(?!\d)", re.DOTALL)
_SIGNS = {"infty": "∞", "neq": "≠", "to": "→", "cdot": "·", "ldots": "…", "cdots": "…", "dots": "…", "sqrt": "√"}
_FUNCTIONS = frozenset(("max", "min", "log", "ln", "exp", "sin", "cos", "tan", "lim", "det", "arg", "Pr", "mod"))
_NOT_PRINTED = re.compile(r"\\(?:begin|end|label|tag|color|textcolor|phantom|hspace)\{[^{}]*\}")
# TeX's `\,` is a space. In a number that Markdown escaped, it is the comma.
_SPACE = re.compile(r"\\\\|\\[;:! ]|(?<!\d)\\,|\\,(?!\d{3})|(?<!\\)[&~]")
_OPEN, _CLOSE = "\ue004", "\ue005"  # around a group that has been read
_READ = rf"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}"
_TWO_PARTS = re.compile(rf"\\[dt]?(frac|binom)\s*{_READ}\s*{_READ}")
_SCRIPTS = {"^": str.maketrans("0123456789−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"), "_": str.maketrans("0123456789−", "₀₁₂₃₄₅₆₇₈₉₋")}


def _grouped(part: str) -> str:
    return f"({part.strip()})" if re.search(r"[+−/=×]|\\times|\\cdot", part.strip()[1:]) else part.strip()


def _two_parts(found: re.Match[str]) -> str:
    return f" {_grouped(found[2])} / {_grouped(found[3])} " if found[1] == "frac" else f" C({found[2]}, {found[3]}) "


def _command(found: re.Match[str]) -> str:
    """Most signs have the same name in HTML. What is left sets a style or a size."""
    name = found[1]
    if name in _FUNCTIONS:
        return f" {name}"
    return _SIGNS.get(name) or " " * (name in ("quad", "qquad")) or html5.get(f"{name};", "")


def readable(tex: str) -> str:
    """Markdown's escapes in a value, such as `0\\.5`, are left for the caller."""
    tex = re.sub(r"\\text\w*\{[^{}]*\}|\\.|-", lambda found: "−" if found[0] == "-" else found[0], tex)
    tex = _SPACE.sub(" ", _NOT_PRINTED.sub("", tex))
    tex = re.sub(r"(?<!\\)[{}]", lambda brace: _OPEN if brace[0] == "{" else _CLOSE, tex)
    tex = re.sub(
        rf"(?<!\\)([\^_])(?:{_OPEN}(−?\d+){_CLOSE}|(\d))", lambda s: (s[2] or s[3]).translate(_SCRIPTS[s[1]]), tex
    )
    before = ""
    while tex != before:  # from the inside out
        before, tex = tex, _TWO_PARTS.sub(_two_parts, tex)
        tex = re.sub(rf"(?<!\\)([\^_]|\\sqrt){_READ}", lambda found: f"{found[1]} {_grouped(found[2])}", tex)
        tex = re.sub(rf"(frac\s*|binom\s*|{_CLOSE}\s*)?{_READ}", lambda g: g[0] if g[1] else f"\0{g[2]}", tex)
    tex = re.sub(r"([\^_√]) ", r"\1", re.sub(r"\\([A-Za-z]+)", _command, tex))
    return " ".join(re.sub(f"[\0{_OPEN}{_CLOSE}]", "", tex).split())
