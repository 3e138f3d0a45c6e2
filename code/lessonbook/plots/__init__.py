"""One function for each figure, and one theme."""
