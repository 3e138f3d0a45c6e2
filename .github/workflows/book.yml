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
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - uses: actions/cache@v4
        with:
          path: .conda
          key: conda-${{ runner.os }}-${{ hashFiles('environment.yml', 'run.py') }}
      - name: Install the programs that tests open the outputs with
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends libreoffice-calc libreoffice-writer poppler-utils
      - name: Test, build and try the installs
        run: bash .ci/run
      # Only what may be published: anyone who can see the repository can download an artifact.
      - uses: actions/upload-artifact@v4
        with:
          name: book
          path: _book/
          if-no-files-found: error
