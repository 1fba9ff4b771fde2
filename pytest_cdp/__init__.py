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
    from pytest_cdp.actions import Scrolled
    from pytest_cdp.api.assertions import LocatorAssertions, PageAssertions
    from pytest_cdp.api.browser import Browser
    from pytest_cdp.api.context import BrowserContext
    from pytest_cdp.api.expecting import EventInfo
    from pytest_cdp.api.frame_locator import FrameLocator
    from pytest_cdp.api.input import Keyboard, Mouse, Touchscreen
    from pytest_cdp.api.locator import Locator
    from pytest_cdp.api.opening import connect, launch
    from pytest_cdp.api.page import Page
    from pytest_cdp.api.window import Window
    from pytest_cdp.evidence.observation import Observation
    from pytest_cdp.harness.driver import Driver, ProtocolError, Refused, Unsupported
    from pytest_cdp.harness.site.site import Site
    from pytest_cdp.network.messages import Request, Response, SocketMessage
    from pytest_cdp.network.routes import Route
    from pytest_cdp.outline.diff import OutlineDiff
    from pytest_cdp.outline.node import Node
    from pytest_cdp.outline.outline import Outline
    from pytest_cdp.plugin.snapshots.ax_snapshot import AxSnapshot
    from pytest_cdp.sync.expect import expect
    from pytest_cdp.tab.diagnostics import ConsoleMessage, Diagnostics, PageError
    from pytest_cdp.tab.dialogs import Dialog
    from pytest_cdp.tab.downloads import Download
    from pytest_cdp.tab.journal import StepRecord
    from pytest_cdp.tab.window import Bounds
else:
    # pytest imports this package in every run, so the rest waits until it is used.
    _MODULES = {
        "actions": ("Scrolled",),
        "api.assertions": ("LocatorAssertions", "PageAssertions"),
        "api.browser": ("Browser",),
        "api.context": ("BrowserContext",),
        "api.expecting": ("EventInfo",),
        "api.frame_locator": ("FrameLocator",),
        "api.input": ("Keyboard", "Mouse", "Touchscreen"),
        "api.locator": ("Locator",),
        "api.opening": ("connect", "launch"),
        "api.page": ("Page",),
        "api.window": ("Window",),
        "evidence.observation": ("Observation",),
        "harness.driver": ("Driver", "ProtocolError", "Refused", "Unsupported"),
        "harness.site.site": ("Site",),
        "network.messages": ("Request", "Response", "SocketMessage"),
        "network.routes": ("Route",),
        "outline.diff": ("OutlineDiff",),
        "outline.node": ("Node",),
        "outline.outline": ("Outline",),
        "plugin.snapshots.ax_snapshot": ("AxSnapshot",),
        "sync.expect": ("expect",),
        "tab.diagnostics": ("ConsoleMessage", "Diagnostics", "PageError"),
        "tab.dialogs": ("Dialog",),
        "tab.downloads": ("Download",),
        "tab.journal": ("StepRecord",),
        "tab.window": ("Bounds",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "AmbiguousError",
    "AxSnapshot",
    "Bounds",
    "Browser",
    "BrowserContext",
    "BrowserCrashed",
    "CDPError",
    "CommandError",
    "ConsoleMessage",
    "Diagnostics",
    "Dialog",
    "Download",
    "Driver",
    "EvaluationError",
    "EventInfo",
    "FileFormatError",
    "FrameLocator",
    "Keyboard",
    "LaunchError",
    "Locator",
    "LocatorAssertions",
    "MissingFileError",
    "Mouse",
    "NavigationError",
    "Node",
    "NotActionableError",
    "NotFoundError",
    "Observation",
    "Outline",
    "OutlineDiff",
    "Page",
    "PageAssertions",
    "PageError",
    "ProtocolError",
    "Refused",
    "Request",
    "Response",
    "Route",
    "Scrolled",
    "SettingError",
    "Site",
    "SocketMessage",
    "StaleRefError",
    "StepRecord",
    "TargetClosedError",
    "TooLargeError",
    "Touchscreen",
    "Unsupported",
    "WaitTimeout",
    "Window",
    "connect",
    "expect",
    "launch",
]
