# `python run.py` makes this environment by itself. With conda: `conda env create -f environment.yml`.
# Whatever a number or a page depends on is pinned exactly, here and in pyproject.toml alike.
name: lessonbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - quarto==1.9.38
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
  - threadpoolctl>=3.5
  # Reading and writing files
  - charset-normalizer>=3.5
  - python-calamine>=0.6
  - openpyxl>=3.1
  - xlsxwriter>=3.2
  - python-docx>=1.2
  - pypdf>=6
  - fonttools>=4.60
  - tqdm>=4.66
  # Tests and checks of the code
  - pytest>=9
  - pytest-xdist
  - hypothesis
  - ruff==0.16.9
  - mypy==1.20.0
  - actionlint
  - pip
  - pip:
      - --editable . # the `lessonbook` command
      - holidays==0.111 # conda-forge's is too old to know of 노동절
      - noto-cjk-sans-jp-regular==0.0.1
      - noto-cjk-sans-jp-bold==0.0.1
      - uharfbuzz>=0.50
      - playwright>=1.50
      - build
      - hatchling
      - pandas-stubs==3.1.2.261202
      - types-openpyxl
      - types-psutil
      - types-PyYAML
      - types-tqdm
