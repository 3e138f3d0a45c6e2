"""What a reviewer works with: the ledger as tables, and its comparison with other numbers."""
