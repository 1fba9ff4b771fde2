import os

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="session")
def browser_type_launch_args():
    return {"executable_path": os.environ["BENCH_BINARY"], "args": [os.environ["BENCH_FLAG"]]}


@pytest.mark.parametrize("number", range(int(os.environ["BENCH_TESTS"])))
def test_login(page, number):
    page.goto("/login")
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password").fill("correct horse")
    page.get_by_role("button", name="Login").click()
    expect(page.get_by_role("alert")).to_contain_text("Welcome")
