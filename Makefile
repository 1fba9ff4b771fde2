PYTHON ?= python3
BIN := .venv/bin
APPS := tests/apps/node_modules
TOOLS := tests/tools/node_modules
WIDGETS_DIR := tests/widgets
LOWEST := .venv/lowest
JS := scripts/js/node_modules

# Hundreds of pytest runs would each compile every plugin anew.
unexport PYTHONDONTWRITEBYTECODE

ON_FULL = -n 2 --dist worksteal --cdp-chromium="$$($(BIN)/python scripts/full_chromium.py)"

.PHONY: suite test test-slow test-lowest test-full widgets compat lint generate bench soak repeat matrix history sizes timings systemd browser test-tools python-manual

# The bundled capability suite.
suite: .venv/.installed browser
	$(BIN)/pytest suites/

# All that CI checks. What differs most between the two binaries runs on both. Many tests wait for
# a timeout, so there are more workers than a small machine has cores.
test: lint browser test-tools $(APPS)/.installed $(WIDGETS_DIR)/dist/.quick-built test-lowest
	$(BIN)/pytest suites tests -m "not slow" -n 4 --dist worksteal
	$(BIN)/pytest suites/test_demo.py suites/test_outlines.py tests/api/test_frames.py \
		tests/api/test_tabs.py tests/api/test_platform.py tests/cdp $(ON_FULL)

# A small soak, huge pages, both readers on a corpus, other people's tools, remote workers, and the
# tests that start pytest many times.
test-slow: .venv/.dev-installed browser test-tools python-manual $(APPS)/.installed $(TOOLS)/.installed \
		$(WIDGETS_DIR)/dist/.quick-built
	$(BIN)/pytest tests -m slow -n 2 --dist worksteal

# What leans most on our dependencies, on the lowest versions of them that we allow.
test-lowest: $(LOWEST)/.installed browser
	$(LOWEST)/bin/pytest -n 2 --dist worksteal -q suites/test_outlines.py tests/released/test_names.py \
		tests/plugin/test_compat.py tests/plugin/test_short_run.py \
		tests/plugin/test_fixtures.py::test_any_mode_and_loop_scope

# The whole suite and all of the page's tests on full Chromium.
test-full: .venv/.dev-installed browser $(APPS)/.installed
	$(BIN)/pytest suites tests/api tests/apps $(ON_FULL)

# Every case of the gallery by locator and by ref, under both readers, and then on Playwright.
widgets: .venv/.dev-installed browser $(WIDGETS_DIR)/dist/.all-built
	WIDGETS=all $(BIN)/pytest $(WIDGETS_DIR) -q --cdp-port=0
	WIDGETS=all $(BIN)/pytest tests/reader/test_corpus.py -k a_widget -q --cdp-port=0
	PYTHONPATH=tests $(BIN)/python -m widgets.on_playwright

# Other projects' Playwright suites, on Playwright and then five times on us. Takes about 90 minutes;
# COMPAT="--suite panel --runs 1" narrows it.
COMPAT_ENV := .venv/compat
compat: $(COMPAT_ENV)/.installed browser
	PYTHONPATH="$(CURDIR)/tests" $(COMPAT_ENV)/bin/python -u -m compat $(COMPAT)

$(COMPAT_ENV)/.installed: pyproject.toml tests/compat/requirements.txt | $(BIN)/pip
	$(BIN)/python -m venv --clear $(COMPAT_ENV)
	$(COMPAT_ENV)/bin/pip install -q -e . -r tests/compat/requirements.txt
	@touch $@

lint: .venv/.dev-installed $(JS)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/write_sync_stub.py --check
	$(BIN)/python scripts/write_reference.py --check
	sh scripts/js/check.sh

# The plain API's types and the API reference, from the async classes.
generate: .venv/.dev-installed
	$(BIN)/python scripts/write_sync_stub.py
	$(BIN)/python scripts/write_reference.py

# Beside pytest-playwright and zendriver, on an otherwise idle machine. Takes about an hour;
# BENCH="--binary shell --part operations" narrows it.
bench: .venv/.bench-installed browser python-manual $(TOOLS)/.installed
	$(BIN)/python -m benchmarks $(BENCH)

# Load and faults at their full size. Takes about 40 minutes.
soak: .venv/.dev-installed browser test-tools
	SOAK=full $(BIN)/pytest tests/soak tests/api/test_hostile_pages.py tests/unit/test_saved_files.py -q -s

# The demo checks and snapshots 20 times on each binary, then in parallel, then headed. Takes about ten minutes.
repeat: .venv/.dev-installed browser test-tools
	sh scripts/repeat.sh

# The whole suite against the pinned tools, which fail checks; then what it had to find. Takes an hour.
MATRIX := cdp-results/matrix
BROWSER_USE := .venv/browser-use
WITH_TOOLS := PATH="$(CURDIR)/$(TOOLS)/.bin:$$PATH:$(CURDIR)/$(BROWSER_USE)/bin"
CHECK_TOOLS := $(WITH_TOOLS) $(BIN)/pytest suites -n 3 --dist worksteal --tb=no -q -rN
COLUMNS_OF_MATRIX := pytest-cdp pytest-cdp-shell playwright-mcp playwright-mcp-http chrome-devtools-mcp \
	agent-browser agent-browser-cli server-puppeteer mcp-selenium browser-use
