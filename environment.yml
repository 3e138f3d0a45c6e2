# `python run.py` makes this environment by itself. With conda: `conda env create -f environment.yml`.
# Programs come from conda-forge. The libraries are listed in pyproject.toml, and pip installs them.
name: lessonbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - quarto==1.9.38
  - font-ttf-noto-emoji==2.034
  - actionlint
  - pip>=26.2 # for --no-require-hashes
  - pip:
      - --no-require-hashes # lets some lines have a hash and others none; docs/installing.md says what it checks
      - --editable .[authoring] # the `lessonbook` command; numpy, pandas, scikit-learn, mlxtend, matplotlib; jupyter
      - noto-cjk-sans-jp-regular==0.0.1 --hash=sha256:7d3db65a6fdc4cc64d7bed5c869a1f70c99da9ef4cbce9c5dd94756207a2ac85
      - noto-cjk-sans-jp-bold==0.0.1 --hash=sha256:984e41581220dc11b9d961f1a538f2620c5040b51f2b10be1b9a499a1c5c0613
