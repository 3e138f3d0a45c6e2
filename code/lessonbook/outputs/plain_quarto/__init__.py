"""The checks under plain `quarto render` and `quarto preview`, which run the chapters themselves."""
