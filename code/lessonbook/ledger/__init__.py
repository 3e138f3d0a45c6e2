"""Values, claims and their places in the text."""
