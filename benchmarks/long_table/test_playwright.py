import os

import pytest


@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": os.environ["BENCH_BINARY"], "args": [os.environ["BENCH_FLAG"]]}


def test_outline(page):
    page.goto("/longest", timeout=600_000)
    outline = page.aria_snapshot(mode="ai", timeout=600_000)
    assert outline.count('button "Refund') == int(os.environ["BENCH_ROWS"])
