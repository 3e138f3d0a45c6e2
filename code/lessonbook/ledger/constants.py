"""Declaring typed text in Python code."""


class Declared(str):
    """Text that `table` takes although it has digits."""


def constant(text: str, why: str = "") -> str:
    """`text`, declared to be independent of the data. The source check finds the call and lists it."""
    return Declared(text)
