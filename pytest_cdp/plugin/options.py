"""Settings in pytest: the marker wins, then flag, environment, `cdp_settings` and ini file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from pytest_cdp.base import parsers
from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.files import file_name_for
from pytest_cdp.base.settings import (
    OPTIONS,
    Settings,
    environment_settings,
    flag_name,
    parse_settings,
)


class _Sources(NamedTuple):
    below_fixture: dict[str, Any]
    above_fixture: dict[str, Any]


_SOURCES = pytest.StashKey[_Sources]()


def add_options(parser: pytest.Parser) -> None:
    group = parser.getgroup("cdp", "Chromium over CDP")
    for name, option in OPTIONS.items():
        how: dict[str, Any] = {
            "action": "append" if option.repeatable else "store",
            "metavar": name.upper(),
        }
        if option.parse is parsers.boolean:
            how = {"action": "store_true"}
        key = f"cdp_{name}"
        # Given no dest, pytest compares the flag with every other, in every run.
        group.addoption(flag_name(name), dest=key, default=None, help=option.help, **how)
        parser.addini(key, option.help, default=None)


def read_options(config: pytest.Config) -> None:
    flags = {name: config.getoption(flag_name(name)) for name in OPTIONS}
    try:
        config.stash[_SOURCES] = _Sources(
            {"output": config.rootpath / Settings.output} | _ini_settings(config),
            environment_settings()
            | parse_settings({k: v for k, v in flags.items() if v is not None}, flag_name),
        )
        if run_settings(config).video != "off":
            from pytest_cdp.evidence.video import require_encoder

            require_encoder()
    except SettingError as error:
        raise pytest.UsageError(str(error)) from None


def _ini_settings(config: pytest.Config) -> dict[str, Any]:
    # getini() takes one type for a key, but TOML may well give a number, a list or a table.
    given = {name: config._inicfg.get(f"cdp_{name}") for name in OPTIONS}
    values: dict[str, Any] = {k: v.value for k, v in given.items() if v and v.value != ""}
    for name, value in values.items():
        if OPTIONS[name].parse is parsers.path and config.inipath and isinstance(value, str):
            values[name] = config.inipath.parent / os.path.expanduser(value)
    return parse_settings(values, lambda name: f"the ini key cdp_{name}")


def run_settings(config: pytest.Config) -> Settings:
    """What holds for the whole run: all but `cdp_settings` and markers."""
    below, above = config.stash[_SOURCES]
    return Settings(**below | above)


def settings_for(item: pytest.Item, from_fixture: object, base_url: str | None) -> Settings:
    """A test's settings. Its `output` is a folder of its own."""
    if not isinstance(from_fixture, Mapping):
        raise SettingError(f"cdp_settings must give a dict, not {type(from_fixture).__name__}.")
    below, above = item.config.stash[_SOURCES]
    values: dict[str, Any] = ({"base_url": base_url} if base_url else {}) | below
    values |= parse_settings(from_fixture, lambda name: f"cdp_settings[{name!r}]") | above
    for marker in reversed(list(item.iter_markers("cdp"))):
        if marker.args:
            raise SettingError("@pytest.mark.cdp takes keywords only, as cdp(viewport='800x600').")
        values |= parse_settings(marker.kwargs, lambda name: f"@pytest.mark.cdp({name}=...)")
        if whole_run := [name for name in marker.kwargs if OPTIONS[name].scope == "run"]:
            raise SettingError(
                f"{whole_run[0]} cannot differ by test; use {flag_name(whole_run[0])}."
            )
    values["output"] = folder_for(item.nodeid, values["output"])
    # pytest-rerunfailures counts attempts. The first one's evidence must outlive the second.
    if (attempt := getattr(item, "execution_count", 1)) > 1:
        values["output"] /= f"attempt-{attempt}"
    return Settings(**values)


def folder_for(test_id: str, output: Path) -> Path:
    return output / file_name_for(test_id)


def is_test_folder(path: Path, config: pytest.Config) -> bool:
    # A test's id has "::", so its folder's name ends in a digest.
    return (
        bool(re.search(r"~[0-9a-f]{10}$", path.name)) and path.parent == run_settings(config).output
    )


def worker_number(config: pytest.Config) -> int:
    """N for xdist's worker gwN, and 0 without xdist."""
    worker: str = getattr(config, "workerinput", {}).get("workerid", "")
    return int(worker[2:]) if worker[2:].isdecimal() else 0


def is_worker(config: pytest.Config) -> bool:
    return hasattr(config, "workerinput")
