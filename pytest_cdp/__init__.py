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
    from pytest_cdp.api.cdp_session import CDPSession
    from pytest_cdp.api.clock import Clock
    from pytest_cdp.api.context import BrowserContext
    from pytest_cdp.api.disposable import Disposable
    from pytest_cdp.api.element_handle import ElementHandle
    from pytest_cdp.api.element_reading import BoundingBox
    from pytest_cdp.api.expecting import EventInfo
    from pytest_cdp.api.file_chooser import FileChooser
    from pytest_cdp.api.frame import Frame
    from pytest_cdp.api.frame_locator import FrameLocator
    from pytest_cdp.api.input import Keyboard, Mouse, Touchscreen
    from pytest_cdp.api.js_handle import JSHandle
    from pytest_cdp.api.locator import Locator
    from pytest_cdp.api.opening import connect, launch
    from pytest_cdp.api.page import Page
    from pytest_cdp.api.recordings import Tracing, Video
    from pytest_cdp.api.request_context import APIRequest, APIRequestContext
    from pytest_cdp.api.response_assertions import APIResponseAssertions
    from pytest_cdp.api.selectors import Selectors, selectors
    from pytest_cdp.api.web_socket import WebSocket
    from pytest_cdp.api.web_storage import WebStorage
    from pytest_cdp.api.window import Window
    from pytest_cdp.api.worker import Worker
    from pytest_cdp.evidence.har_recording import HarRecording
    from pytest_cdp.evidence.observation import Observation
    from pytest_cdp.harness.driver import Driver, ProtocolError, Refused, Unsupported
    from pytest_cdp.harness.site.site import Site
    from pytest_cdp.input.files import FilePayload
    from pytest_cdp.network.api_response import APIResponse, RequestError
    from pytest_cdp.network.messages import Request, Response, SocketMessage
    from pytest_cdp.network.routes import Route
    from pytest_cdp.network.socket_routes import WebSocketRoute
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
        "api.cdp_session": ("CDPSession",),
        "api.clock": ("Clock",),
        "api.context": ("BrowserContext",),
        "api.disposable": ("Disposable",),
        "api.element_handle": ("ElementHandle",),
        "api.element_reading": ("BoundingBox",),
        "api.expecting": ("EventInfo",),
        "api.file_chooser": ("FileChooser",),
        "api.frame": ("Frame",),
        "api.frame_locator": ("FrameLocator",),
        "api.input": ("Keyboard", "Mouse", "Touchscreen"),
        "api.js_handle": ("JSHandle",),
        "api.locator": ("Locator",),
        "api.opening": ("connect", "launch"),
        "api.page": ("Page",),
        "api.recordings": ("Tracing", "Video"),
        "api.request_context": ("APIRequest", "APIRequestContext"),
        "api.response_assertions": ("APIResponseAssertions",),
        "api.selectors": ("Selectors", "selectors"),
        "api.web_socket": ("WebSocket",),
        "api.web_storage": ("WebStorage",),
        "api.window": ("Window",),
        "api.worker": ("Worker",),
        "evidence.har_recording": ("HarRecording",),
        "evidence.observation": ("Observation",),
        "harness.driver": ("Driver", "ProtocolError", "Refused", "Unsupported"),
        "harness.site.site": ("Site",),
        "input.files": ("FilePayload",),
        "network.api_response": ("APIResponse", "RequestError"),
        "network.messages": ("Request", "Response", "SocketMessage"),
        "network.routes": ("Route",),
        "network.socket_routes": ("WebSocketRoute",),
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
    "APIRequest",
    "APIRequestContext",
    "APIResponse",
    "APIResponseAssertions",
    "AmbiguousError",
    "AxSnapshot",
    "BoundingBox",
    "Bounds",
    "Browser",
    "BrowserContext",
    "BrowserCrashed",
    "CDPError",
    "CDPSession",
    "Clock",
    "CommandError",
    "ConsoleMessage",
    "Diagnostics",
    "Dialog",
    "Disposable",
    "Download",
    "Driver",
    "ElementHandle",
    "EvaluationError",
    "EventInfo",
    "FileChooser",
    "FileFormatError",
    "FilePayload",
    "Frame",
    "FrameLocator",
    "HarRecording",
    "JSHandle",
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
    "RequestError",
    "Response",
    "Route",
    "Scrolled",
    "Selectors",
    "SettingError",
    "Site",
    "SocketMessage",
    "StaleRefError",
    "StepRecord",
    "TargetClosedError",
    "TooLargeError",
    "Touchscreen",
    "Tracing",
    "Unsupported",
    "Video",
    "WaitTimeout",
    "WebSocket",
    "WebSocketRoute",
    "WebStorage",
    "Window",
    "Worker",
    "connect",
    "expect",
    "launch",
    "selectors",
]
