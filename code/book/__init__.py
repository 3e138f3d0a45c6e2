"""This book's own code: its importers, analyses, settings, plots and audit sheet."""
