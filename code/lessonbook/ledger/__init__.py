"""Values, claims and their places in the text. Knows nothing of any one lesson."""
