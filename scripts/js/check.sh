#!/bin/sh
# Lints and type-checks the JavaScript under pytest_cdp/. Run it from the repository's root.
set -e
scripts/js/node_modules/.bin/eslint --config scripts/js/eslint.config.mjs --no-error-on-unmatched-pattern 'pytest_cdp/**/*.js'
scripts/js/node_modules/.bin/tsc --project scripts/js
