"""Our server, checked by our suite through the same driver as any other tool."""

import subprocess
import sys
from pathlib import Path

import pytest

DEMO = Path(__file__).parents[2] / "suites" / "test_demo.py"


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_the_nine_demo_checks_pass(project):
    options = ("--cdp-tool", "pytest-cdp-mcp", "--cdp-output", "out", "-p", "no:cacheprovider")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", DEMO, "-q", *options], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.splitlines()[-1].startswith("9 passed in")
