project:
  type: book
  output-dir: _book
  execute-dir: project
  # Plain `quarto render` runs the same checks as `lessonbook build` through these two.
  pre-render: code/pre_render.py
  post-render: code/post_render.py

lessonbook:
  # false leaves the model answers out of everything in _book/.
  answers: true
  # Names that come from the data, and so may not be typed. An everyday word counts only with the suffix.
  names:
    - file: data/subway.csv
      column: station
      suffix: 역
      everyday: [강변, 교대, 구의, 군자, 남성, 내방, 대치, 동작, 모란, 미사, 미아, 발산,
        방이, 방화, 산성, 상계, 상도, 상수, 수유, 시청, 신사, 신정, 신흥, 약수, 오금, 온수, 이대, 이수, 일원,
        장지, 중계, 중화, 증산, 지축, 청구, 하계]
    - file: data/product_names.csv
      column: korean
  # What this book plugs into the engine
  importers: [book.data.importers:SUBWAY, book.data.importers:RETAIL]
  sheets: [book.review.audit:add_audit_sheets]
  plot-style: book.plots.theme:apply_theme
  simulators: theme/book/simulators
  cover: theme/book/cover.typ

lang: ko
language:
  ko:
    crossref-eq-prefix: 식

book:
  title: 정답지가 없는 분석은 어떻게 채점할까
  subtitle: 군집과 연관 규칙을 평가하는 세 가지 자
  output-file: book
  search:
    keyboard-shortcut: ["/"]
  chapters:
    - index.qmd
    - chapters/stations.qmd
    - chapters/kmeans.qmd
    - chapters/rules.qmd
    - chapters/silhouette.qmd
    - chapters/lesson.qmd
    - chapters/readings.qmd
  appendices:
    - chapters/answers.qmd
    - chapters/teachers.qmd
    - chapters/method.qmd
    - chapters/earlier.qmd
    - chapters/versions.qmd

jupyter: python3
execute:
  echo: false
  freeze: false
  daemon: false

# Without this, 7~9시·17~19시 is read as a subscript.
from: markdown-subscript

filters:
  - at: pre-ast
    path: theme/filters/lessonbook.lua

format:
  html:
    theme: [theme/scss/book.scss, theme/book/simulators.scss]
    html-math-method: mathml
    toc-depth: 3
    language:
      ko:
        toc-title-document: 이 쪽의 차례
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
