# Each target makes its own virtual environment under .venv, and remakes it when setup.py changes.
PYTHON ?= python3

.PHONY: run test check

run: .venv/run/ready
	.venv/run/bin/tictactoe serve $(ARGS)

test: .venv/test/ready
	.venv/test/bin/pytest $(ARGS)

check: .venv/dev/ready
	.venv/dev/bin/ruff check .
	.venv/dev/bin/ruff format --check .
	.venv/dev/bin/mypy
	.venv/dev/bin/lint-imports --no-cache
	.venv/dev/bin/sphinx-build -q -E -W -n docs build/docs

.venv/run/ready: EXTRA =
.venv/test/ready: EXTRA = [test]
.venv/dev/ready: EXTRA = [dev]
.venv/run/ready .venv/test/ready .venv/dev/ready: setup.py
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --editable '.$(EXTRA)'
	touch $@
