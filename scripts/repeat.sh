#!/bin/sh
# The suite must pass every time, against the same snapshot files.
set -eu
full=$(.venv/bin/python scripts/full_chromium.py)
suite=".venv/bin/pytest suites/test_demo.py suites/test_outlines.py -q"
for run in $(seq "${RUNS:-20}"); do
    echo "Run $run"
    $suite
    $suite --cdp-chromium="$full"
done
$suite -n 2
$suite -n 2 --cdp-chromium="$full"
xvfb-run -a $suite --cdp-headed
