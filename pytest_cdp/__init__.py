"""An isolated Chromium for each test, seen as an accessibility outline and driven by ref."""

from importlib import import_module
from typing import TYPE_CHECKING

from pytest_cdp.base.errors import (
    AmbiguousError,
    BrowserCrashed,
    CDPError,
    CommandError,
    EvaluationError,
    FileFormatError,
    LaunchError,
    MissingFileError,
    NavigationError,
    NotActionableError,
    NotFoundError,
    SettingError,
    StaleRefError,
    TargetClosedError,
    TooLargeError,
    WaitTimeout,
)

if TYPE_CHECKING:
    from pytest_cdp.api.browser import Browser
    from pytest_cdp.api.context import BrowserContext
    from pytest_cdp.api.finders import FrameLocator
    from pytest_cdp.api.locator import Locator
    from pytest_cdp.api.opening import connect, launch
    from pytest_cdp.api.page import Page
    from pytest_cdp.harness.driver import Driver, ProtocolError, Refused, Unsupported
    from pytest_cdp.harness.site.site import Site
    from pytest_cdp.network.messages import Request, Response
    from pytest_cdp.network.routes import Route
    from pytest_cdp.outline.diff import OutlineDiff
    from pytest_cdp.outline.node import Node
    from pytest_cdp.outline.outline import Outline
    from pytest_cdp.plugin.snapshots.ax_snapshot import AxSnapshot
    from pytest_cdp.sync.expect import expect
    from pytest_cdp.tab.dialogs import Dialog
    from pytest_cdp.tab.downloads import Download
else:
    # pytest imports this package in every run, so the rest waits until it is used.
    _MODULES = {
        "harness.driver": ("Driver", "ProtocolError", "Refused", "Unsupported"),
        "harness.site.site": ("Site",),
        "network.messages": ("Request", "Response"),
        "network.routes": ("Route",),
        "outline.diff": ("OutlineDiff",),
        "outline.node": ("Node",),
        "outline.outline": ("Outline",),
        "api.browser": ("Browser",),
        "api.context": ("BrowserContext",),
        "api.finders": ("FrameLocator",),
        "api.locator": ("Locator",),
        "api.opening": ("connect", "launch"),
        "api.page": ("Page",),
        "plugin.snapshots.ax_snapshot": ("AxSnapshot",),
        "sync.expect": ("expect",),
        "tab.dialogs": ("Dialog",),
        "tab.downloads": ("Download",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "AmbiguousError",
    "AxSnapshot",
    "Browser",
    "BrowserContext",
    "BrowserCrashed",
    "CDPError",
    "CommandError",
    "Dialog",
    "Download",
    "Driver",
    "EvaluationError",
    "FileFormatError",
    "FrameLocator",
    "LaunchError",
    "Locator",
    "MissingFileError",
    "NavigationError",
    "Node",
    "NotActionableError",
    "NotFoundError",
    "Outline",
    "OutlineDiff",
    "Page",
    "ProtocolError",
    "Refused",
    "Request",
    "Response",
    "Route",
    "SettingError",
    "Site",
    "StaleRefError",
    "TargetClosedError",
    "TooLargeError",
    "Unsupported",
    "WaitTimeout",
    "connect",
    "expect",
    "launch",
]
