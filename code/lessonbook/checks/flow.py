"""Follows literals through Python code without running it: variables, containers, loops and helper functions."""

import ast
from collections.abc import Iterator, Sequence
from typing import Protocol

from lessonbook.checks.facts import COMPUTED, LITERAL, Facts, Typed, any_of, as_text, made_of, sequence_of, typed_in
from lessonbook.checks.library import function_result, method_result
from lessonbook.checks.tautologies import is_idle, negation
from lessonbook.problems import Place

_FILLING_METHODS = frozenset({"append", "extend", "insert", "add", "update", "setdefault"})
_DEEPEST_CALL = 3


class Observer(Protocol):
    def string(self, text: str, place: Place, *, korean: bool, is_key: bool) -> bool:
        """Look at a string literal, and say whether to follow it."""

    def declaration(self, node: ast.Call, place: Place) -> None:
        """Look at a call of `constant`, whose arguments are not followed."""

    def call(
        self, node: ast.Call, place: Place, callee: str, arguments: Sequence[Facts], keywords: dict[str, Facts]
    ) -> None:
        """Look at any other call. `callee` is a dotted name, or `.method`."""


def own_function(callee: str) -> str:
    """`number` for this package's `number`, however it was imported; nothing for another library's."""
    module, _, function = callee.rpartition(".")
    return function if callee == function or module.partition(".")[0] == "lessonbook" else ""


def without_docstrings(statements: list[ast.stmt]) -> list[ast.stmt]:
    return [node for node in statements if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))]


def _has_hangul(text: str) -> bool:
    return not text.isascii() and any("가" <= letter <= "힣" for letter in text)


def _assigned_names(statements: list[ast.stmt]) -> Iterator[str]:
    for statement in statements:
        targets = [statement.target] if isinstance(statement, ast.AugAssign) else getattr(statement, "targets", [])
        yield from (target.id for target in targets if isinstance(target, ast.Name))
        yield from _assigned_names(getattr(statement, "body", []) + getattr(statement, "orelse", []))


