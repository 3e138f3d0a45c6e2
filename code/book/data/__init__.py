"""Official subway and retail files in, tidy tables out."""
