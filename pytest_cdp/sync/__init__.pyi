# Written by scripts/write_sync_stub.py. Change the async classes, and run `make stub`.
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar

from pytest_cdp.actions import Position, Scrolled
from pytest_cdp.api.assertions import Texts
from pytest_cdp.api.outline_assertions import OutlineSnapshot
from pytest_cdp.api.page import Ref
from pytest_cdp.api.window import Bounds
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.text import TextMatch
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.refs import Refs
from pytest_cdp.evidence.observation import Observation
from pytest_cdp.network.messages import SocketMessage
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.outline.node import Node
from pytest_cdp.outline.outline import DEFAULT_BUDGET, Outline
from pytest_cdp.tab.diagnostics import Diagnostics
from pytest_cdp.tab.handlers import Handler
from pytest_cdp.tab.journal import StepRecord
from pytest_cdp.tab.storage.cookies import Cookie

T = TypeVar("T")
RouteHandler: TypeAlias = Callable[[Route], object]

def launch(**settings: Any) -> AbstractContextManager[Browser]: ...
def connect(
    url: str, *, existing_tabs: bool = False, **settings: Any
) -> AbstractContextManager[Browser]: ...

class Browser:
    endpoint: str
    port: int
    pid: int | None
    launcher: str | None
    version: str
    @property
    def contexts(self) -> list[BrowserContext]:
        """The open ones. `new_page()` uses the first."""
    @property
    def pages(self) -> list[Page]: ...
    @property
    def files(self) -> list[Path]:
        """Observations so far; once it is closed, also its trace, videos, HAR and screenshots."""
    @property
    def notices(self) -> list[str]:
        """What a user should hear of: a port that was taken, hosts that were blocked."""
    @property
    def default_context(self) -> BrowserContext:
        """The one of its profile, whose tabs outlast a `connect()` with `existing_tabs`."""
    @property
    def refs(self) -> Refs:
        """The table behind `#ref=`, for a program that carries it between connections."""
    @property
    def secrets(self) -> Secrets:
        """The passwords that were typed, for a program that writes what pages say."""
    def is_connected(self) -> bool: ...
    def new_page(self) -> Page:
        """A tab that shares cookies with the others from here; see `new_context()`."""
    def new_context(self, **settings: Any) -> BrowserContext:
        """Tabs with cookies and storage of their own. Settings not given are the browser's."""
    def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> JSON:
        """A DevTools command to the browser."""

class BrowserContext:
    @property
    def pages(self) -> list[Page]:
        """The open tabs, oldest first."""
    @property
    def blocked_hosts(self) -> list[str]:
        """The hosts that pages asked for and the `allow_host` setting kept them from."""
    def new_page(self) -> Page:
        """The first one loads the `storage_state` setting, if there is one."""
    def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """All cookies, or those that a request to one of `urls` would carry."""
    def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        """Each has `name`, `value`, and `url` or `domain`."""
    def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None: ...
    def route(self, url: UrlMatch, handler: RouteHandler, *, times: int | None = None) -> None:
        """As `page.route`, for every tab, popups from their first request on."""
    def unroute(self, url: UrlMatch, handler: RouteHandler | None = None) -> None: ...
    def set_offline(self, offline: bool) -> None: ...
    def set_extra_http_headers(self, headers: Mapping[str, str]) -> None: ...
    def set_geolocation(self, geolocation: Mapping[str, float]) -> None: ...
    def grant_permissions(self, permissions: Sequence[str], *, origin: str | None = None) -> None:
        """By the names of the Permissions API, as `geolocation` or `clipboard-read`."""
    def clear_permissions(self) -> None: ...
    def close(self) -> None:
        """Close its tabs and drop what it stored."""

class Dialog:
    type: str
    message: str
    default_value: str
    accepted: bool | None
    def accept(self, prompt_text: str | None = None) -> None: ...
    def dismiss(self) -> None: ...

class Download:
    url: str
    suggested_filename: str
    def failure(self, *, timeout: float | None = None) -> str | None:
        """Wait for its end, and say why it failed, if it did."""
    def path(self, *, timeout: float | None = None) -> Path:
        """Wait for its end, and say where it is."""
    def save_as(self, path: StrPath, *, timeout: float | None = None) -> Path: ...

