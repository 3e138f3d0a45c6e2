"""This book's own code. Chapters import it as `book`."""
