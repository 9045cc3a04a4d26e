PYTHON ?= python3
VENV ?= .venv
BIN := $(abspath $(VENV))/bin

.PHONY: demo test lint install

demo: install
	$(BIN)/wenmai demo

test: $(VENV)/.dev
	$(BIN)/pytest

# mypy sees the top-level folders as one package only once they are installed, hence the detour by a wheel.
lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build $(VENV)/wheel
	$(BIN)/pip install --quiet --no-deps --target $(VENV)/wheel/site .
	rm -rf build
	cd $(VENV)/wheel && PYTHONPATH=site $(BIN)/mypy --strict --config-file $(CURDIR)/pyproject.toml -p wenmai

install: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml constraints.txt $(wildcard server/web/*.js* server/web/src/*/*)
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
