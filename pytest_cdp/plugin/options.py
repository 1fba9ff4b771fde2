"""Reading settings from pytest's flags, ini file, markers and the `cdp_settings` fixture."""

import os
import re
import warnings
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from pytest_cdp.base import parsers
from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.files import file_name_for, read_text
from pytest_cdp.base.precedence import Values, environment_settings, resolve
from pytest_cdp.base.settings import (
    OPTIONS,
    Settings,
    flag_name,
    parse_settings,
    variable_name,
)

_SOURCES = pytest.StashKey[dict[str, Values]]()
"""The sources that hold for the whole run, by their names in `resolve`."""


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
        sources: dict[str, Values] = {
            "defaults": {"output": config.rootpath / Settings.output},
            "ini": _ini_settings(config),
            # Read once, since a test may change the environment for reasons of its own.
            "environment": environment_settings(),
            "flags": parse_settings({k: v for k, v in flags.items() if v is not None}, flag_name),
        }
        config.stash[_SOURCES] = sources
        if run_settings(config).video != "off":
            from pytest_cdp.evidence.video import require_encoder

            require_encoder()
    except SettingError as error:
        raise pytest.UsageError(str(error)) from None


def _ini_settings(config: pytest.Config) -> dict[str, Any]:
    given = {name: _ini_value(config, f"cdp_{name}") for name in OPTIONS}
    values = {name: value for name, value in given.items() if value not in (None, "")}
    for name, value in values.items():
        if OPTIONS[name].parse is parsers.path and config.inipath and isinstance(value, str):
            values[name] = config.inipath.parent / os.path.expanduser(value)
    return parse_settings(values, lambda name: f"the ini key cdp_{name}")


def _ini_value(config: pytest.Config, key: str) -> Any:
    """pytest holds a key to one type, but TOML may give a text, a number, a list or a table."""
    try:
        with warnings.catch_warnings(action="error"):
            return config.getini(key)
    except (TypeError, pytest.UsageError, Warning):
        import tomllib

        assert config.inipath
        document = tomllib.loads(read_text(config.inipath))
        is_pytests_own = config.inipath.name in ("pytest.toml", ".pytest.toml")
        table = (document if is_pytests_own else document["tool"])["pytest"]
        return table.get("ini_options", table)[key]


def run_settings(config: pytest.Config) -> Settings:
    """What holds for the whole run: all but `cdp_settings` and markers."""
    return resolve(**config.stash[_SOURCES])


def set_base_url(config: pytest.Config, url: str) -> None:
    """For our settings, and for the `base_url` fixture."""
    config.option.base_url = url
    set_run_setting(config, "flags", "base_url", url)


def set_run_setting(config: pytest.Config, source: str, name: str, value: object) -> None:
    """As if this source, such as `flags` or `defaults`, had given it."""
    sources = config.stash[_SOURCES]
    sources[source] = {**sources[source], name: value}


def is_playwright_run(early_config: pytest.Config) -> bool:
    """Before the first conftest, when pytest has not read its command line in full yet."""
    if early_config.known_args_namespace.cdp_playwright:
        return True
    given = os.environ.get(variable_name("playwright")) or _ini_value(
        early_config, "cdp_playwright"
    )
    # A bad value is reported with those of the other settings.
    with suppress(ValueError):
        return bool(given) and parsers.boolean(given)
    return False


def home_of(config: pytest.Config, name: str) -> Path:
    """The folder that a setting's value was written in: the ini file's, or else pytest's start."""
    sources = config.stash[_SOURCES]
    is_from_ini = name not in sources["flags"] and name not in sources["environment"]
    return config.inipath.parent if is_from_ini and config.inipath else config.invocation_params.dir


def settings_for(item: pytest.Item, from_fixture: object, base_url: str | None) -> Settings:
    """A test's settings. Its `output` is a folder of its own."""
    settings = session_settings(item.config, from_fixture, base_url, _marker_settings(item))
    name_of = _as_playwright_names_it if settings.playwright else file_name_for
    output = settings.output / name_of(item.nodeid)
    # pytest-rerunfailures counts attempts. The first one's evidence must outlive the second.
    if (attempt := getattr(item, "execution_count", 1)) > 1:
        output /= f"attempt-{attempt}"
    return replace(settings, output=output)


def _as_playwright_names_it(test_id: str) -> str:
    """Suites work this name out themselves, to find a test's video."""
    slug = re.sub("[^a-z0-9]+", "-", test_id.lower()).strip("-")
    return slug if test_id.isascii() and len(slug) < 200 else file_name_for(test_id)


def session_settings(
    config: pytest.Config, from_fixture: object, base_url: str | None, marked: Values | None = None
) -> Settings:
    if not isinstance(from_fixture, Mapping):
        raise SettingError(f"cdp_settings must give a dict, not {type(from_fixture).__name__}.")
    # Each test decides for itself whether it is live, so that one has always worked here.
    _refuse_whole_run({*from_fixture} - {"live"}, "cdp_settings")
    sources = config.stash[_SOURCES]
    own = {
        "defaults": {**sources["defaults"], "base_url": base_url or None},
        "fixture": parse_settings(from_fixture, lambda name: f"cdp_settings[{name!r}]"),
        "keywords": marked or {},
    }
    return resolve(**sources | own)


def _marker_settings(item: pytest.Item) -> Values:
    """The marker that is closest to the test wins."""
    values: dict[str, Any] = {}
    for marker in reversed(list(item.iter_markers("cdp"))):
        if marker.args:
            raise SettingError("@pytest.mark.cdp takes keywords only, as cdp(viewport='800x600').")
        values |= parse_settings(marker.kwargs, lambda name: f"@pytest.mark.cdp({name}=...)")
        _refuse_whole_run(marker.kwargs, "@pytest.mark.cdp")
    return values


def _refuse_whole_run(names: Collection[str], source: str) -> None:
    for name, option in OPTIONS.items():
        if name in names and option.scope == "run":
            raise SettingError(
                f"{name} cannot differ by test; use {flag_name(name)} or the ini key cdp_{name}, "
                f"and take it out of {source}."
            )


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
