"""What a reviewer gets: the ledger as tables, and comparisons between ledgers."""
