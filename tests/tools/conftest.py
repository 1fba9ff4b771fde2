import pytest


@pytest.fixture(autouse=True)
def _no_step_summary(monkeypatch):
    """The runs that tests make up do not belong on the CI job's page."""
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
