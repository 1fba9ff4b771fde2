"""Which value a setting has when several sources give one."""

import os
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from pytest_cdp.base.settings import OPTIONS, Settings, parse_settings, variable_name

Values = Mapping[str, Any]
"""Parsed values, by the names of their settings."""

_NONE: Values = MappingProxyType({})


def resolve(
    *,
    defaults: Values = _NONE,
    ini: Values = _NONE,
    fixture: Values = _NONE,
    environment: Values | None = None,
    flags: Values = _NONE,
    keywords: Values = _NONE,
) -> Settings:
    """Each source wins over those before it. `keywords` are a marker's, or `launch()`'s.

    Unless it is given, the environment is read now.
    """
    variables = environment_settings() if environment is None else environment
    return Settings(**{**defaults, **ini, **fixture, **variables, **flags, **keywords})


def environment_settings() -> dict[str, Any]:
    given = {name: value for name in OPTIONS if (value := os.environ.get(variable_name(name)))}
    return parse_settings(given, variable_name)
