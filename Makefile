PYTHON ?= python3
BIN := .venv/bin

.PHONY: help run demo quick test check bench

help:
	@echo "make demo    play in the browser, with no token or account"
	@echo "make run     connect to Discord"
	@echo "make quick   run all but the slow tests, in about two minutes"
	@echo "make test    run the tests"
	@echo "make check   run ruff, mypy and import-linter"
	@echo "make bench   measure the bot under load, and fail on a missed limit"

run: .venv/has-bot
	@$(BIN)/crazy-eights run

demo: .venv/has-demo
	@$(BIN)/crazy-eights demo

quick: .venv/has-test
	$(BIN)/pytest -n auto --maxprocesses 4 -m "not slow"

test: .venv/has-test
	$(BIN)/pytest -n auto --maxprocesses 4 -rs

check: .venv/has-check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-demo
	$(BIN)/python -m tools.benchmarks.load

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Python 3.11 or later is needed. Name one like this: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv; this takes a minute the first time."
	@$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable '.$(if $(filter bot,$*),,[$*])'
	@touch $@
