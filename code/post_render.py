"""Quarto's post-render hook."""

from lessonbook.build.plain_quarto import after_render, run_hook

run_hook(after_render)
