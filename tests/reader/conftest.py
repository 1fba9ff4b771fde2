import pytest


@pytest.fixture
def cdp_settings(cdp_settings):
    """These tests are about pages, so a context each will do, at half the cost of a process."""
    return cdp_settings | {"isolation": "context"}
