name: Book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  book:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v4
        with:
          node-version: "26"
      - uses: actions/cache@v4
        with:
          path: .conda
          key: conda-${{ runner.os }}-${{ hashFiles('environment.yml', 'pyproject.toml', 'run.py') }}
      - name: Install the programs that tests open the outputs with
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends libreoffice-calc libreoffice-math libreoffice-writer poppler-utils
      - name: Test, build and try the installs
        run: bash .ci/run
      # Only what may be published: anyone who can see the repository can download an artifact.
      - uses: actions/upload-artifact@v4
        with:
          name: book
          path: _book/
          if-no-files-found: error

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-2025, folder: book }
          - { system: windows-2025, folder: 바탕 화면/우리 책 }
          - { system: macos-15, folder: 바탕 화면/우리 책 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        working-directory: ${{ matrix.folder }}
    steps:
      - uses: actions/checkout@v4
        with:
          path: ${{ matrix.folder }}
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version-file: ${{ matrix.folder }}/.python-version
      - name: Set up
        run: python run.py exec quarto --version
      - name: Build
        run: python run.py build
      - name: Build as a user whose name has Hangul and a space
        if: runner.os == 'Windows' && matrix.folder != 'book'
        env:
          USER_FOLDER: ${{ runner.temp }}\홍 길동
        run: |
          New-Item -ItemType Directory $env:USER_FOLDER
          $env:USERPROFILE = $env:LOCALAPPDATA = $env:TMP = $env:TEMP = $env:USER_FOLDER
          python run.py build
      - name: Test
        env:
          CI: "" # these machines lack LibreOffice, poppler and Pyodide, so the tests that need them may skip
        run: python run.py test
