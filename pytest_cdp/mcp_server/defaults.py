"""The options of `open`, and the defaults for them that last from one server to the next."""

import json
from typing import Any

from pytest_cdp.base import parsers
from pytest_cdp.base.errors import CDPError, FileFormatError, SettingError
from pytest_cdp.base.files import read_text, write_atomically
from pytest_cdp.base.settings import Settings
from pytest_cdp.mcp_server.errors import NotAllowed
from pytest_cdp.mcp_server.limits import Limits

LEAST_CHARS = 1000
LAUNCH_ONLY = ("headless", "binary", "profile")
NAMES = (*LAUNCH_ONLY, "size", "pace", "video", "trace", "timeout", "max_chars")


class Defaults:
    """Kept in the output folder. What is read back there gets the checks that a call gets."""

    def __init__(self, settings: Settings, limits: Limits) -> None:
        self.file = settings.output.absolute() / "mcp-config.json"
        self._started_with = settings
        self._limits = limits
        self._values: dict[str, Any] = {}
        if self.file.exists():
            try:
                self._values = self._checked(dict(json.loads(read_text(self.file))))
            except (CDPError, ValueError, TypeError) as error:
                raise FileFormatError(f"{self.file}: {error} Mend or delete that file.") from None

    @property
    def max_chars(self) -> int:
        most = self._limits.max_chars
        return min(int(self._values.get("max_chars", most)), most)

    @property
    def timeout(self) -> float:
        return float(self._values.get("timeout", self._started_with.timeout))

    def shown(self) -> dict[str, Any]:
        settings = self.settings({})
        return {
            "headless": not settings.headed,
            "binary": settings.chromium and settings.chromium[0],
            "profile": settings.user_data_dir,
            "size": "{}x{}".format(*settings.viewport),
            "pace": settings.pace,
            "video": settings.video != "off",
            "trace": settings.trace != "off",
            "timeout": self.timeout,
            "max_chars": self.max_chars,
        }

    def change(self, values: dict[str, Any]) -> None:
        """All of them, or none. None puts one back to what the server started with."""
        changed = self._checked(self._values | values)
        if values.get("max_chars") and int(values["max_chars"]) > self._limits.max_chars:
            raise NotAllowed(
                f"max_chars is at most {self._limits.max_chars}. The user can raise that with "
                "--max-chars."
            )
        write_atomically(self.file, json.dumps(changed, indent=2) + "\n")
        self._values = changed

    def settings(self, options: dict[str, Any]) -> Settings:
        """For a browser that is opened with these options."""
        return self._applied(self._values | options)

    def _checked(self, values: dict[str, Any]) -> dict[str, Any]:
        if unknown := [name for name in values if name not in NAMES]:
            raise SettingError(f"{unknown[0]!r} is not a default. There are: {', '.join(NAMES)}.")
        given = {name: value for name, value in values.items() if value is not None}
        self._applied(given)
        return given

    def _applied(self, values: dict[str, Any]) -> Settings:
        settings = self._started_with
        for name, value in values.items():
            try:
                settings = settings.updated(self._as_setting(name, value))
            except SettingError:
                raise
            except ValueError as error:
                raise SettingError(f"Bad value {value!r} for {name}: {error}.") from None
        return settings

    def _as_setting(self, name: str, value: Any) -> dict[str, Any]:
        match name:
            case "headless":
                return {"headed": not parsers.boolean(value)}
            case "binary":
                return {"chromium": self._limits.binary(parsers.text(value))}
            case "profile":
                return {"user_data_dir": self._limits.path(parsers.text(value))}
            case "size":
                return {"viewport": parsers.size(value)}
            case "video" | "trace":
                return {name: "on" if parsers.boolean(value) else "off"}
            case "max_chars":
                if parsers.integer(value) < LEAST_CHARS:
                    raise ValueError(f"expected at least {LEAST_CHARS}")
                return {}
        return {name: value}
