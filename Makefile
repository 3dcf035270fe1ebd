PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test lint bench pictures

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(PIP_OPTIONS) --constraint constraints.txt --editable '.[agents,dev,ray,rl]'
	touch $@

# Blender is 370 MB, so only the targets that use it install it.
.venv/renderers: .venv/installed
	$(BIN)/pip install --quiet $(PIP_OPTIONS) --constraint constraints.txt --editable '.[blender,pyrender]'
	touch $@

demo: setup
	@echo "A short run: 32 episodes and a bank of 300 scenes. The benchmark has 500 and 1,500."
	$(BIN)/lsme evaluate reasoner --episodes 32 --bank-scenes 300
	$(BIN)/lsme show reasoner --bank-scenes 300 --out out/episode.png --overwrite

# The exported timeline is tested on the real library.
.venv/jspsych/package.json: .venv/installed
	mkdir -p $(@D) && cd $(@D) && tar -xzmf "$$(npm pack --silent jspsych@8.3.0)" --strip-components 1

test: .venv/renderers .venv/jspsych/package.json
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# mypy and import-linter do not follow pyproject's package-dir, so they get links in the installed shape.
lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	rm -rf build/linked && mkdir -p build/linked/lsme_env
	@ln -s $(addprefix $(CURDIR)/,$(wildcard lsme_env/*.py) lsme_env/board lsme_env/lab lsme_env/people agents cli scenes) build/linked/lsme_env/
	cd build/linked && ../../$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache -p lsme_env
	cd build/linked && ../../$(BIN)/lint-imports ../../pyproject.toml --no-cache

.venv/peers: .venv/renderers
	$(BIN)/pip install --quiet $(PIP_OPTIONS) --constraint constraints.txt --editable '.[bench]'
	touch $@

bench: .venv/peers
	$(BIN)/python benchmarks/step_speed.py
	$(BIN)/python benchmarks/step_profile.py
	$(BIN)/python benchmarks/vector_speed.py
	$(BIN)/python benchmarks/nonsense_speed.py
	$(BIN)/python benchmarks/matrix.py $(if $(FOLDER),--objects "$(FOLDER)")
	$(BIN)/python benchmarks/start_up.py
	$(BIN)/python benchmarks/renderers.py
	$(BIN)/python benchmarks/agent_speed.py
	$(BIN)/python benchmarks/photo_speed.py
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/growth.py

pictures: .venv/renderers
	$(BIN)/lsme show oracle --animate --split train --seed 88 --n-query 4 --image-size 448 --out docs/images/episode.webp --overwrite
	$(BIN)/lsme show reasoner --n-query 5 --out docs/images/episode.jpg --overwrite
	$(BIN)/lsme gallery --out docs/images/toys.jpg --overwrite
	$(BIN)/lsme gallery val0001 --objects nonsense --out docs/images/nonsense.jpg --overwrite
	$(BIN)/python examples/four_renderers.py docs/images/renderers.jpg
	$(BIN)/lsme experiment lewis-2020-1 --out out/lewis --overwrite && cp out/lewis/plot.png docs/images/lewis.png
