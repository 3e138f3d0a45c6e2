"""The worksheet, its teacher's edition and the notebook, cut from the chapters."""
