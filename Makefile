# Needs only Python 3.11 or later, and make. `make play GAME=snake` picks another example.
PYTHON ?= python3
GAME ?= concentration_cards
BIN := .venv/bin

.PHONY: play test lint generated

play: .venv/playable
	$(BIN)/zxbas2py examples/$(GAME).bas --run

test: .venv/testable
	$(BIN)/python -m pytest -q -n auto

lint: .venv/testable
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Bring the committed translations, the golden cases and the docs' samples up to date.
generated: .venv/testable
	$(BIN)/zxbas2py examples -o generated --force
	$(BIN)/python tests/golden.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/playable: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

# The z80 extra has no wheels for some platforms. Without it, the tests of machine code are skipped.
.venv/testable: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	-$(BIN)/python -m pip install --quiet --only-binary z80 --editable '.[z80]'
	touch $@ .venv/playable
