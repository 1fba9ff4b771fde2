from importlib.metadata import version


def test_version(shell):
    assert shell("--version") == f"pytest-cdp {version('pytest-cdp')}\n"


def test_the_manual(shell):
    assert "profiles" in shell("docs").split()
    assert shell("docs", "profiles").startswith("# Profiles")
    assert "Did you mean profiles?" in shell.fails("docs", "profile")
