PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# One process more than there are cores, since tests also wait: for time limits, and for pip.
PYTEST := $(BIN)/pytest --numprocesses $$(($$(getconf _NPROCESSORS_ONLN) + 1)) --dist loadfile --no-loadscope-reorder

.PHONY: demo test test-slow lint verify data mutants bench compiled

demo: .venv/.base
	@$(BIN)/autograder demo

test: compiled
	$(PYTEST) $(ARGS)

test-slow: compiled .venv/.libraries
	$(PYTEST) -m slow $(ARGS)

# Each solution is checked alone, because several of them share a package name.
lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check --quiet .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy autograder assignments/coursekit benchmarks examples/*/*/*.py examples/*/solutions/week*/*.py
	MYPYPATH=assignments$$(printf :%s solutions/week*) $(BIN)/mypy site/*.py
	for folders in 'solutions/*' 'solutions/*/variants/shapes' 'solutions/*/variants/handout'; do \
	    $(BIN)/mypy $$(for folder in $$folders; do ls $$folder/*/__init__.py 2>/dev/null; done | xargs -n1 dirname) || exit 1; \
	done

verify: compiled
	data=$$($(BIN)/python tests/corpora.py) && TOKENGRADE_DATA=$$data $(BIN)/autograder verify --labs $(ARGS)

mutants: .venv/.base
	$(PIP) mutmut
	$(BIN)/python benchmarks/mutants.py $(ARGS)

# otter wants other versions of some libraries, so it has an environment of its own.
bench: compiled
	test -x .cache/otter/bin/otter || { $(PYTHON) -m venv .cache/otter && .cache/otter/bin/pip install --quiet otter-grader==7.0.0 ipykernel; }
	data=$$($(BIN)/python tests/corpora.py) && TOKENGRADE_DATA=$$data $(BIN)/python benchmarks/speed.py $(ARGS)
	$(if $(ARGS),,for name in breakdown mixed gradebook desk viva term record server browser ci; do $(BIN)/python benchmarks/$$name.py || exit 1; done)

data: .venv/.dev
	$(BIN)/python tests/corpora.py

# Tests start the command hundreds of times, and PYTHONDONTWRITEBYTECODE would make each one compile it again.
compiled: .venv/.dev
	@$(BIN)/python -m compileall -q autograder

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/.libraries: .venv/.dev
	$(PIP) --editable '.[test-libraries]'
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[cluster,dev,labs,nbgrader]'
	@touch $@ .venv/.base
