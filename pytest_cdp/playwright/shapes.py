"""The types of dicts that suites import for their annotations, or call to make one."""

from typing import Any, Literal, TypedDict


class Position(TypedDict):
    x: float
    y: float


class FloatRect(Position):
    width: float
    height: float


class ViewportSize(TypedDict):
    width: int
    height: int


class FilePayload(TypedDict):
    name: str
    mimeType: str
    buffer: bytes


class Geolocation(TypedDict, total=False):
    latitude: float
    longitude: float
    accuracy: float | None


class HttpCredentials(TypedDict, total=False):
    username: str
    password: str
    origin: str | None
    send: Literal["always", "unauthorized"] | None


class ProxySettings(TypedDict, total=False):
    server: str
    bypass: str | None
    username: str | None
    password: str | None


class PdfMargins(TypedDict, total=False):
    top: str | float | None
    right: str | float | None
    bottom: str | float | None
    left: str | float | None


class SourceLocation(TypedDict):
    url: str
    lineNumber: int
    columnNumber: int


class ResourceTiming(TypedDict):
    startTime: float
    domainLookupStart: float
    domainLookupEnd: float
    connectStart: float
    secureConnectionStart: float
    connectEnd: float
    requestStart: float
    responseStart: float
    responseEnd: float


class Cookie(TypedDict, total=False):
    name: str
    value: str
    domain: str
    path: str
    expires: float
    httpOnly: bool
    secure: bool
    sameSite: Literal["Lax", "None", "Strict"]
    partitionKey: str | None


class SetCookieParam(Cookie, total=False):
    url: str | None


StorageStateCookie = Cookie


class LocalStorageEntry(TypedDict):
    name: str
    value: str


class OriginState(TypedDict):
    origin: str
    localStorage: list[LocalStorageEntry]


class StorageState(TypedDict, total=False):
    cookies: list[Cookie]
    origins: list[OriginState]


# These belong to features that we lack. Only a test that uses one is to fail, and not every test
# of a file that imports its type.
BrowserBindResult = dict[str, Any]
ConnectLaunchOptions = dict[str, Any]
DebuggerLocation = dict[str, Any]
DebuggerPausedDetails = dict[str, Any]
ScreencastActionStyle = dict[str, Any]
ScreencastFrame = dict[str, Any]
ScreencastSize = dict[str, Any]
VirtualCredential = dict[str, Any]
WebMCPTool = dict[str, Any]
WebMCPToolAnnotations = dict[str, Any]
