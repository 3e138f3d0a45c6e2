"""Quarto's pre-render hook."""

from lessonbook.outputs.plain_quarto.hooks import before_render, run_hook

run_hook(before_render)
