PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The release that is tested. Set TORCH=torch for the newest.
TORCH ?= torch==2.13.0

.PHONY: demo test

demo: $(VENV)/installed
	$(BIN)/spacy-golf predict examples/storm.txt --output-format table

test: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet "$(TORCH)"
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
