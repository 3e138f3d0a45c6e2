"""For each chunk: the code that its results come from, and the data files behind them."""

import ast
from functools import cache

from lessonbook.ledger.journal import Names, Step
from lessonbook.ledger.records import DataFile, Origin, Snippet

_MOST_SNIPPETS = 8


@cache
def names_in(code: str) -> Names:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except SyntaxError:  # an IPython magic
        return (), ()
    variables = [node for node in nodes if isinstance(node, ast.Name)]
    used = [node.id for node in variables] + [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    local = {id(name) for node in nodes if isinstance(node, ast.comprehension) for name in ast.walk(node.target)}
    bound = [node.id for node in variables if isinstance(node.ctx, ast.Store) and id(node) not in local]
    bound += [node.name for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
    return tuple(dict.fromkeys(used)), tuple(bound)


class Origins:
    """Follows variables from chunk to chunk, in the order that they ran."""

    def __init__(self) -> None:
        self._data: dict[str, frozenset[DataFile]] = {}  # by variable
        self._bound_in: dict[str, Snippet] = {}  # by variable
        self._functions: dict[str, Snippet] = {}  # by name

    def of(self, snippet: Snippet, step: Step | None = None) -> Origin:
        """The origin of `snippet`, run after the chunks seen so far. With its `step`, it counts as seen."""
        used, bound = step.names if step else names_in(snippet.code)
        ran, read = (step.functions, frozenset(step.files)) if step else ([], frozenset())
        self._functions.update(ran)
        data = read.union(*(self._data.get(word, ()) for word in used))
        named = [self._functions[word] for word in used if word in self._functions]
        earlier = [self._bound_in[word] for word in used if word in self._bound_in]
        code = list(dict.fromkeys([snippet, *named, *(function for _, function in ran), *earlier]))
        for word in self._data.keys() & used:  # an object that loads its file lazily carries it from here on
            self._data[word] |= read
        for word in bound if step else ():
            self._data[word], self._bound_in[word] = data, snippet
        return Origin(tuple(code[:_MOST_SNIPPETS]), tuple(sorted(data, key=lambda file: file.file)))
