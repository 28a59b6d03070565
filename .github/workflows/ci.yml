name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface/hub
          key: encoders-${{ hashFiles('spacy_golf/pretrained/*/meta.json') }}
      - run: .ci/run
        env:
          # torch's CPU build, which is a tenth of the default's size.
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu
