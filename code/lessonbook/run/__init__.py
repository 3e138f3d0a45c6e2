"""Running the chapters: kernels, journals, and what a chapter depends on."""
