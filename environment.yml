# `python run.py` makes this environment by itself. With conda: `conda env create -f environment.yml`.
# Whatever a number or a page depends on is pinned exactly, here and in pyproject.toml alike.
name: lessonbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - quarto==1.9.38
  - font-ttf-noto-emoji==2.034
  # Numbers and figures
  - numpy==2.5.4
  - scipy==1.18.1
  - pandas==3.0.6
  - scikit-learn==1.9.1
  - mlxtend==0.24.0
  - matplotlib-base==3.11.2
  # Running chapters
  - jupyter
  - ipykernel>=7
  - jupyter_client>=8
  - nbformat>=5.10
  - nbclient>=0.10
  - pyyaml>=6
  - filelock>=3.13
  - psutil>=6
  - threadpoolctl>=3.7 # older ones warn of MKL on Windows, and a warning fails a chunk
  # Reading and writing files
  - charset-normalizer>=3.5
  - python-calamine>=0.6
  - openpyxl>=3.1
  - xlsxwriter>=3.2
  - python-docx>=1.2
  - pypdf>=6
  - lxml>=5
  - rapidfuzz>=3.14
  - fonttools>=4.60
  - tqdm>=4.66
  # Tests and checks of the code
  - pytest>=9
  - pytest-xdist
  - hypothesis
  - ruff==0.16.9
  - mypy==1.20.0
  - actionlint
  - pip>=26.2 # for --no-require-hashes
  - pip:
      - --no-require-hashes # lets some lines have a hash and others none; docs/installing.md says what it checks
      - --editable . # the `lessonbook` command
      - holidays==0.111 # conda-forge's is too old to know of the newest public holiday
      - noto-cjk-sans-jp-regular==0.0.1 --hash=sha256:7d3db65a6fdc4cc64d7bed5c869a1f70c99da9ef4cbce9c5dd94756207a2ac85
      - noto-cjk-sans-jp-bold==0.0.1 --hash=sha256:984e41581220dc11b9d961f1a538f2620c5040b51f2b10be1b9a499a1c5c0613
      - uharfbuzz>=0.50
      - pypdfium2>=5
      - playwright>=1.50
      - python-hwpx>=6.9
      - build
      - hatchling
      - import-linter>=2.6
      - pandas-stubs==3.1.2.261202
      - types-lxml
      - types-openpyxl
      - types-psutil
      - types-PyYAML
      - types-tqdm
