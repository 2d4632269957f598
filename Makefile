PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint benchmarks

demo: .venv/installed
	$(BIN)/reasoner ask "Did a server in England fail before the audit?" examples/outage/

test: .venv/installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile $(PYTEST_FLAGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs REASONER_DATA; see docs/benchmarks.md.
benchmarks: .venv/installed-benchmarks
	$(BIN)/python -m benchmarks $(BENCHMARK_FLAGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed

# tieval's own requirements include a machine-learning stack that its reader and closure never use,
# and those of the UCCA toolkit no longer install.
.venv/installed-benchmarks: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[benchmarks,fuzz]"
	$(BIN)/pip install --quiet --no-deps tieval==0.1.11 ucca==1.3.11
	touch $@ .venv/installed
