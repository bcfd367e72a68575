# Needs Python 3.11+ and Node 20+. Each target first installs or builds whatever it lacks.

PYTHON ?= python3

BIN := .venv/bin
APP := .venv/.app-installed
TOOLS := .venv/.tools-installed
NODE_MODULES := node_modules/.package-lock.json
BUNDLE := static/dist/manifest.json

.PHONY: run setup test bench kernels suite screens unchecked lint types format browser playthroughs
.DELETE_ON_ERROR:

run: $(APP) $(BUNDLE)
	$(BIN)/qcade serve

setup: $(TOOLS) $(BUNDLE)

test: setup browser
	$(MAKE) --jobs=2 --output-sync --keep-going screens suite unchecked lint types

# Times everything, or the PARTS that benchmarks/bench.py names. It keeps the peers and kernels in .bench.
bench: setup browser
	$(BIN)/python benchmarks/bench.py $(PARTS)

# Kernels check no bounds, so the tests have Numba check for them.
kernels suite screens: export NUMBA_BOUNDSCHECK = 1

# Compiled first, or the two suites below would each compile the same kernels.
kernels: setup
	$(BIN)/python -c 'from qcade.engine.registry import GAMES; print(*GAMES)' | \
		xargs -n 1 -P 2 $(BIN)/python -m qcade.server.warmup >/dev/null

# The + lets it print as it goes, while the checks beside it each print when they end.
suite: kernels
	+$(BIN)/pytest --ignore tests/browser

# These mostly wait for clocks and animations, so two browsers run beside the rest.
screens: kernels browser
	$(BIN)/pytest tests/browser --numprocesses=2 --dist=loadfile

# The rules once more, compiled as users get them.
unchecked: $(TOOLS)
	$(BIN)/pytest tests/engine tests/conformance/test_playthroughs.py -m "not subprocess"

lint: $(TOOLS) $(NODE_MODULES)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --cache-dir .import_linter_cache
	npm run --silent check

# mypy cannot follow the mapping of folders to qcade.*, so it sees the checkout through a link named qcade.
types: $(TOOLS)
	view=$$(mktemp -d) && trap 'rm -r "$$view"' EXIT && ln -s "$(CURDIR)" "$$view/qcade" && cd "$$view" && \
	"$(CURDIR)/$(BIN)/mypy" --config-file qcade/pyproject.toml --cache-dir qcade/.mypy_cache \
		-p qcade.engine -p qcade.agents -p qcade.server

format: $(TOOLS) $(NODE_MODULES)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npm run --silent format

browser: $(TOOLS)
	@test -n "$$QCADE_BROWSER" || command -v chromium >/dev/null || $(BIN)/playwright install chromium

# After a deliberate change to the rules: record them afresh, then read the diff.
playthroughs: $(TOOLS)
	QCADE_RECORD=1 $(BIN)/pytest tests/conformance/test_playthroughs.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Qcade needs Python 3.11+: try PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

$(APP): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

$(TOOLS): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[dev]'
	touch $(APP) $@

$(NODE_MODULES): package-lock.json
	npm ci --include=dev --engine-strict

# The folders are listed too, since deleting a file changes only its folder.
$(BUNDLE): $(NODE_MODULES) bundle.mjs package.json tsconfig.json $(shell find static/js static/css)
	npm run --silent build
