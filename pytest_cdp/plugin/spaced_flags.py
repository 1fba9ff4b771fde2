"""Refusing `--cdp-chromium /some/path`, with a space, where it has misled pytest.

pytest chooses its root folder and its ini file before it knows any plugin's flags. At that point it
takes each word that names an existing path for a test's path, also a flag's value.
"""

import itertools
import os
import shlex

import pytest

from pytest_cdp.base import parsers
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.settings import OPTIONS, flag_name
from pytest_cdp.plugin import compat


def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    config = early_config
    words = [*shlex.split(os.environ.get("PYTEST_ADDOPTS", "")), *config.invocation_params.args]
    flags = {flag_name(name) for name, each in OPTIONS.items() if each.parse is not parsers.boolean}
    spaced = [
        (flag, value)
        for flag, value in itertools.pairwise(map(str, words))
        if flag in flags and os.path.exists(value)
    ]
    if spaced and _have_misled(config, [value for _, value in spaced]):
        spelling = " ".join(f"{flag}={shlex.quote(value)}" for flag, value in spaced)
        raise pytest.UsageError(
            f"pytest took the value of {spaced[0][0]} for a test's path, and so chose another root "
            f"folder or ini file than your project's (root: {config.rootpath}). Write {spelling}"
        )


def _have_misled(config: pytest.Config, values: list[str]) -> bool:
    tests = config.known_args_namespace.file_or_dir
    try:
        return compat.root_and_ini_file(config, tests) != compat.root_and_ini_file(
            config, [*tests, *values]
        )
    except CDPError:
        return True  # We cannot tell, and the other spelling always works.
