PYTHON ?= python3
BIN := .venv/bin
# A little of every layer.
QUICK := tests/engine tests/storage tests/test_docs.py tests/test_python.py \
	$(patsubst %,tests/cli/test_%.py,run settings verify) \
	$(patsubst %,tests/cogs/test_%.py,endings leaderboard lobby presses restarts screens) \
	--ignore-glob='*/test_expert*' --ignore=tests/engine/test_second_opinion.py

.PHONY: help run demo quick test check bench

help:
	@echo "make demo    play in the browser, with no token or account"
	@echo "make run     connect to Discord"
	@echo "make quick   run some tests of every layer, in about a minute"
	@echo "make test    run the tests"
	@echo "make check   run ruff, mypy and import-linter"
	@echo "make bench   measure the bot under load, and fail on a missed limit"

run: .venv/has-bot
	@$(BIN)/crazy-eights run

demo: .venv/has-demo
	@$(BIN)/crazy-eights demo

quick: .venv/has-test
	$(BIN)/pytest -n auto --maxprocesses 4 $(QUICK)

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
