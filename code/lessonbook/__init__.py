"""The engine of books in which no number is typed and no conclusion goes unchecked."""

__version__ = "0.5.0"
