
# The rest is what the engine needs.
project:
  type: book
  output-dir: _book
  execute-dir: project
  # Plain `quarto render` runs the same checks as `lessonbook build` through these two.
  pre-render: code/pre_render.py
  post-render: code/post_render.py

jupyter: python3
execute:
  echo: false
  freeze: false
  daemon: false

# Without this, text between two tildes is read as a subscript.
from: markdown-subscript

filters:
  - at: pre-ast
    path: theme/filters/lessonbook.lua

format:
  html:
    theme: theme/scss/book.scss
    html-math-method: mathml
    toc-depth: 3
    # Each of these would add a script to every page, and time to every render.
    anchor-sections: false
    citations-hover: false
    code-annotations: false
    code-copy: false
    crossrefs-hover: false
    footnotes-hover: false
  typst:
    template: theme/typst/template.typ
    font-paths: .lessonbook/fonts
    syntax-highlighting: idiomatic
    pdf-standard: ua-1