class EventInfo(Generic[T]):
    @property
    def value(self) -> T:
        """What happened: `await info.value`."""

class FrameLocator:
    def locator(self, selector: str, *, has_text: TextMatch | None = None) -> Locator:
        """By CSS, also inside open shadow roots."""
    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
    ) -> Locator:
        """By the role and name that the outline shows."""
    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """The innermost elements that hold the text."""
    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> Locator: ...
    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> Locator: ...
    def get_by_test_id(self, test_id: TextMatch) -> Locator:
        """By the `data-testid` attribute."""
    def frame_locator(self, selector: str) -> FrameLocator:
        """The document of the one frame that the selector matches."""

class Keyboard:
    def type(self, text: str, *, delay: float = 0, timeout: float | None = None) -> None: ...
    def insert_text(self, text: str, *, timeout: float | None = None) -> None:
        """Text with no key events, as from an input method."""
    def press(self, key: str, *, delay: float = 0) -> None:
        """A key or a chord, as `Enter` or `Control+Shift+a`."""
    def down(self, key: str) -> None: ...
    def up(self, key: str) -> None: ...

class Locator:
    def locator(self, selector: str, *, has_text: TextMatch | None = None) -> Locator:
        """By CSS, also inside open shadow roots."""
    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
    ) -> Locator:
        """By the role and name that the outline shows."""
    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """The innermost elements that hold the text."""
    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> Locator: ...
    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> Locator: ...
    def get_by_test_id(self, test_id: TextMatch) -> Locator:
        """By the `data-testid` attribute."""
    def frame_locator(self, selector: str) -> FrameLocator:
        """The document of the one frame that the selector matches."""
    @property
    def first(self) -> Locator: ...
    @property
    def last(self) -> Locator: ...
    def nth(self, index: int) -> Locator: ...
    def filter(
        self, *, has_text: TextMatch | None = None, has_not_text: TextMatch | None = None
    ) -> Locator: ...
    def click(
        self,
        *,
        button: str = "left",
        click_count: int = 1,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        delay: float = 0,
        timeout: float | None = None,
    ) -> None:
        """Scroll to it, wait until it is visible, enabled, still and uncovered, and click it."""
    def dblclick(
        self,
        *,
        button: str = "left",
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        timeout: float | None = None,
    ) -> None: ...
    def hover(self, *, position: Position | None = None, timeout: float | None = None) -> None: ...
    def drag_to(
        self,
        target: Locator,
        *,
        source_position: Position | None = None,
        target_position: Position | None = None,
        timeout: float | None = None,
    ) -> None: ...
    def scroll(self, dx: float = 0, dy: float = 0, *, timeout: float | None = None) -> Scrolled:
        """Turn the wheel over this scroll box, or the one around it. Says how far it moved."""
    def fill(self, value: str, *, timeout: float | None = None) -> None:
        """Replace the field's content, and read it back."""
    def type(
        self, text: str, *, clear: bool = False, delay: float = 0, timeout: float | None = None
    ) -> None:
        """Press a key for each character, after what the field holds or (`clear`) in its place."""
    def press(self, key: str, *, delay: float = 0, timeout: float | None = None) -> None:
        """Focus it and press a key or a chord, as `Enter` or `Control+a`."""
    def check(self, *, timeout: float | None = None) -> None: ...
    def uncheck(self, *, timeout: float | None = None) -> None: ...
    def select_option(
        self,
        value: str | Sequence[str] | None = None,
        *,
        label: str | Sequence[str] | None = None,
        index: int | Sequence[int] | None = None,
        timeout: float | None = None,
    ) -> list[str]:
        """`value` is an option's value or else its label. Returns the values now selected."""
    def set_input_files(
        self, files: StrPath | Sequence[StrPath], *, timeout: float | None = None
    ) -> None:
        """On a file input, its label, or a button that opens a file chooser."""
    def wait_for(self, *, state: str = "visible", timeout: float | None = None) -> None: ...
    def count(self) -> int:
        """How many match now. It does not wait."""
    def all(self) -> list[Locator]: ...
    def all_inner_texts(self) -> list[str]: ...
    def is_visible(self) -> bool:
        """Whether a person could see it now. It does not wait."""
    def is_hidden(self) -> bool: ...
    def is_enabled(self, *, timeout: float | None = None) -> bool: ...
    def is_checked(self, *, timeout: float | None = None) -> bool: ...
    def input_value(self, *, timeout: float | None = None) -> str: ...
    def inner_text(self, *, timeout: float | None = None) -> str: ...
    def text_content(self, *, timeout: float | None = None) -> str: ...
    def inner_html(self, *, timeout: float | None = None) -> str: ...
    def get_attribute(self, name: str, *, timeout: float | None = None) -> str | None: ...
    def evaluate(self, expression: str, arg: Any = None, *, timeout: float | None = None) -> Any:
        """Call a function with the element and `arg`, in the page's own world."""
    def outline(
        self,
        *,
        max_chars: int = DEFAULT_BUDGET,
        interactive: bool = False,
        depth: int | None = None,
        urls: bool = False,
        timeout: float | None = None,
    ) -> Outline:
        """The part of the page's outline that this element holds."""

