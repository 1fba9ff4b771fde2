# The gallery of real widgets. The Makefile includes this file, after it has defined NPM_INSTALL.
WIDGETS_DIR := tests/widgets
WIDGETS_SOURCES := $(wildcard $(WIDGETS_DIR)/*.js $(WIDGETS_DIR)/*.jsx $(WIDGETS_DIR)/pages/*)
# What the default test run needs.
WIDGETS_QUICK := $(WIDGETS_DIR)/dist/.quick-built

# Some of the libraries name peers that no page uses.
WIDGETS_INSTALL := cd $(WIDGETS_DIR) && $(NPM_INSTALL) --legacy-peer-deps

.PHONY: widgets

# Every case by locator and by ref, and then on Playwright. Takes about five minutes.
widgets: .venv/.dev-installed browser $(WIDGETS_DIR)/dist/.all-built
	WIDGETS=all $(BIN)/pytest $(WIDGETS_DIR) -q --cdp-port=0
	PYTHONPATH=tests $(BIN)/python -m widgets.on_playwright

$(WIDGETS_DIR)/node_modules/.quick-installed: $(WIDGETS_DIR)/package.json | test-tools
	$(WIDGETS_INSTALL) --omit=dev
	@touch $@

$(WIDGETS_DIR)/node_modules/.all-installed: $(WIDGETS_DIR)/package.json | test-tools
	$(WIDGETS_INSTALL) --include=dev
	@touch $(@D)/.quick-installed $@

$(WIDGETS_QUICK): $(WIDGETS_DIR)/node_modules/.quick-installed $(WIDGETS_SOURCES)
	cd $(WIDGETS_DIR) && node build.js
	@touch $@

$(WIDGETS_DIR)/dist/.all-built: $(WIDGETS_DIR)/node_modules/.all-installed $(WIDGETS_SOURCES)
	cd $(WIDGETS_DIR) && node build.js all
	@touch $(WIDGETS_QUICK) $@
