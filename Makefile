BIN := .venv/bin
PYTHON ?= $(firstword $(wildcard $(BIN)/python) python3)

# Each marks an install into .venv: what serving needs, and that with the tools for development.
READY := .venv/.ready
DEV := .venv/.dev

.PHONY: serve test bench check format schema pins

serve: $(READY) ## Run the API, a store and workers. Flags go in ARGS.
	@exec $(BIN)/meeplehall serve $(ARGS)

test: $(DEV) ## Run the tests. Flags for pytest go in ARGS.
	$(BIN)/meeplehall compile
	$(BIN)/pytest --numprocesses=3 --dist=worksteal $(ARGS)

bench: $(DEV) ## Measure the service against boardgame.io. Needs Node. Flags go in ARGS.
	npm ci --prefix benchmarks/rival --no-audit --no-fund --silent
	$(BIN)/python -m benchmarks.serving $(ARGS)

check: $(DEV) ## Check formatting, lint, types, import direction and the SDL.
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/meeplehall schema | diff -u schema/schema.graphql -
	$(BIN)/meeplehall schema --admin | diff -u schema/admin.graphql -
	$(BIN)/meeplehall schema --record | diff -u schema/record.schema.json -

format: $(DEV)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

schema: $(DEV) ## Write the generated files in schema/ anew.
	$(BIN)/meeplehall schema > schema/schema.graphql
	$(BIN)/meeplehall schema --admin > schema/admin.graphql
	$(BIN)/meeplehall schema --record > schema/record.schema.json

pins: ## Pin dependencies anew. Needs uv.
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

$(READY): EXTRAS :=
$(DEV): EXTRAS := [dev]
$(READY) $(DEV): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Meeplehall needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import platform as p, sys; sys.exit((p.system(), p.machine()) == ("Darwin", "x86_64") and \
		"Meeplehall needs Numba, which has no wheel for Intel Macs. Use Linux, or Apple silicon with an arm64 Python.")'
	@echo "Installing meeplehall$(EXTRAS) into .venv; this happens once."
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check \
		--constraint constraints.txt --editable '.$(EXTRAS)'
	@touch $(READY) $@
