"""Official files in, tidy tables out."""
