"""Runs one test of each kind, then the next of each, so that all kinds mix from the start."""

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    yield
    items.sort(key=lambda item: item.callspec.params["n"])
