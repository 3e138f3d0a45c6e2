"""What Python code may not do with a literal: hand it to the ledger, rest a claim on it, or show its digits."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from lessonbook.checks.facts import COMPUTED, Facts, typed_in
from lessonbook.checks.findings import Findings, has_digit, without
from lessonbook.checks.flow import own_function
from lessonbook.checks.unrepeatable import unrepeatable
from lessonbook.problems import Place

_ALL = slice(None)
_FIRST, _SECOND, _THIRD = (slice(at, at + 1) for at in range(3))
# Functions and methods that draw or print, and which of their positional arguments they show.
_SHOWING = {
    **dict.fromkeys(["print", "pprint", "display", "Markdown", "HTML", "Latex", "Math", "table", "legend"], _ALL),
    **dict.fromkeys(["annotate", "suptitle", "supxlabel", "supylabel", "set_text", "set_label"], _FIRST),
    **dict.fromkeys(["title", "xlabel", "ylabel", "set_title", "set_xlabel", "set_ylabel", "AnchoredText"], _FIRST),
    **dict.fromkeys(["set_xticklabels", "set_yticklabels", "set_ticklabels"], _FIRST),
    **dict.fromkeys(["xticks", "yticks", "set_xticks", "set_yticks", "set_ticks", "bar_label"], _SECOND),
    **dict.fromkeys(["text", "figtext", "Text"], _THIRD),
}
_CATEGORIES = frozenset({"bar", "barh"})  # text in their first argument becomes the ticks
_SHOWN_KEYWORD = re.compile(r"(?:\w+_)?(?:[xy]?(?:tick)?labels?|titles?|text|cellText|caption|header)")
_FORMAT_FIELD = re.compile(r"\{[\w.\[\]]*(?:![rsa])?(?::[^{}]*)?\}|%[-+#0]*\d*(?:\.\d+)?[dfsge]")
_PATH = re.compile(r".*\.(?:csv|json|xlsx|txt|png|svg|pdf|qmd)")
_IN_CODE = 'constant("…")'
IN_SHOWN_CODE = '`#| const: ["…"]` at the top of the chunk'


@dataclass
class Rules:
    findings: Findings
    is_literal: Callable[[str], bool]  # whether an imported name is a literal where it is defined
    line_at: Callable[[Place], str]
    shown: bool = False  # the code is itself on the page, where its literals are what they seem
    declared: list[str] = field(default_factory=list)

    @property
    def _declare(self) -> str:
        return IN_SHOWN_CODE if self.shown else _IN_CODE

    def _undeclared(self, text: str) -> str:
        return without(text if "$" in text else _FORMAT_FIELD.sub(" ", text), self.declared)

    def string(self, text: str, place: Place, *, korean: bool, is_key: bool) -> bool:
        seen = self._undeclared(text)
        if self.shown:
            return has_digit(seen)
        if korean and not is_key and not _PATH.fullmatch(text):
            self.findings.check_visible(seen, [place], self._declare)
            return False
        self.findings.check_names(seen, [place], self._declare)
        return has_digit(seen)

    def declaration(self, node: ast.Call, place: Place) -> None:
        given = [*node.args, *(keyword.value for keyword in sorted(node.keywords, key=lambda k: k.arg or ""))]
        text, why, *_ = [str(n.value) if isinstance(n, ast.Constant) else ast.unparse(n) for n in given] + ["", ""]
        self.findings.declare(text, place, self.line_at(place), why)

    def call(
        self, node: ast.Call, place: Place, callee: str, arguments: Sequence[Facts], keywords: dict[str, Facts]
    ) -> None:
        own, function = own_function(callee), callee.rpartition(".")[2]
        if cause := unrepeatable(callee, node):
            self.findings.report(place, "unrepeatable", cause)
        if own in ("number", "name"):
            given = arguments[1] if len(arguments) > 1 else keywords.get("result") or keywords.get("text") or COMPUTED
            self._check_computed(own, given, place)
        elif own in ("claim", "either"):
            self._check_claim(own, node, arguments[0] if arguments else next(iter(keywords.values()), COMPUTED), place)
        elif function in _SHOWING:
            for facts in (*arguments[_SHOWING[function]], keywords.get("s", COMPUTED)):
                self.show(facts, place)
        elif (function in _CATEGORIES or callee == "sys.stdout.write") and arguments:
            self.show(Facts(typed=arguments[0].texts), place)
        elif "plots" in callee.split(".")[:-1] and not place.file.endswith(".py"):
            # What a chapter gives a figure's function is drawn, unless it is a column's name such as `x1`.
            texts = Facts(typed=typed_in([*arguments, *keywords.values()])).texts
            self.show(Facts(typed=tuple(text for text in texts if not text.text.isidentifier())), place)
        for keyword, facts in keywords.items():
            if facts.typed and _SHOWN_KEYWORD.fullmatch(keyword):
                self.show(facts if function in _SHOWING else Facts(typed=facts.texts), place)

    def show(self, facts: Facts, place: Place) -> None:
        """`facts` are drawn or printed at `place`."""
        for typed in facts.typed:
            if self.shown and typed.text.replace(".", "").isdigit() and typed.place != place:
                continue  # `k = 4`, then `print(k)`: the reader sees where it comes from
            where = "" if typed.place == place else f" (it is shown at {place})"
            self.findings.check_numbers(self._undeclared(typed.text), [typed.place], self._declare + where)

    def _check_computed(self, function: str, given: Facts, place: Place) -> None:
        if given.literal and all(map(self.is_literal, given.imports)):
            message = f"{function}() is given a typed value as if it were computed. Compute it from the data"
            self.findings.report(place, "literal", f"{message}, or use setting() if you chose it.")
        elif function == "name":
            self.show(Facts(typed=given.texts), place)

    def _check_claim(self, function: str, node: ast.Call, predicate: Facts, place: Place) -> None:
        if predicate.is_fixed:
            message = f"The predicate of this {function}() comes out the same whatever the data. Test the sentence."
            self.findings.report(place, "idle claim", message)
        for wording in [*node.args, *(keyword.value for keyword in node.keywords)][1:]:
            if isinstance(wording, ast.Constant) and isinstance(wording.value, str):
                if not re.search("[가-힣]", wording.value):  # Korean strings have been checked
                    self.findings.check_numbers(wording.value, [place], "[…]{.const}, outside the claim")
            else:
                message = f"The text of {function}() must be a plain string. Put values beside it, each inline."
                self.findings.report(place, "claim text", message)
