import json
from pathlib import Path

import pytest

FAULTY = Path(__file__).parent / "servers" / "faulty.py"

PROFILE = """
command = ["{{python}}", "-S", "{server}", "{project}", "{mode}"]
pid_files = ["daemon.pid"]
{top}

[page]
nodes = '(?P<role>\\w+) "(?P<name>.*)" #ref=(?P<ref>\\d+)'

[operations]
navigate = {{ tool = "go", arguments = {{ url = "{{url}}" }} }}
evaluate = {{ tool = "run", arguments = {{ script = "{{function}}" }}, timeout = {seconds} }}
snapshot = {{ tool = "shape" }}
click = {{ tool = "poke", arguments = {{ ref = "{{ref}}" }} }}
"""


@pytest.fixture(autouse=True)
def _no_step_summary(monkeypatch):
    """The runs that tests make up do not belong on the CI job's page."""
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


@pytest.fixture
def faulty(project):
    """Write a profile for servers/faulty.py, and give the option that names it."""

    def faulty(name="faulty", mode="", top="", seconds=20):
        values = {"mode": mode, "top": top, "seconds": seconds, "project": project.path}
        (project.path / f"{name}.toml").write_text(PROFILE.format(server=FAULTY, **values))
        return f"--cdp-tool={name}.toml"

    return faulty


@pytest.fixture
def summary(project):
    """The last run's summary.json, with its checks by id and profile."""

    def summary():
        data = json.loads((project.path / "cdp-results/summary.json").read_text())
        return data | {"by": {(c["id"], c["profile"]): c for c in data["checks"]}}

    return summary


@pytest.fixture
def outcomes(summary):
    """By id, for a run with one tool."""
    return lambda: {check["id"]: check["outcome"] for check in summary()["checks"]}
