"""What common functions and methods do with literals. Any other function is taken to compute."""

from lessonbook.checks.facts import COMPUTED, LITERAL, Facts, as_text, made_of, sequence_of, typed_in

# Functions whose result shows the digits of their first argument.
_CONVERSIONS = frozenset(
    {"float", "int", "round", "abs", "list", "tuple", "set", "sorted", "reversed", "Decimal", "Fraction", "array"}
    | {"asarray", "float64", "float32", "int64", "int32", "around", "Series", "DataFrame", "literal_eval", "eval"}
)
_TO_TEXT = frozenset({"str", "repr", "format", "format_number", "fill", "dedent", "escape"})
_ARITHMETIC = frozenset(
    {"min", "max", "sum", "len", "range", "pow", "divmod", "all", "any", "mean", "median", "sqrt", "comb"}
    | {"floor", "ceil", "isclose", "allclose", "arange", "log", "exp", "prod", "loads"}
)
_TEXT_METHODS = frozenset({"strip", "lstrip", "rstrip", "upper", "lower", "title", "replace", "split", "copy", "get"})


def method_result(owner: Facts, method: str, given: list[Facts]) -> Facts:
    if owner.members and method in ("items", "values"):
        values = list(owner.members.values())
        if method == "items" and owner.items and len(owner.items) == len(values):
            return sequence_of([sequence_of(pair) for pair in zip(owner.items, values, strict=True)])
        return sequence_of(values) if method == "values" else COMPUTED
    if method in ("format", "join"):
        return made_of([owner, *given], as_text(typed_in([owner, *given])))
    return made_of([owner, *given], owner.typed if method in _TEXT_METHODS else ())


def function_result(function: str, arguments: list[Facts], keywords: dict[str, Facts]) -> Facts:
    given = [*arguments, *keywords.values()]
    first = arguments[0] if arguments else COMPUTED
    if function in ("zip", "enumerate") and arguments:
        whole = made_of(arguments)
        row = [whole, first.item()] if function == "enumerate" else [argument.item() for argument in arguments]
        return whole._replace(items=[sequence_of(row)])
    if function == "dict" and not arguments:
        whole = made_of(given, typed_in(given))
        return whole._replace(members=dict(keywords.items()), items=[LITERAL] * len(keywords))
    if function in _CONVERSIONS:
        return made_of(arguments, first.typed)._replace(items=first.items)
    if function in _TO_TEXT:
        return made_of(arguments, as_text(first.typed))
    if function == "bool":
        return first
    if function in ("all", "any") and first.items and all(item.settled for item in first.items):
        return Facts(settled=True)
    return made_of(given) if function in _ARITHMETIC else COMPUTED
