"""pytest-playwright's flags."""

from pathlib import Path
from typing import Any

import pytest

from pytest_cdp.base.errors import SettingError
from pytest_cdp.plugin import options

_KEEPING = ("on", "off", "retain-on-failure")
_OUTPUT = "test-results"

_FLAGS: dict[str, dict[str, Any]] = {
    "browser": {"action": "append", "default": [], "help": "Only chromium is supported."},
    "browser_channel": {"help": "chromium, chromium-headless-shell, chrome or msedge."},
    "headed": {"action": "store_true", "help": "Show the browser's window."},
    "slowmo": {"type": int, "default": 0, "help": "Milliseconds to pause after each step."},
    "device": {"help": "A device to emulate, such as 'Pixel 7'."},
    "output": {"default": _OUTPUT, "help": "The folder for each test's files."},
    "tracing": {"default": "off", "choices": _KEEPING, "help": "An HTML trace of each test."},
    "video": {"default": "off", "choices": _KEEPING, "help": "A video of each page."},
    "screenshot": {
        "default": "off",
        "choices": ("on", "off", "only-on-failure"),
        "help": "A picture of each page at the end of a test.",
    },
    "full_page_screenshot": {"action": "store_true", "help": "Take those of the whole page."},
    "playwright_debug": {"help": "Not supported: call page.pause(), or use --pdb."},
}


def add_missing(parser: pytest.Parser) -> None:
    """pytest-playwright may have added its flags, and a conftest may have some of these names."""
    present = vars(parser.parse_known_args([]))
    group = parser.getgroup("playwright", "Playwright")
    for name, how in _FLAGS.items():
        if name not in present:
            group.addoption("--" + name.replace("_", "-"), **how)


def browsers(config: pytest.Config) -> list[str]:
    named = config.getoption("browser") or "chromium"
    return [named] if isinstance(named, str) else list(named)


def apply(config: pytest.Config) -> None:
    """Turn those flags that are settings of ours into settings, and refuse what cannot work."""
    given = config.option
    if given.playwright_debug:
        raise pytest.UsageError(
            "pytest-cdp does not support --playwright-debug. Call page.pause(), or use --pdb."
        )
    if given.output:
        source = "defaults" if given.output == _OUTPUT else "flags"
        options.set_run_setting(config, source, "output", Path(given.output).absolute())
    if given.tracing in ("on", "retain-on-failure"):
        options.set_run_setting(config, "flags", "trace", given.tracing)
    if given.headed is True:
        options.set_run_setting(config, "flags", "headed", True)
    if given.video in ("on", "retain-on-failure"):
        from pytest_cdp.evidence.video import require_encoder

        try:
            require_encoder()
        except SettingError as error:
            raise pytest.UsageError(f"--video: {error}") from None
