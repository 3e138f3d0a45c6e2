"""Calls whose result can change while no file of the project does, so that a kept result would go stale unseen."""

import ast
import re

_GENERATOR = re.compile(r"numpy\.random\.(?:default_rng|RandomState)|random\.Random")
_CLOCK = re.compile(r"(?:datetime\.\w+|pandas\.Timestamp)\.(?:now|utcnow|today)")
_DOWNLOAD = re.compile(r"pandas\.read_\w+|numpy\.(?:loadtxt|genfromtxt)|urllib\..*|requests\..*")


def unrepeatable(callee: str, call: ast.Call) -> str:
    """The cause and the remedy, or nothing. The global generators need no seed: every chapter starts with one."""
    given = [*call.args, *(keyword.value for keyword in call.keywords)]
    first = ast.unparse(given[0]) if given else "None"
    if _GENERATOR.fullmatch(callee) and first == "None":
        return f"{callee}() without a seed gives other numbers at every run. Give it a seed."
    if _CLOCK.fullmatch(callee):
        return f"{callee}() gives another result at every run. Take the date from the data."
    if _DOWNLOAD.fullmatch(callee) and re.match(r"f?'https?://", first):
        return "What is at this address can change unseen. Save the file in data/ and read it there."
    return ""
