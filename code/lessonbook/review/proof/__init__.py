"""A typesetter's proof held against the ledger."""
