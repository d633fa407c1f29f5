PYTHON ?= python3
BIN := .venv/bin
PICOPOKER := $(BIN)/picopoker
PORT_OPTION := $(if $(PORT),--port "$(PORT)")
UF2_OPTION := $(if $(UF2),--uf2 "$(UF2)")

.PHONY: help setup sim test lint check image firmware flash bench pack
.DELETE_ON_ERROR:

help: ## list these targets
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' Makefile | expand -t 10

setup: .venv/ready ## install everything into .venv; the other targets do so themselves

sim: setup ## run the board on this computer [PORT=8080]
	$(PICOPOKER) sim $(PORT_OPTION)

test: setup ## run the quick tests; the slow ones too with ALL=1, and all the firmware's with UF2="FILE..."
	$(BIN)/pytest --numprocesses=auto --dist=loadfile $(if $(ALL),--all) $(addprefix --uf2=,$(UF2)) $(ARGS)

lint: setup node_modules/.package-lock.json ## ruff, mypy, eslint and tsc
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	npm run --silent lint

check: lint test ## lint, then test

image: setup ## write picopoker.uf2, to drag onto a new board [UF2=FILE]
	$(PICOPOKER) image --out picopoker.uf2 $(UF2_OPTION) $(ARGS)

firmware: setup ## put MicroPython with ulab on a board in BOOTSEL mode [UF2=FILE]
	$(PICOPOKER) firmware $(UF2_OPTION) $(ARGS)

flash: setup ## put picopoker on the board [PORT=/dev/ttyACM0]
	$(PICOPOKER) flash $(PORT_OPTION) $(ARGS)

bench: setup ## measure on the emulator with UF2=FILE, or else on the attached board
	$(PICOPOKER) bench $(UF2_OPTION) $(PORT_OPTION) $(ARGS)

pack: .venv/ready-to-pack ## rebuild templates_packed/
	$(PICOPOKER) pack $(ARGS)

.venv/ready: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("needs Python 3.11 or later: make PYTHON=...")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	$(BIN)/python -c 'from picopoker_host import libraries; libraries.directory(); libraries.stub_wheels()'
	touch $@

.venv/ready-to-pack: .venv/ready
	$(BIN)/python -m pip install --quiet --editable '.[pack]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
