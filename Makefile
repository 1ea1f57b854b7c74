# Every target sets up .venv first. All it needs is Python 3.11 or later.

VENV := .venv
BIN := $(VENV)/bin
PYTHONS := python3 python3.14 python3.13 python3.12 python3.11 python
IS_RECENT := import sys; sys.exit(sys.version_info < (3, 11))
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal

# The tests start hundreds of servers, and each would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help demo test quick lint bench

help:
	@echo 'make demo    a scripted writer against the real server (FILE=draft.md for your own text)'
	@echo 'make test    lint, then every test'
	@echo 'make quick   the tests that are not marked slow'
	@echo 'make lint    style, formatting, types and import rules'
	@echo 'make bench   speed beside a do-nothing server (MANUSCRIPTS="a.md b.md" for your own text)'

demo: $(VENV)/.installed
	@$(BIN)/python -m impetus_lock demo $(if $(FILE),"$(FILE)")

test: lint
	$(PYTEST)

quick: $(VENV)/.installed-dev
	$(PYTEST) --quiet -m 'not slow'

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed-dev
	@$(BIN)/python -m tests.bench $(MANUSCRIPTS)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	@echo 'Installing Impetus Lock into $(VENV)'
	@$(INSTALL) .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	@echo 'Installing Impetus Lock and its development tools into $(VENV)'
	@$(INSTALL) '.[dev]'
	@touch $@ $(VENV)/.installed

# pip is the last thing that venv makes, so a half-made environment is tried again.
$(BIN)/pip:
	@for python in $(or $(PYTHON),$(PYTHONS)); do \
		if "$$python" -c '$(IS_RECENT)' 2>/dev/null; then \
			echo "Creating $(VENV) with $$python"; \
			exec "$$python" -m venv $(VENV); \
		fi; \
	done; \
	echo 'Python 3.11 or later is needed, and was not found (tried: $(or $(PYTHON),$(PYTHONS))).' >&2; \
	echo 'Install it, or name it: make $(MAKECMDGOALS) PYTHON=/path/to/python' >&2; \
	exit 1
