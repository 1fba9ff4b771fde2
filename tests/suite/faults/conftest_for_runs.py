"""The conftest of a run in which each check meets the faults that it must catch."""

import pytest
from suite.faults import FAULTS
from suite.faults.table import IDLE_SECONDS

from pytest_cdp.harness import judging
from pytest_cdp.plugin.checks.check import check_id


def pytest_generate_tests(metafunc):
    check = check_id(metafunc.definition)
    metafunc.parametrize("fault", [name for name in FAULTS if check in FAULTS[name].caught_by])


@pytest.fixture
def cdp_driver(cdp_page, fault, monkeypatch, request):
    # Most of these effects never come, and ours come before the driver answers.
    monkeypatch.setattr(judging, "SECONDS_FOR_AN_EFFECT", 0.5)
    monkeypatch.setattr(judging, "SECONDS_AFTER_A_REFUSAL", 0.1)
    monkeypatch.setattr(request.module, "IDLE_SECONDS", IDLE_SECONDS, raising=False)
    return FAULTS[fault].driver(cdp_page)
