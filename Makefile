# Needs only Python 3.11 or later, and make. `make play GAME=snake` picks another example.
GAME ?= concentration_cards
PORT ?= 8000
BIN := .venv/bin
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
endif
PYTHON ?= python3
# Windows has no `touch`, and its shell finds a program by a path with slashes only in quotes.
RUN := "$(BIN)/python" -m
TOUCH := "$(BIN)/python" -c "import pathlib, sys; [pathlib.Path(n).touch() for n in sys.argv[1:]]"

.PHONY: play playground test lint generated test-web lint-web node_modules test-newest test-wine
.PHONY: compare generate rom probes corpus check-corpus style pace edits media released recordings
.PHONY: arithmetic fit-pace bench bench-translating bench-starting

play: .venv/playable
	$(RUN) zxbas2py examples/$(GAME).bas --run

# This needs npm the first time, to get Pyodide.
playground: .venv/playable
	$(RUN) zxbas2py --playground dist/playground
	$(RUN) http.server --bind 127.0.0.1 --directory dist/playground $(PORT)

test: .venv/testable
	$(RUN) pytest -q -n auto

lint: .venv/testable
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	"$(BIN)/lint-imports"

# These two need Node.js and npm. The tests also need the browsers and drivers that .ci/run installs.
test-web: .venv/testable node_modules
	$(RUN) pip install --quiet --editable ".[browser-tests]"
	$(RUN) pytest -q tests/web/in_browser

lint-web: node_modules
	npm run --silent lint

node_modules:
	npm install --silent --no-audit --no-fund

# The tests in other Pythons, which micromamba installs in PYTHONS. The second also needs Wine.
PYTHONS ?= $(HOME)/.cache/zxbas2py-pythons

test-newest test-wine:
	tests/platforms/$(@:test-%=%).sh "$(PYTHONS)/$(@:test-%=%)" $(ARGS)

# Bring the committed translations, the golden cases and the docs' samples up to date.
generated: .venv/testable
	$(RUN) zxbas2py examples -o generated --force
	"$(BIN)/python" tests/golden.py

# Against the real ROMs: see docs/contributing/conformance.md. ARGS holds any further flags of a command.
NEEDS_PROGRAM = $(if $(PROGRAM),"$(PROGRAM)",$(error name a file, as in: make $@ PROGRAM=game.bas))

compare: .venv/comparable
	$(RUN) conformance.compare $(NEEDS_PROGRAM) $(MACHINE:%=--machine %) $(SEED:%=--seed %) $(ARGS)

generate: .venv/comparable
	$(RUN) conformance.generator $(or $(MACHINE),spectrum) $(ARGS)

rom: .venv/comparable
	$(RUN) conformance.rom $(or $(MACHINE),spectrum) $(NEEDS_PROGRAM) $(ARGS)

probes: .venv/comparable
	$(RUN) conformance.check probes $(ARGS)

corpus: .venv/playable
	$(RUN) conformance.corpus $(ARGS)

check-corpus: .venv/comparable
	$(RUN) conformance.check corpus $(ARGS)

style pace: .venv/comparable
	$(RUN) conformance.measure $@ $(ARGS)

edits media recordings arithmetic: .venv/comparable
	$(RUN) conformance.$@ $(ARGS)

released: .venv/comparable
	$(RUN) conformance.released $(or $(COMMIT),9e1602d) $(ARGS)

fit-pace: .venv/comparable
	$(RUN) pip install --quiet scipy
	$(RUN) conformance.fit_pace $(ARGS)

bench: .venv/comparable
	$(RUN) bench.run $(ARGS)

bench-translating: .venv/playable
	$(RUN) bench.translating

bench-starting: .venv/playable
	$(RUN) bench.starting "$(or $(PROGRAM),examples/guess_it.bas)"

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/playable: pyproject.toml | .venv/pyvenv.cfg
	$(RUN) pip install --quiet --editable .
	$(TOUCH) $@

# The z80 extra has no wheels for some platforms. Without it, its comparison with our core is skipped.
.venv/testable: pyproject.toml | .venv/pyvenv.cfg
	$(RUN) pip install --quiet --editable ".[dev]"
	-$(RUN) pip install --quiet --only-binary z80 --editable ".[z80]"
	$(TOUCH) $@ .venv/playable

.venv/comparable: pyproject.toml | .venv/pyvenv.cfg
	$(RUN) pip install --quiet --editable ".[conformance]"
	$(TOUCH) $@ .venv/playable
