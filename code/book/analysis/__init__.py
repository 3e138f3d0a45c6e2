"""Pure functions on arrays and frames. Imports nothing else of the project."""
