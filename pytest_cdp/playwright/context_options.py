"""The keywords of `new_context`, as settings of ours."""

from collections.abc import Mapping
from typing import Any


def as_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    given = {name: value for name, value in options.items() if value is not None}
    return {"viewport": (1280, 720)} | given
