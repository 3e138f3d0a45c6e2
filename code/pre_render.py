"""Quarto's pre-render hook."""

from lessonbook.build.plain_quarto import before_render, run_hook

run_hook(before_render)
