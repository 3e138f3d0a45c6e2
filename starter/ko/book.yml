book:
  title: 나의 수업
  output-file: book
  chapters:
    - index.qmd
    - chapters/vote.qmd

lessonbook:
  # false leaves the model answers out of everything in _book/.
  answers: true

lang: ko
# Quarto's own words, where a textbook has others
language:
  ko:
    crossref-eq-prefix: 식