class LocatorAssertions:
    def to_match_outline(
        self, expected: OutlineSnapshot | str, *, timeout: float | None = None
    ) -> None:
        """The whole outline equals `ax_snapshot`, or this text."""
    def to_contain_outline(self, expected: str, *, timeout: float | None = None) -> None:
        """The outline has these nodes, in this order and nesting. Names may be /regex/."""
    def to_be_visible(self, *, timeout: float | None = None) -> None: ...
    def not_to_be_visible(self, *, timeout: float | None = None) -> None: ...
    def to_be_hidden(self, *, timeout: float | None = None) -> None: ...
    def not_to_be_hidden(self, *, timeout: float | None = None) -> None: ...
    def to_be_enabled(self, *, timeout: float | None = None) -> None: ...
    def not_to_be_enabled(self, *, timeout: float | None = None) -> None: ...
    def to_be_disabled(self, *, timeout: float | None = None) -> None: ...
    def not_to_be_disabled(self, *, timeout: float | None = None) -> None: ...
    def to_be_checked(self, *, checked: bool = True, timeout: float | None = None) -> None: ...
    def not_to_be_checked(self, *, timeout: float | None = None) -> None: ...
    def to_be_focused(self, *, timeout: float | None = None) -> None: ...
    def not_to_be_focused(self, *, timeout: float | None = None) -> None: ...
    def to_have_text(
        self, expected: Texts, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The whole text, white space aside. A list is one text for each match."""
    def not_to_have_text(
        self, expected: Texts, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None: ...
    def to_contain_text(
        self, expected: Texts, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """A part of the text. A list must be found among the matches, in order."""
    def not_to_contain_text(
        self, expected: Texts, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None: ...
    def to_have_value(self, value: TextMatch, *, timeout: float | None = None) -> None: ...
    def not_to_have_value(self, value: TextMatch, *, timeout: float | None = None) -> None: ...
    def to_have_attribute(
        self, name: str, value: TextMatch | None = None, *, timeout: float | None = None
    ) -> None: ...
    def not_to_have_attribute(
        self, name: str, value: TextMatch | None = None, *, timeout: float | None = None
    ) -> None: ...
    def to_have_count(self, count: int, *, timeout: float | None = None) -> None: ...
    def not_to_have_count(self, count: int, *, timeout: float | None = None) -> None: ...

class Mouse:
    def move(self, x: float, y: float, *, steps: int = 1) -> None: ...
    def down(self, *, button: str = "left", click_count: int = 1) -> None: ...
    def up(self, *, button: str = "left", click_count: int = 1) -> None: ...
    def click(
        self, x: float, y: float, *, button: str = "left", click_count: int = 1, delay: float = 0
    ) -> None: ...
    def dblclick(self, x: float, y: float, *, button: str = "left") -> None: ...
    def wheel(self, delta_x: float, delta_y: float) -> None: ...

class Page:
    def on(self, event: str, handler: Handler) -> None: ...
    def once(self, event: str, handler: Handler) -> None: ...
    def remove_listener(self, event: str, handler: Handler) -> None: ...
    @property
    def dialogs(self) -> list[Dialog]: ...
    @property
    def downloads(self) -> list[Download]: ...
    def requests(
        self,
        url: UrlMatch | None = None,
        *,
        method: str | None = None,
        resource_type: str | Sequence[str] | None = None,
        status: int | None = None,
        content_type: str | None = None,
    ) -> list[Request]:
        """The newest 5,000 requests of this tab that match all that is given."""
    def save_har(self, path: StrPath, *, content: bool = True) -> Path:
        """Write the tab's requests as HAR, with the bodies that Chromium still has."""
    def route(self, url: UrlMatch, handler: RouteHandler, *, times: int | None = None) -> None:
        """Have `handler` abort, change or fulfil matching requests. The newest route wins."""
    def unroute(self, url: UrlMatch, handler: RouteHandler | None = None) -> None: ...
    def expect_download(
        self, predicate: Callable[[Download], object] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Download]]: ...
    def expect_request(
        self,
        url_or_predicate: TextMatch | Callable[[Request], object],
        *,
        timeout: float | None = None,
    ) -> AbstractContextManager[EventInfo[Request]]: ...
    def expect_response(
        self,
        url_or_predicate: TextMatch | Callable[[Response], object],
        *,
        timeout: float | None = None,
    ) -> AbstractContextManager[EventInfo[Response]]: ...
    @property
    def url(self) -> str: ...
    def goto(
        self, url: str, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Returns the response, whatever its status; None for a fragment or about:blank."""
    def reload(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None: ...
    def go_back(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None: ...
    def go_forward(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None: ...
    def wait_for_load_state(self, state: str = "load", *, timeout: float | None = None) -> None: ...
    def wait_for_url(
        self, url: UrlMatch, *, wait_until: str = "load", timeout: float | None = None
    ) -> None:
        """`url` is a glob, a pattern or a function."""
    def locator(self, selector: str, *, has_text: TextMatch | None = None) -> Locator:
        """By CSS, also inside open shadow roots."""
    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
    ) -> Locator:
        """By the role and name that the outline shows."""
    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """The innermost elements that hold the text."""
    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> Locator: ...
    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> Locator: ...
    def get_by_test_id(self, test_id: TextMatch) -> Locator:
        """By the `data-testid` attribute."""
    def frame_locator(self, selector: str) -> FrameLocator:
        """The document of the one frame that the selector matches."""
    id: str
    context: BrowserContext
    opener: Page | None
    keyboard: Keyboard
    mouse: Mouse
    window: Window
    diagnostics: Diagnostics
    def set_content(self, html: str, *, timeout: float | None = None) -> None:
        """Replace the document with this HTML, at the same URL, and wait until it has loaded."""
    def wait_for_function(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Evaluate until the value is truthy, and return it."""
    def expect_popup(
        self, predicate: Callable[[Page], object] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Page]]:
        """The popup comes with its first document ready."""
    def title(self) -> str: ...
    def content(self) -> str: ...
    def evaluate(self, expression: str, arg: Any = None, *, timeout: float | None = None) -> Any:
        """The value of an expression, or of a function called with `arg`. Promises are awaited."""
    def outline(
        self,
        *,
        max_chars: int = DEFAULT_BUDGET,
        interactive: bool = False,
        depth: int | None = None,
        urls: bool = False,
        timeout: float | None = None,
    ) -> Outline: ...
    def find_by_text(
        self, text: TextMatch, *, exact: bool = False, timeout: float | None = None
    ) -> Node:
        """The outline node that shows the text, with a ref even if it is no control."""
    def screenshot(
        self, *, path: StrPath | None = None, full_page: bool = False, timeout: float | None = None
    ) -> bytes:
        """A PNG, unless `path` ends in .jpg or .webp."""
    def observe(self, label: str) -> Observation:
        """Record what a failure would, for all open tabs, in the output folder and the report."""
    @property
    def steps(self) -> list[StepRecord]:
        """What has been done in this tab, oldest first."""
    def ref(self, ref: Ref) -> Locator:
        """Given a node, it also refuses the element once its role or name has changed."""
    def click_ref(self, ref: Ref, *, timeout: float | None = None) -> Outline:
        """Click, let the page settle, and return its outline."""
    def type_ref(
        self, ref: Ref, text: str, clear: bool = True, *, timeout: float | None = None
    ) -> Outline:
        """Type with real keys, let the page settle, and return its outline."""
    def hover_ref(self, ref: Ref, *, timeout: float | None = None) -> Outline:
        """Hover, let the page settle, and return its outline."""
    def act_on(
        self,
        ref: Ref | Locator | None,
        act: Callable[[Locator], object],
        *,
        timeout: float | None = None,
    ) -> Outline:
        """Any action on a ref, a locator or (None) the page, settled, with the outline after it.

        If the action closes the tab, that outline is empty.
        """
    def scroll(self, dx: float = 0, dy: float = 0, *, timeout: float | None = None) -> Scrolled:
        """Scroll the page with the wheel, and say how far it moved."""
    def dismiss_consent(
        self, choice: str = "reject", *, wait: float = 1, timeout: float | None = None
    ) -> str | None:
        """Press `reject` or `accept` on a consent banner that shows within `wait` seconds.

        Returns the caption that it pressed, or None if there was no banner.
        """
    def human_check(self, *, wait: float | None = None) -> str | None:
        """The CAPTCHA or bot wall that the page shows, or None.

        With `wait`, a person at the browser has that many seconds to pass it.
        """
    def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]: ...
    def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None: ...
    def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None: ...
    def save_storage_state(self, path: StrPath, *, all_origins: bool = False) -> JSON:
        """Save the cookies and web storage of the current site, or of all, and return them."""
    def load_storage_state(self, path: StrPath) -> None:
        """Add a saved state to this tab's, once: what a page then removes stays removed."""
    @property
    def viewport_size(self) -> dict[str, int]: ...
    def set_viewport_size(self, viewport_size: Mapping[str, int]) -> None: ...
    def bring_to_front(self) -> None: ...
    def is_closed(self) -> bool: ...
    def close(self) -> None: ...
    def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> JSON:
        """A DevTools command to this tab."""

