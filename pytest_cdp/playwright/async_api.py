"""What `playwright.async_api` has."""

from pytest_cdp.playwright.assertions import LocatorAssertions, PageAssertions
from pytest_cdp.playwright.browser import Browser
from pytest_cdp.playwright.browser_type import BrowserType, Playwright, PlaywrightContextManager
from pytest_cdp.playwright.clock import Clock
from pytest_cdp.playwright.console import ConsoleMessage, WebError
from pytest_cdp.playwright.context import BrowserContext
from pytest_cdp.playwright.devtools import CDPSession, Tracing, Video
from pytest_cdp.playwright.dialog import Dialog
from pytest_cdp.playwright.disposable import Disposable
from pytest_cdp.playwright.download import Download
from pytest_cdp.playwright.element_handle import ElementHandle
from pytest_cdp.playwright.errors import Error, TimeoutError
from pytest_cdp.playwright.expect import Expect, expect
from pytest_cdp.playwright.file_chooser import FileChooser
from pytest_cdp.playwright.finders import FrameLocator
from pytest_cdp.playwright.frame import Frame
from pytest_cdp.playwright.input import Keyboard, Mouse, Touchscreen
from pytest_cdp.playwright.js_handle import JSHandle
from pytest_cdp.playwright.listening import EventInfo
from pytest_cdp.playwright.locator import Locator
from pytest_cdp.playwright.messages import Request, Response
from pytest_cdp.playwright.page import Page
from pytest_cdp.playwright.request_context import (
    APIRequest,
    APIRequestContext,
    APIResponse,
    APIResponseAssertions,
    FormData,
)
from pytest_cdp.playwright.routing import Route
from pytest_cdp.playwright.selectors import Selectors
from pytest_cdp.playwright.shapes import (
    BrowserBindResult,
    ConnectLaunchOptions,
    Cookie,
    DebuggerLocation,
    DebuggerPausedDetails,
    FilePayload,
    FloatRect,
    Geolocation,
    HttpCredentials,
    LocalStorageEntry,
    OriginState,
    PdfMargins,
    Position,
    ProxySettings,
    ResourceTiming,
    ScreencastActionStyle,
    ScreencastFrame,
    ScreencastSize,
    SetCookieParam,
    SourceLocation,
    StorageState,
    StorageStateCookie,
    ViewportSize,
    VirtualCredential,
    WebMCPTool,
    WebMCPToolAnnotations,
)
from pytest_cdp.playwright.web_socket import WebSocket, WebSocketRoute
from pytest_cdp.playwright.web_storage import WebStorage
from pytest_cdp.playwright.worker import Worker

ChromiumBrowserContext = BrowserContext


def async_playwright() -> PlaywrightContextManager:
    return PlaywrightContextManager()


__all__ = [
    "APIRequest",
    "APIRequestContext",
    "APIResponse",
    "APIResponseAssertions",
    "Browser",
    "BrowserBindResult",
    "BrowserContext",
    "BrowserType",
    "CDPSession",
    "ChromiumBrowserContext",
    "Clock",
    "ConnectLaunchOptions",
    "ConsoleMessage",
    "Cookie",
    "DebuggerLocation",
    "DebuggerPausedDetails",
    "Dialog",
    "Disposable",
    "Download",
    "ElementHandle",
    "Error",
    "EventInfo",
    "Expect",
    "FileChooser",
    "FilePayload",
    "FloatRect",
    "FormData",
    "Frame",
    "FrameLocator",
    "Geolocation",
    "HttpCredentials",
    "JSHandle",
    "Keyboard",
    "LocalStorageEntry",
    "Locator",
    "LocatorAssertions",
    "Mouse",
    "OriginState",
    "Page",
    "PageAssertions",
    "PdfMargins",
    "Playwright",
    "Position",
    "ProxySettings",
    "Request",
    "ResourceTiming",
    "Response",
    "Route",
    "ScreencastActionStyle",
    "ScreencastFrame",
    "ScreencastSize",
    "Selectors",
    "SetCookieParam",
    "SourceLocation",
    "StorageState",
    "StorageStateCookie",
    "TimeoutError",
    "Touchscreen",
    "Tracing",
    "Video",
    "ViewportSize",
    "VirtualCredential",
    "WebError",
    "WebMCPTool",
    "WebMCPToolAnnotations",
    "WebSocket",
    "WebSocketRoute",
    "WebStorage",
    "Worker",
    "async_playwright",
    "expect",
]
