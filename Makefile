# Each target sets up what it needs: system packages, a virtual environment and the build.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
CXX_FILES = $(shell find core reference python/bindings tests examples -name '*.cpp' -o -name '*.h')

# Keeps OpenVINO from starting its usage telemetry.
export CI := true

.PHONY: demo docs lint format build vectors system
.PHONY: test test-exhaustive test-models test-portable test-threads
.PHONY: bench bench-codegen bench-faults bench-validation

demo: build  ## Evaluate a small network, and validate OpenVINO's CPU plugin on it and on a few ops
	$(BIN)/python examples/demo.py build/demo

test: lint vectors docs  ## Everything that CI runs
	tools/setup.sh browser
	ctest --preset dev --parallel $(shell nproc)
	$(BIN)/pytest -q -n auto

test-exhaustive: build  ## Each function of one float on all f32 values; it resumes where it stopped
	build/dev/tests/exhaustive_tests build/exhaustive.txt $(ARGS)

test-models: build $(VENV)/models  ## Real models against PyTorch and OpenVINO
	$(BIN)/pytest -q tests/models

test-portable: vectors  ## The conformance vectors under emulation: on Arm, and on an x86 CPU without AVX
	tools/setup.sh portable
	qemu-x86_64 -cpu core2duo build/dev/tests/conformance_tests --gtest_brief=1
	cmake --preset aarch64
	cmake --build build/aarch64 --parallel $(shell nproc) --target conformance_tests
	qemu-aarch64 -cpu cortex-a72 build/aarch64/tests/conformance_tests --gtest_brief=1

test-threads: system  ## Shared ops and models, under ThreadSanitizer
	cmake --preset threads
	cmake --build build/threads --parallel $(shell nproc) --target unit_tests
	OPREF_NUM_THREADS=4 build/threads/tests/unit_tests --gtest_filter='Sharing.*'

bench: build $(VENV)/models  ## Ops and models beside PyTorch and OpenVINO
	PYTHONPATH=tests $(BIN)/python -m bench $(ARGS)

bench-validation: build  ## What generating and judging cost, beside the plugin
	$(BIN)/python -m bench.validation $(ARGS)

bench-codegen: build $(VENV)/models  ## Generated programs: their build time, and their speed
	PYTHONPATH=tests $(BIN)/python -m bench.codegen

bench-faults: build  ## The share of planted faults that the generated suite catches
	$(BIN)/python -m bench.faults $(ARGS)

docs: build  ## The site, in build/docs
	tools/setup.sh docs
	$(BIN)/python -m sphinx -q -W -j auto -d build/doctrees $(ARGS) docs build/docs

lint: build
	tools/setup.sh lint
	clang-format-19 --dry-run --Werror $(CXX_FILES)
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/python tools/tidy.py clang-tidy-19

format: build  ## Format all code, and typeset the element-wise definitions
	tools/setup.sh lint
	clang-format-19 -i $(CXX_FILES)
	$(BIN)/ruff check --fix-only -q
	$(BIN)/ruff format -q
	$(BIN)/python -m opref.spec.formula

vectors: build
	PYTHONPATH=tests $(BIN)/python -m conformance.vectors

build: $(VENV)/ready
	test -f build/dev/build.ninja || cmake --preset dev
	cmake --build --preset dev --parallel $(shell nproc)

system:
	@tools/setup.sh build

# The package is installed in place without being compiled; the dev preset builds into it.
$(VENV)/ready: pyproject.toml | system
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -q -e '.[dev]' -C wheel.cmake=false -C editable.mode=inplace
	touch $@

$(VENV)/models: $(VENV)/ready
	$(BIN)/pip install -q -e '.[models]' -C wheel.cmake=false -C editable.mode=inplace
	touch $@