class PageAssertions:
    def to_match_outline(
        self, expected: OutlineSnapshot | str, *, timeout: float | None = None
    ) -> None:
        """The whole outline equals `ax_snapshot`, or this text."""
    def to_contain_outline(self, expected: str, *, timeout: float | None = None) -> None:
        """The outline has these nodes, in this order and nesting. Names may be /regex/."""
    def to_have_url(self, url: UrlMatch, *, timeout: float | None = None) -> None: ...
    def not_to_have_url(self, url: UrlMatch, *, timeout: float | None = None) -> None: ...
    def to_have_title(self, title: TextMatch, *, timeout: float | None = None) -> None: ...
    def not_to_have_title(self, title: TextMatch, *, timeout: float | None = None) -> None: ...

class Request:
    url: str
    method: str
    headers: dict[str, str]
    resource_type: str
    post_data_buffer: bytes | None
    response: Response | None
    failure: str | None
    redirected_from: Request | None
    messages: deque[SocketMessage]
    started: float
    duration: float | None
    @property
    def post_data(self) -> str | None: ...
    @property
    def post_data_json(self) -> Any: ...
    @property
    def status(self) -> int | None: ...

class Response:
    request: Request
    url: str
    status: int
    status_text: str
    headers: dict[str, str]
    @property
    def ok(self) -> bool: ...
    def body(self) -> bytes:
        """Chromium drops a page's bodies when the tab leaves it."""
    def text(self) -> str: ...
    def json(self) -> Any: ...

class Route:
    request: Request
    def abort(self, error_code: str = "failed") -> None: ...
    def continue_(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str] | None = None,
        post_data: Any = None,
    ) -> None: ...
    def fulfill(
        self,
        *,
        status: int = 200,
        headers: Mapping[str, str] | None = None,
        body: str | bytes = b"",
        json: Any = None,
        path: StrPath | None = None,
        content_type: str | None = None,
    ) -> None: ...

class Window:
    def bounds(self) -> Bounds: ...
    def set_bounds(
        self,
        *,
        left: int | None = None,
        top: int | None = None,
        width: int | None = None,
        height: int | None = None,
        timeout: float | None = None,
    ) -> Bounds: ...
    def minimize(self, *, timeout: float | None = None) -> Bounds: ...
    def maximize(self, *, timeout: float | None = None) -> Bounds: ...
    def fullscreen(self, *, timeout: float | None = None) -> Bounds: ...
    def restore(self, *, timeout: float | None = None) -> Bounds: ...
