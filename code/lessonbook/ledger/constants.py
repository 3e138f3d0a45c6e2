"""Declaring typed text in Python code."""


def constant(text: str, why: str = "") -> str:
    """`text`, declared to be independent of the data. The source check finds the call and lists it."""
    return text
