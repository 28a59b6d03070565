PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# The release that is tested. Set TORCH=torch for the newest.
TORCH ?= torch==2.13.0

LOWEST := build/lowest

.PHONY: demo test test-lowest

demo: $(VENV)/installed
	$(BIN)/spacy-golf predict examples/storm.txt --output-format table

test: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist worksteal

# With every dependency at its lower bound. pip brings torch, so that it can be the CPU's build.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/pip install --quiet --no-deps torch==2.13.0 uv
	$(LOWEST)/bin/uv pip install --python $(LOWEST) --resolution lowest-direct -e ".[dev,benchmark]"
	OMP_NUM_THREADS=1 $(LOWEST)/bin/pytest $(TESTS)

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet "$(TORCH)"
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
