PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
NPM := npm --prefix client
CONDA_FORGE := micromamba create --yes --quiet --override-channels --channel conda-forge

# The tests start hundreds of servers, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run share test test-slow lint format system-packages micromamba

## Serve the game. Flags go in ARGS, as in: make run ARGS="--port 8000"
run: .venv/installed
	$(BIN)/race24 serve $(ARGS)

## The same, and put it online for friends.
share: .venv/installed
	$(BIN)/race24 share $(ARGS)

## Install what is missing, then run the linters, the type checkers and the tests.
test: system-packages lint
	$(NPM) run --silent test
	$(BIN)/pytest --numprocesses 4 --dist worksteal --quiet $(ARGS)

## The checks that take minutes, such as building and playing the double-click app.
## They need micromamba, for the programs that Debian lacks.
test-slow: system-packages .venv/installed-dev .venv/tools/installed .venv/windows/installed
	@sh tools/need.sh systemd-analyze:systemd objdump:binutils Xvfb:xvfb firefox-esr:firefox-esr \
		WebKitWebDriver:webkit2gtk-driver wine:wine wine:wine64
	PATH="$(CURDIR)/.venv/tools/bin:$$PATH" $(BIN)/pytest -m slow --numprocesses 2 --dist worksteal $(ARGS)

lint: .venv/installed-dev client/node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check --quiet
	$(BIN)/mypy
	$(NPM) run --silent lint
	$(NPM) run --silent types

format: .venv/installed-dev client/node_modules/.package-lock.json
	$(BIN)/python -m race24_server.protocol.typescript > client/types/protocol.d.ts
	$(BIN)/python -m race24_server.protocol.reference > docs/reference.md
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet
	$(NPM) run --silent format

system-packages:
	@sh tools/need.sh redis-server:redis-server nginx:nginx-light caddy:caddy git:git \
		"$${RACE24_CHROMIUM:-chromium-headless-shell}:chromium-headless-shell"

$(BIN)/pip:
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || sh tools/need.sh :python3-venv
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed

.venv/tools/installed: | $(BIN)/pip micromamba
	$(CONDA_FORGE) --prefix "$(CURDIR)/$(@D)" actionlint docker-compose geckodriver
	@touch $@

.venv/windows/installed: | $(BIN)/pip micromamba
	$(CONDA_FORGE) --prefix "$(CURDIR)/$(@D)" --platform win-64 python=3.12
	@touch $@

micromamba:
	@command -v micromamba >/dev/null || { echo "Please install micromamba, and try again." >&2; exit 1; }

client/node_modules/.package-lock.json: client/package-lock.json
	@sh tools/need.sh npm:npm
	$(NPM) ci --no-audit --no-fund --loglevel=error