class Flow:
    """One namespace: a chapter's or a module's."""

    def __init__(self, observer: Observer, package: str = "") -> None:
        self.observer, self.package = observer, package
        self.names: dict[str, Facts] = {}
        self._first = Place("", 1)
        self._defined_at: dict[ast.AST, Place] = {}
        self._unread: list[ast.FunctionDef | ast.Lambda] = []
        self._returns: list[list[Facts]] = []

    def run(self, statements: list[ast.stmt], first: Place) -> Facts:
        """Follow code whose first line is at `first`. Returns its last expression's value."""
        self._first = first
        last = self._block(statements)
        while self._unread:  # last of all, as a function may use names that are bound below it
            self._enter(self._unread.pop(), [], {})
        return last

    def _place(self, node: ast.expr) -> Place:
        return Place(self._first.file, self._first.line + node.lineno - 1)

    # Statements

    def _block(self, statements: list[ast.stmt]) -> Facts:
        last = COMPUTED
        for statement in statements:
            last = self._statement(statement) or COMPUTED
        return last

    def _statement(self, node: ast.stmt) -> Facts | None:
        match node:
            case ast.Expr(value):
                return self.evaluate(value)
            case ast.Assign(targets, value):
                facts = self.evaluate(value)
                for target in targets:
                    self._bind(target, facts)
            case ast.AnnAssign(target, _, value) if value:
                self._bind(target, self.evaluate(value))
            case ast.AugAssign(target, operator, value):
                self._bind(target, self._operation(target, operator, value))
            case ast.Return(value) if value and self._returns:
                self._returns[-1].append(self.evaluate(value))
            case ast.FunctionDef(name):
                self.names[name] = self._define(node)
            case ast.ClassDef():
                outer, self.names = self.names, dict(self.names)
                self._block(without_docstrings(node.body))
                own: dict[object, Facts] = {
                    f".{name}": self.names[name] for name in _assigned_names(node.body) if name in self.names
                }
                self.names = outer | {node.name: Facts(members=own)}
            case ast.Import() | ast.ImportFrom():
                self._import(node)
            case ast.For() | ast.While():
                self._loop(node)
            case ast.With(items, body):
                for item in items:
                    self.evaluate(item.context_expr)
                    self._bind(item.optional_vars, COMPUTED)
                self._block(body)
            case ast.If() | ast.Try() | ast.Match():
                for test in filter(None, (getattr(node, "test", None), getattr(node, "subject", None))):
                    self.evaluate(test)
                for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                    for field in ("body", "orelse", "finalbody"):
                        self._branch(getattr(part, field, []))
        return None  # what `raise` and `assert` say is for the author, and is not read

    def _import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                base = self.package.rsplit(".", node.level - 1)[0] if node.level else ""
                bound, full = alias.asname or alias.name, ".".join(filter(None, (base, node.module, alias.name)))
            else:
                bound = alias.asname or alias.name.partition(".")[0]
                full = alias.name if alias.asname else bound
            self.names[bound] = Facts(True, frozenset({full}), name=full)

    def _loop(self, node: ast.For | ast.While) -> None:
        item = self.evaluate(node.iter).item() if isinstance(node, ast.For) else None
        for name in _assigned_names(node.body):  # a counter starts as a literal, and does not stay one
            self.names[name] = Facts(typed=self.names.get(name, COMPUTED).texts)
        if isinstance(node, ast.While):
            self.evaluate(node.test)
        elif item:
            self._bind(node.target, item)
        self._branch(node.body + node.orelse)

    def _branch(self, statements: list[ast.stmt]) -> None:
        """What is set under a condition depends on that condition, and so is no longer a literal."""
        before = dict(self.names) if statements else self.names
        self._block(statements)
        for name, facts in self.names.items() if statements else ():
            if facts is not before.get(name) and not (facts.name or facts.function):
                self.names[name] = Facts(typed=facts.texts + before.get(name, COMPUTED).texts)

    def _bind(self, target: ast.expr | None, facts: Facts) -> None:
        match target:
            case ast.Name(name):
                self.names[name] = facts
            case ast.Tuple(parts) | ast.List(parts):
                members = facts.members if facts.members and len(facts.members) == len(parts) else {}
                for index, part in enumerate(parts):
                    self._bind(part, members.get(index) or facts.item())
            case ast.Starred(part):
                self._bind(part, facts)
            case ast.Subscript(ast.Name(name), ast.Constant(key)):
                self.evaluate(target)
                self._set_member(name, key, facts)
            case ast.Attribute(ast.Name(name), attribute):
                self._set_member(name, f".{attribute}", facts)
            case ast.Subscript(owner) | ast.Attribute(owner):
                self.evaluate(target)
                self._fill(owner, [facts])

    def _set_member(self, name: str, key: object, facts: Facts) -> None:
        old = self.names.get(name, COMPUTED)
        members = {**(old.members or {}), key: facts}
        self.names[name] = Facts(typed=old.texts + facts.texts, members=members, name=old.name)

    def _fill(self, container: ast.expr, added: Sequence[Facts]) -> None:
        while isinstance(container, ast.Subscript | ast.Attribute):
            container = container.value
        if isinstance(container, ast.Name) and (old := self.names.get(container.id)) and not old.name:
            self.names[container.id] = Facts(typed=old.texts + Facts(typed=typed_in(added)).texts)

    # Functions

    def _define(self, node: ast.FunctionDef | ast.Lambda) -> Facts:
        if node not in self._defined_at:
            self._defined_at[node] = self._first
            if self._returns:  # read at once, while the names around it are at hand
                self._enter(node, [], {})
            else:
                self._unread.append(node)
        return Facts(function=node, settled=True)

    def _enter(
        self, function: ast.FunctionDef | ast.Lambda, arguments: Sequence[Facts], keywords: dict[str, Facts]
    ) -> Facts:
        outer = self.names, self._first
        self.names, self._first = dict(self.names), self._defined_at[function]
        signature = function.args
        positional = [parameter.arg for parameter in signature.posonlyargs + signature.args]
        others = [
            parameter.arg for parameter in (*signature.kwonlyargs, signature.vararg, signature.kwarg) if parameter
        ]
        defaults = [
            *zip(reversed(positional), reversed(signature.defaults), strict=False),
            *zip(others, signature.kw_defaults, strict=False),
        ]
        texts = {name: Facts(typed=self.evaluate(default).texts) for name, default in defaults if default}
        self.names |= dict.fromkeys(positional + others, COMPUTED) | texts
        self.names |= dict(zip(positional, arguments, strict=False)) | keywords
        self._returns.append([])
        if isinstance(function, ast.Lambda):
            self._returns[-1].append(self.evaluate(function.body))
        else:
            self._block(without_docstrings(function.body))
        returns = self._returns.pop()
        self.names, self._first = outer
        return returns[0] if len(returns) == 1 else Facts(typed=any_of(returns).texts)

    def _call(self, node: ast.Call) -> Facts:
        method = node.func.attr if isinstance(node.func, ast.Attribute) else ""
        owner = self.evaluate(node.func.value if isinstance(node.func, ast.Attribute) else node.func)
        callee = f"{owner.name}.{method}" if method else owner.name
        if own_function(callee) == "constant":
            self.observer.declaration(node, self._place(node))
            return LITERAL
        arguments = [self.evaluate(argument) for argument in node.args]
        keywords = {keyword.arg or "": self.evaluate(keyword.value) for keyword in node.keywords}
        for key, member in (keywords.pop("", COMPUTED).members or {}).items():
            keywords[str(key)] = member
        if any(isinstance(argument, ast.Starred) for argument in node.args):
            arguments = self._unpacked(node.args, arguments)
        self.observer.call(node, self._place(node), callee, arguments, keywords)
        given = [*arguments, *keywords.values()]
        if method and not owner.name and isinstance(node.func, ast.Attribute):
            if method in _FILLING_METHODS:
                self._fill(node.func.value, given)
            return method_result(owner, method, given)
        if owner.function:
            worth_entering = not given or any(facts.typed or facts.literal for facts in given)
            enter = worth_entering and len(self._returns) < _DEEPEST_CALL
            return self._enter(owner.function, arguments, keywords) if enter else COMPUTED
        return function_result(callee.rpartition(".")[2], arguments, keywords)

    @staticmethod
    def _unpacked(nodes: list[ast.expr], arguments: list[Facts]) -> list[Facts]:
        unpacked: list[Facts] = []
        for node, facts in zip(nodes, arguments, strict=True):
            # Of unknown length, it is most often a point: `ax.text(*point, "…")`.
            unpacked += (
                (facts.members or {0: facts, 1: COMPUTED}).values() if isinstance(node, ast.Starred) else [facts]
            )
        return unpacked

    # Expressions

    def evaluate(self, node: ast.expr) -> Facts:
        match node:
            case ast.Name(name):
                return self.names.get(name) or Facts(name=name)
            case ast.Constant(value):
                return self._constant(node, isinstance(value, str) and _has_hangul(value))
            case ast.Call():
                return self._call(node)
            case ast.Attribute(value, attribute):
                owner = self.evaluate(value)
                name = f"{owner.name}.{attribute}"
                if owner.members and f".{attribute}" in owner.members:
                    return owner.members[f".{attribute}"]
                return Facts(owner.literal, frozenset({name}), name=name) if owner.name else made_of([owner])
            case ast.BinOp(left, operator, right):
                return self._operation(left, operator, right)
            case ast.Subscript(value, index):
                return self._subscript(self.evaluate(value), index)
            case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
                return sequence_of([self.evaluate(part) for part in parts])
            case ast.JoinedStr(parts):
                korean = any(isinstance(part, ast.Constant) and _has_hangul(str(part.value)) for part in parts)
                pieces = [self._constant(p, korean) if isinstance(p, ast.Constant) else self.evaluate(p) for p in parts]
                return made_of(pieces, as_text(typed_in(pieces)))
            case ast.UnaryOp(_, value) | ast.FormattedValue(value) | ast.Starred(value):
                return self.evaluate(value)
            case ast.Dict(keys, values):
                return self._dictionary(keys, values)
            case ast.Compare(left, _, rights):
                return made_of([self.evaluate(side) for side in (left, *rights)])._replace(settled=is_idle(node))
            case ast.BoolOp():
                return self._logic(node)
            case ast.IfExp(test, body, otherwise):
                choices = [self.evaluate(part) for part in (test, body, otherwise)]
                return made_of(choices, Facts(typed=typed_in(choices[1:])).texts)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node)
            case ast.Lambda():
                return self._define(node)
            case ast.NamedExpr(target, value):
                self.names[target.id] = self.evaluate(value)
                return self.names[target.id]
        return made_of([self.evaluate(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)])

    def _constant(self, node: ast.Constant, korean: bool, is_key: bool = False) -> Facts:
        value = node.value
        if isinstance(value, str):
            followed = self.observer.string(value, self._place(node), korean=korean, is_key=is_key)
        else:
            followed = isinstance(value, int | float) and not isinstance(value, bool)
        return (
            Facts(True, typed=(Typed(str(value), self._place(node), isinstance(value, str)),)) if followed else LITERAL
        )

    def _operation(self, left: ast.expr, operator: ast.operator, right: ast.expr) -> Facts:
        one, other = self.evaluate(left), self.evaluate(right)
        typed = one.texts + other.texts
        if isinstance(operator, ast.Mod) and isinstance(left, ast.Constant) and isinstance(left.value, str):
            typed = as_text(one.typed + other.typed)
        elif one.literal and other.literal and one.typed and other.typed:
            typed = one.typed + other.typed
        settled = isinstance(operator, ast.BitOr) and (one.is_fixed or other.is_fixed)
        result = made_of([one, other], typed)
        return result._replace(settled=True) if settled else result

    def _subscript(self, owner: Facts, index: ast.expr) -> Facts:
        if isinstance(index, ast.Constant):
            key = self._constant(index, korean=False, is_key=True)
            if owner.members and index.value in owner.members:
                return owner.members[index.value]
        else:
            key = self.evaluate(index)
        return made_of([owner, key], owner.typed)

    def _dictionary(self, keys: list[ast.expr | None], values: list[ast.expr]) -> Facts:
        names = [self.evaluate(key) if key else COMPUTED for key in keys]
        parts = [self.evaluate(value) for value in values]
        labels = [key.value if isinstance(key, ast.Constant) else key for key in keys]
        whole = made_of(names + parts, typed_in(parts))
        return whole._replace(members=dict(zip(labels, parts, strict=True)), items=names)

    def _logic(self, node: ast.BoolOp) -> Facts:
        parts = [self.evaluate(value) for value in node.values]
        fixed = [part.is_fixed for part in parts]
        settled = all(fixed)
        if isinstance(node.op, ast.Or):
            sources = {ast.unparse(value) for value in node.values}
            settled = any(fixed) or any(negation(value) in sources for value in node.values)
        return made_of(parts, Facts(typed=typed_in(parts)).texts)._replace(settled=settled)

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Facts:
        outer, self.names = self.names, dict(self.names)
        inputs = []
        for generator in node.generators:
            inputs.append(self.evaluate(generator.iter))
            self._bind(generator.target, inputs[-1].item())
            inputs += [self.evaluate(condition) for condition in generator.ifs]
        parts = [
            self.evaluate(part) for part in ((node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,))
        ]
        self.names = outer
        whole = made_of(inputs + parts, parts[-1].typed)
        return whole._replace(items=parts[:1], settled=isinstance(node, ast.GeneratorExp))