matrix: .venv/.dev-installed browser test-tools $(TOOLS)/.all-installed $(BROWSER_USE)/.installed
	@command -v chromedriver >/dev/null || sh scripts/apt-install.sh chromium-driver
	rm -rf $(MATRIX)
	-$(CHECK_TOOLS) --cdp-output=$(MATRIX)/current $(addprefix --cdp-tool=,$(COLUMNS_OF_MATRIX))
	-$(CHECK_TOOLS) --cdp-output=$(MATRIX)/older --cdp-tool playwright-mcp-0.0.68 -k "stale_after and navigation" \
		--cdp-tool-command playwright-mcp-0.0.68=$(TOOLS)/playwright-mcp-0.0.68/cli.js
	$(WITH_TOOLS) $(BIN)/pytest tests/tools/matrix_findings.py tests/tools/matrix_reproductions.py -n 2

# It pins its own versions of packages that we use too.
$(BROWSER_USE)/.installed: | $(BIN)/pip
	$(BIN)/python -m venv --clear --without-pip $(BROWSER_USE)
	$(BIN)/pip --python $(BROWSER_USE) install -q browser-use==0.13.14
	@touch $@

# Real bugs of published tools: each one's check fails on the faulty version, and passes on a good one.
history: .venv/.dev-installed browser tests/history/node_modules/.installed
	$(BIN)/pytest tests/history/replay.py -n 2 --dist worksteal -v

# Outline sizes beside Playwright's.
sizes: .venv/.dev-installed browser
	$(BIN)/pytest tests/apps/test_outline_size.py -q -s

# What loading the plugin, comparing large outlines and the page commands cost.
timings: .venv/.dev-installed browser
	$(BIN)/python scripts/timings.py
	$(BIN)/python scripts/time_page_commands.py

# The systemd launcher against a real user manager, in an emulated Debian guest.
systemd: .venv/.installed
	@command -v git >/dev/null && command -v qemu-system-x86_64 >/dev/null && \
		[ -x /usr/sbin/debootstrap ] && [ -x /sbin/mke2fs ] || \
		sh scripts/apt-install.sh git qemu-system-x86 debootstrap e2fsprogs
	sh scripts/systemd-guest.sh

browser: .venv/.installed
	@$(BIN)/python scripts/full_chromium.py >/dev/null 2>&1 || \
		sh scripts/apt-install.sh chromium chromium-headless-shell

python-manual:
	@[ -d /usr/share/doc/python3/html/library ] || sh scripts/apt-install.sh python3-doc

test-tools:
	@command -v ps >/dev/null || sh scripts/apt-install.sh procps
	@command -v npm >/dev/null || sh scripts/apt-install.sh npm
	@command -v git >/dev/null || sh scripts/apt-install.sh git
	@command -v openssl >/dev/null || sh scripts/apt-install.sh openssl
	@[ "$$(uname)" != Linux ] || command -v certutil >/dev/null || sh scripts/apt-install.sh libnss3-tools
	@[ "$$(uname)" != Linux ] || command -v xvfb-run >/dev/null || sh scripts/apt-install.sh xvfb xauth

$(BIN)/pip:
	$(PYTHON) -m venv .venv || { sh scripts/apt-install.sh python3-venv && $(PYTHON) -m venv --clear .venv; }

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

.venv/.dev-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[dev]'
	@touch $@ .venv/.installed

$(LOWEST)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m venv --clear --without-pip $(LOWEST)
	$(BIN)/pip --python $(LOWEST) install -q -e . pytest-timeout pytest-xdist \
		$$($(BIN)/python scripts/lowest_versions.py)
	@touch $@

.venv/.bench-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[bench]'
	@touch $@ .venv/.installed

NPM_INSTALL := npm install --no-package-lock --no-audit --no-fund --ignore-scripts
%/node_modules/.installed: %/package.json | test-tools
	cd $* && $(NPM_INSTALL)
	@touch $@

# `make test-slow` needs only the first of the tools.
NPM_TOOLS := cd tests/tools && $(NPM_INSTALL)
$(TOOLS)/.installed: tests/tools/package.json | test-tools
	$(NPM_TOOLS) --omit=dev
	@touch $@

# Two releases of Playwright MCP bring a program of the same name, and npm links the last that it installs.
$(TOOLS)/.all-installed: tests/tools/package.json | test-tools
	$(NPM_TOOLS) --include=dev
	ln -sf ../@playwright/mcp/cli.js $(TOOLS)/.bin/playwright-mcp
	@touch $(TOOLS)/.installed $@

# `make test` needs only the gallery's quick part. Some of its libraries name peers that no page uses.
WIDGETS_INSTALL := cd $(WIDGETS_DIR) && $(NPM_INSTALL) --legacy-peer-deps
WIDGETS_SOURCES := $(wildcard $(WIDGETS_DIR)/*.js $(WIDGETS_DIR)/*.jsx $(WIDGETS_DIR)/pages/*)
$(WIDGETS_DIR)/node_modules/.quick-installed: $(WIDGETS_DIR)/package.json | test-tools
	$(WIDGETS_INSTALL) --omit=dev
	@touch $@

$(WIDGETS_DIR)/node_modules/.all-installed: $(WIDGETS_DIR)/package.json | test-tools
	$(WIDGETS_INSTALL) --include=dev
	@touch $(@D)/.quick-installed $@

$(WIDGETS_DIR)/dist/.quick-built: $(WIDGETS_DIR)/node_modules/.quick-installed $(WIDGETS_SOURCES)
	cd $(WIDGETS_DIR) && node build.js
	@touch $@

$(WIDGETS_DIR)/dist/.all-built: $(WIDGETS_DIR)/node_modules/.all-installed $(WIDGETS_SOURCES)
	cd $(WIDGETS_DIR) && node build.js all
	@touch $(@D)/.quick-built $@
