"""What Python code may not do with a literal: hand it to the ledger, rest a claim on it, or show its digits."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lessonbook.checks.findings import Findings, has_digit, typed_numbers, without
from lessonbook.checks.literals import Scope, Typed
from lessonbook.checks.markdown import Markdown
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
_NUMBERING = re.compile(r"^\s*\(?\d[.)] ")
_PATH = re.compile(r".*\.(?:csv|json|xlsx|txt|png|svg|pdf|qmd)")
_WORDED = re.compile(r"[가-힣]|^[A-Za-z ]+:? [−-]?\d+\.\d+%?$")  # text that is meant for a reader, wherever it goes
_LOOKUPS = frozenset({"isin", "query", "groupby", "drop", "get", "rename", "replace", "map", "sort_values", "contains"})
_ENTERING = ("number", "name", "setting")
IN_SHOWN_CODE = '`#| const: ["…"]` at the top of the chunk, with all of them in one list'


def _is_idle(test: ast.expr, scope: Scope) -> bool:
    match test:
        case ast.BoolOp(ast.Or(), parts):
            return any(_is_idle(part, scope) for part in parts)
        case ast.Compare(left, [_], [right]) if ast.dump(left) == ast.dump(right):
            return True
    return not any(isinstance(part, ast.Attribute) for part in ast.walk(test)) and scope.know(test).is_literal


def _argument(call: ast.Call, position: int, *names: str) -> ast.expr | None:
    named = (keyword.value for keyword in call.keywords if keyword.arg in names)
    return call.args[position] if position < len(call.args) else next(named, None)


def _numbers(*nodes: ast.AST | None) -> list[str]:
    """All that the literals in this code hold."""
    literals = [part.value for node in nodes if node for part in ast.walk(node) if isinstance(part, ast.Constant)]
    return [number for literal in literals for _, number in typed_numbers(str(literal))]


@dataclass
class Rules:
    findings: Findings
    scope: Scope
    shown: bool = False  # the code is itself on the page, where its literals are what they seem
    declared: list[str] = field(default_factory=list)
    _in_code: list[str] = field(default_factory=list)

    def check(self, statements: list[ast.stmt], first: Place, *, shows_last: bool = False) -> None:
        """Read code whose first line is at `first`."""
        self.scope.first = first
        self._in_code = _numbers(*statements) if self.shown else []
        for statement, scope in self.scope.read(statements):
            match statement:
                case ast.Expr(value) if shows_last and statement is statements[-1]:
                    self._show(value, scope)
                case ast.Raise() | ast.Assert() | ast.Expr(ast.Constant()):  # these speak to the author
                    continue
            for part in ast.iter_child_nodes(statement):
                self._visit(part, scope)
        if self.shown:
            self.scope.variables = {name: known._replace(typed=()) for name, known in self.scope.variables.items()}

    def _visit(self, node: ast.AST, scope: Scope, *, looks_up: bool = False) -> None:
        parts = [(part, looks_up) for part in ast.iter_child_nodes(node)]
        match node:
            case ast.stmt():
                return  # it has its own turn
            case ast.Constant(str(text)) if not self.shown:
                self.findings.check_names(without(text, self.declared), [scope.place(node)], self._declare)
                if _WORDED.search(text) and not looks_up and not _PATH.fullmatch(text):
                    self._check_text(Typed(text, scope.place(node), True))
            case ast.Call():
                parts = list(self._call(node, scope))
            case ast.Compare():
                parts = [(part, True) for part, _ in parts]
            case ast.Subscript(owner, index):
                parts = [(owner, looks_up), (index, True)]
            case ast.ListComp() | ast.GeneratorExp() | ast.DictComp() | ast.SetComp() | ast.Lambda():
                scope = scope.inside(node)
        for part, is_lookup in parts:
            self._visit(part, scope, looks_up=is_lookup)

    def _call(self, call: ast.Call, scope: Scope) -> Iterator[tuple[ast.AST, bool]]:
        """Check a call. Gives the parts that are still to be read, and whether each only looks something up."""
        callee, own, place = scope.dotted(call.func), scope.own_function(call), scope.place(call)
        function, done = callee.rpartition(".")[2], list[ast.expr | None]()
        given = [*call.args, *(keyword.value for keyword in call.keywords)]
        if cause := unrepeatable(callee, call):
            self.findings.report(place, "unrepeatable", cause)
        if own == "constant":
            text, why = (self._source(_argument(call, *each)) for each in ((0, "text"), (1, "why")))
            self.findings.declare(text, place, why=why, excuse="code")
            return
        if own in ("claim", "either") and given:
            done += self._check_claim(own, given[0], given[1:], scope)
        elif own in _ENTERING:
            done += [self._check_entry(own, call, scope)]
        elif function in _SHOWING or callee == "sys.stdout.write":
            is_unpacked = any(isinstance(each, ast.Starred) for each in call.args)  # which hides the positions
            positional = call.args[-1:] if is_unpacked else call.args[_SHOWING.get(function, _FIRST)]
            for shown in (*positional, *(keyword.value for keyword in call.keywords if keyword.arg == "s")):
                self._show(shown, scope)
        elif function in _CATEGORIES and call.args:
            self._show(call.args[0], scope, only_text=True)
        for keyword in call.keywords:
            if _SHOWN_KEYWORD.fullmatch(keyword.arg or "") or (own, keyword.arg) == ("listing", "each"):
                self._show(keyword.value, scope, only_text=function not in _SHOWING)
        yield from ((part, function in _LOOKUPS or own == "tie") for part in (call.func, *given) if part not in done)

    @staticmethod
    def _source(node: ast.expr | None) -> str:
        return "" if node is None else str(node.value) if isinstance(node, ast.Constant) else ast.unparse(node)

    @property
    def _declare(self) -> str:
        return IN_SHOWN_CODE if self.shown else "put constant() around the whole of this literal"

    def _check_text(self, typed: Typed, excused: list[str] | None = None) -> None:
        text = typed.text if "$" in typed.text else _FORMAT_FIELD.sub(" ", typed.text)
        seen = without(_NUMBERING.sub("", text), [*self.declared, *(excused or ())])
        self.findings.check_numbers(seen, [typed.place], self._declare)

    def _show(self, node: ast.expr, scope: Scope, *, only_text: bool = False) -> None:
        for typed in scope.know(node).typed:
            if not self.shown and (typed.is_text or not only_text):
                self._check_text(typed)
            elif self.shown and typed.is_text and not isinstance(node, ast.Name | ast.Call):
                # `print("상위 5개", x.head(5))`: the reader sees where the number comes from.
                own = [number for _, number in typed_numbers(typed.text)]
                self._check_text(typed, [each for each in own if self._in_code.count(each) > own.count(each)])

    def _check_entry(self, function: str, call: ast.Call, scope: Scope) -> ast.expr | None:
        """Returns the meaning, if that needs no more reading."""
        result = _argument(call, 1, "result", "text", "chosen")
        known = scope.know(result) if result else None
        if known and result and function != "setting":
            if known.is_literal or any(not each.is_text and len(each.text) > 1 for each in known.typed):
                message = f"{function}() is given a typed value as if it were computed. Compute it from the data"
                self.findings.report(scope.place(call), "literal", f"{message}, or use setting() if you chose it.")
            elif function == "name":
                self._show(result, scope, only_text=True)
        match meaning := _argument(call, 2, "meaning"):
            case ast.Constant(str(text)) if not self.shown and has_digit(text):
                self._check_text(Typed(text, scope.place(meaning), True), _numbers(_argument(call, 0, "key"), result))
                return meaning
        return None

    def _check_claim(self, function: str, test: ast.expr, wordings: list[ast.expr], scope: Scope) -> list[ast.expr]:
        """Returns the wordings that need no more reading."""
        if _is_idle(test, scope):
            message = f"The predicate of this {function}() comes out the same whatever the data. Test the sentence."
            self.findings.report(scope.place(test), "idle claim", message)
        # A threshold may be named in the words if it is the test's own.
        thresholds = [float(each) for each in _numbers(test) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", each)]
        tested = [spelled for each in thresholds for spelled in (f"{each:g}", f"{each:,g}", f"{each * 100:g}%")]
        for wording in wordings:
            if isinstance(wording, ast.Constant) and isinstance(wording.value, str):
                for threshold in {number for _, number in typed_numbers(wording.value)}.intersection(tested):
                    self.findings.declare(threshold, scope.place(wording), excuse="notation")
                Markdown(self.findings, without(wording.value, tested), [scope.place(wording)]).check()
            elif not (isinstance(wording, ast.Call) and scope.own_function(wording) == "constant"):
                message = f"The text of {function}() must be a plain string. Put values beside it, each inline."
                self.findings.report(scope.place(wording), "claim text", message)
        return [wording for wording in wordings if isinstance(wording, ast.Constant)]
