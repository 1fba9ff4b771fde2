"""The package as users get it: installed in a new environment, and run outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
SHIPPED = ("pyproject.toml", "README.md", ".gitignore", "docs", "pytest_cdp", "suites", "snapshots")
SOME_CHECKS = ("-k", "test_outlines and (index or logging_in)")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr


def pip(*arguments):
    run(sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments)


def wheel(folder):
    pip("wheel", "--no-deps", "--no-build-isolation", "-w", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    folder.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(
            CHECKOUT / name, folder / name
        )
    identity = ("-c", "user.name=test", "-c", "user.email=test@localhost")
    for command in (("init",), ("add", "."), (*identity, "commit", "--no-gpg-sign", "-m", "All")):
        run("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


def install(source, home):
    """The dependencies are this environment's, so that nothing is downloaded."""
    venv.create(home, symlinks=True)
    packages = next(home.glob("lib/python*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    offline = ("--no-deps", "--no-build-isolation", "--no-index", "--ignore-installed")
    pip("--python", home / "bin/python", "install", *offline, source)
    return packages


def files_in(*folders):
    return {path: path.stat().st_mtime_ns for folder in folders for path in folder.rglob("*")}


@pytest.mark.slow
@pytest.mark.parametrize("source", [wheel, git_url])
def test_check_runs_the_installed_suite_and_writes_only_here(source, shell, tmp_path):
    here, home, temporary = (tmp_path / name for name in ("my project", "home", "tmp"))
    for folder in (here, home, temporary):
        folder.mkdir()
    # A project whose own configuration must not be read, with the environment inside it.
    (here / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option\n")
    (here / "conftest.py").write_text("raise SystemExit('the project was loaded')\n")
    packages = install(source(tmp_path / "source"), here / ".venv")
    env = shell.env | {"HOME": str(home), "TMPDIR": str(temporary), "PYTHONDONTWRITEBYTECODE": ""}

    def check(*options):
        command = [here / ".venv/bin/pytest-cdp", "check", *options]
        return subprocess.run(command, cwd=here, env=env, capture_output=True, text=True)

    before = files_in(here / ".venv", home, temporary)
    result = check(*SOME_CHECKS, "--junitxml", "report.xml")
    assert result.returncode == 0, result.stdout + result.stderr
    assert "2 passed" in result.stdout
    assert 'classname="suites.test_outlines"' in (here / "report.xml").read_text()
    assert files_in(here / ".venv", home, temporary) == before
    if source is wheel:
        run(here / ".venv/bin/pytest-cdp", "docs", "profiles", cwd=here)
        stored = next(packages.glob("pytest_cdp/bundled/snapshots/**/test_page[[]index*"))
        stored.write_text('document "Another page"\n')
        before = files_in(here / ".venv", home, temporary)
        result = check("-k", "test_outlines and index", "--snapshot-update")
        assert result.returncode == 1
        assert '- document "Another page"' in result.stdout
        assert list(here.glob("cdp-results/*/evidence.md"))
        assert files_in(here / ".venv", home, temporary) == before


def test_check_also_works_from_an_editable_install(shell):
    assert "suites/test_demo.py::" in shell("check", "--collect-only", "-q")
    assert "editable install" in shell.fails("check", "--collect-only", "--snapshot-update")
