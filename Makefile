PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install -qq --disable-pip-version-check
# One more than there are cores, since tests spend a quarter of their time waiting for servers.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(4, os.cpu_count() + 1))')
PYTEST := $(BIN)/python -m pytest --numprocesses $(WORKERS) --dist worksteal
# These test rules, arithmetic and wording, so a second run on PostgreSQL would teach nothing.
RUN_ONCE := arena art bots deduction engine pairing review sheets training ratings/test_simulation.py \
	guide languages access/test_ways_in.py

.PHONY: run test test-cluster test-package test-webkit lint messages pins

run: .venv/installed-site $(if $(DATABASE_URL)$(REDIS_URL),.venv/installed-cluster)
	@exec $(BIN)/python manage.py serve

test: .venv/installed-tests
	@.ci/install browser
	@.ci/install compiler
	$(PYTEST) --ignore tests/browser --ignore tests/webkit
	$(PYTEST) tests/browser

test-cluster: .venv/installed-tests
	@.ci/install cluster
	FISH_TEST_CLUSTER=1 $(PYTEST) $(addprefix --ignore tests/,browser webkit $(RUN_ONCE))

test-webkit: .venv/installed-tests
	@.ci/install webkit
	$(BIN)/python -m pytest tests/webkit

test-package: .venv/installed-tests
	$(BIN)/python -m pytest -m package tests/ops

lint: .venv/installed-tools node_modules/.bin/tsc
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	node_modules/.bin/tsc --project .
	node_modules/.bin/tsc --project tsconfig.worker.json
	node tests/compatibility/check.js
	$(BIN)/python manage.py makemigrations --check --dry-run

# After changing a sentence or a translation. Needs GNU gettext. ONLY=es leaves the others alone.
messages: .venv/installed-tests
	$(BIN)/python manage.py updatemessages $(ONLY)
	$(BIN)/python -m pytest -q tests/languages/test_catalogues.py $(if $(ONLY),-k '$(ONLY)-')

# After changing the dependencies in pyproject.toml. Needs uv.
COMPILE := uv pip compile --quiet --no-annotate --python-version 3.11 --custom-compile-command "make pins"
pins:
	$(COMPILE) pyproject.toml --extra cluster --group test --output-file requirements.txt
	$(COMPILE) pyproject.toml --extra cluster --group test --group tools \
		--constraints requirements.txt --output-file requirements-dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Fish needs Python 3.11 or later. Try: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed-site: pyproject.toml requirements.txt | $(BIN)/pip
	@echo "Installing Fish, which takes a minute the first time."
	@$(PIP) --constraint requirements.txt --editable .
	@touch $@

.venv/installed-cluster: .venv/installed-site
	$(PIP) --constraint requirements.txt --editable '.[cluster]'
	@touch $@

.venv/installed-tests: requirements.txt | $(BIN)/pip
	$(PIP) --requirement $<
	@touch $@

.venv/installed-tools: requirements-dev.txt | $(BIN)/pip
	$(PIP) --requirement $<
	@touch $@

node_modules/.bin/tsc: package.json
	@.ci/install node
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
