PYTHON ?= python3
CORPUS ?= ../shared/corpus
BIN := $(CURDIR)/.venv/bin
FIGURES := out/figures

export PATH := $(BIN):$(PATH)
export SPARK_LOCAL_IP := 127.0.0.1
export AWS_EC2_METADATA_DISABLED := true
export OMP_NUM_THREADS := 1
export OPENBLAS_NUM_THREADS := 1

.PHONY: demo test lint evaluate floors bench bench-estimate bench-stages bench-job models

demo: .venv/run-installed
	$(BIN)/python demo/run.py

test: .venv/dev-installed
	$(BIN)/pytest

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

evaluate: $(addprefix evaluate-,dates routes quality topics)

evaluate-quality: FLAGS := --nights
evaluate-%: .venv/dev-installed
	mkdir -p $(FIGURES)
	$(BIN)/webdate evaluate $* --corpus $(CORPUS) --json $(FIGURES)/$*.json $(FLAGS)

floors: .venv/dev-installed
	$(BIN)/python benchmarks/floors.py $(CORPUS)

bench: bench-estimate bench-stages bench-job

bench-estimate: .venv/dev-installed
	mkdir -p $(FIGURES)
	$(BIN)/python -m compileall -q webdate_spark
	$(BIN)/python benchmarks/estimate.py $(CORPUS) --json $(FIGURES)/speed.json

bench-stages: .venv/dev-installed
	$(BIN)/python benchmarks/quality.py --corpus $(CORPUS)
	$(BIN)/python benchmarks/topics.py $(CORPUS)

bench-job: .venv/dev-installed
	$(BIN)/python benchmarks/job.py --corpus $(CORPUS) --pages 40000 200000
	$(BIN)/python benchmarks/job.py --corpus $(CORPUS) --pages 20000 --cores 1 2 --jobs all

docs/accuracy-speed.svg: evaluate-dates bench-estimate
	$(BIN)/python benchmarks/plot.py $(FIGURES) $@

models: $(addprefix models-,dates quality topics)

models-%: .venv/dev-installed
	$(BIN)/webdate train $* --corpus $(CORPUS) --output webdate_spark/models/shipped

.venv/run-installed: setup.py requirements/run.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/dev-installed: .venv/run-installed requirements/dev.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --requirement requirements/dev.txt
	touch $@
