"""`lessonbook compare`: the ledger held against other numbers."""
