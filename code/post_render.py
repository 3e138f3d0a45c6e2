"""Quarto's post-render hook."""

from lessonbook.outputs.plain_quarto.hooks import after_render, run_hook

run_hook(after_render)
