book:
  title: My lesson book
  output-file: book
  chapters:
    - index.qmd
    - chapters/vote.qmd

lessonbook:
  # false leaves the model answers out of everything in _book/.
  answers: true

lang: en
