"""What this book's chapters share: its settings, and the analyses applied to its tables."""
