"""`lessonbook import`, and what a book's importer must provide."""
