# Written by scripts/write_sync_stub.py. Change the async classes, and run `make generate`.
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from pytest_cdp import AmbiguousError as AmbiguousError
from pytest_cdp import AxSnapshot as AxSnapshot
from pytest_cdp import BoundingBox as BoundingBox
from pytest_cdp import Bounds as Bounds
from pytest_cdp import BrowserCrashed as BrowserCrashed
from pytest_cdp import CDPError as CDPError
from pytest_cdp import CommandError as CommandError
from pytest_cdp import ConsoleMessage as ConsoleMessage
from pytest_cdp import Driver as Driver
from pytest_cdp import EvaluationError as EvaluationError
from pytest_cdp import FileFormatError as FileFormatError
from pytest_cdp import FilePayload as FilePayload
from pytest_cdp import LaunchError as LaunchError
from pytest_cdp import MissingFileError as MissingFileError
from pytest_cdp import NavigationError as NavigationError
from pytest_cdp import Node as Node
from pytest_cdp import NotActionableError as NotActionableError
from pytest_cdp import NotFoundError as NotFoundError
from pytest_cdp import Observation as Observation
from pytest_cdp import Outline as Outline
from pytest_cdp import OutlineDiff as OutlineDiff
from pytest_cdp import PageError as PageError
from pytest_cdp import ProtocolError as ProtocolError
from pytest_cdp import Refused as Refused
from pytest_cdp import RequestError as RequestError
from pytest_cdp import Scrolled as Scrolled
from pytest_cdp import Selectors as Selectors
from pytest_cdp import SettingError as SettingError
from pytest_cdp import Site as Site
from pytest_cdp import SocketMessage as SocketMessage
from pytest_cdp import StaleRefError as StaleRefError
from pytest_cdp import StepRecord as StepRecord
from pytest_cdp import TargetClosedError as TargetClosedError
from pytest_cdp import TooLargeError as TooLargeError
from pytest_cdp import Unsupported as Unsupported
from pytest_cdp import WaitTimeout as WaitTimeout
from pytest_cdp import selectors as selectors
from pytest_cdp.actions import Position
from pytest_cdp.api.element_actions import Scroll
from pytest_cdp.api.page import Ref
from pytest_cdp.base.callbacks import Callback, Handler, Predicate
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.text import TextMatch
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.refs import RefTable
from pytest_cdp.input.files import Files
from pytest_cdp.network.http_client import MOST_REDIRECTS
from pytest_cdp.network.payloads import Fields
from pytest_cdp.network.routes import NO_BODY, STATUS_200
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.outline.outline import DEFAULT_BUDGET
from pytest_cdp.sync.expect import expect as expect
from pytest_cdp.tab.claims import Texts
from pytest_cdp.tab.outline_waits import OutlineSnapshot
from pytest_cdp.tab.storage.cookies import Cookie

T = TypeVar("T")

def launch(**settings: Any) -> AbstractContextManager[Browser]: ...
def connect(
    url: str, *, existing_tabs: bool | Collection[str] = False, **settings: Any
) -> AbstractContextManager[Browser]: ...

class APIRequest:
    def new_context(
        self,
        *,
        max_redirects: int = MOST_REDIRECTS,
        fail_on_status_code: bool = False,
        client_certificates: Sequence[Mapping[str, Any]] = (),
        **settings: Any,
    ) -> APIRequestContext:
        """Takes the settings `allow_host`, `base_url`, `extra_http_headers`, `http_credentials`,
        `ignore_https_errors`, `offline`, `proxy`, `storage_state`, `timeout` and `user_agent`.

        `max_redirects` and `fail_on_status_code` are defaults for its `fetch`. Each of
        `client_certificates` has an `origin`, PEM as `cert` and `key` or in the files `certPath`
        and `keyPath`, and perhaps a `passphrase`.
        """

class APIRequestContext:
    def fetch(
        self,
        url_or_request: str | Request,
        *,
        method: str | None = None,
        params: Fields | str | None = None,
        headers: Mapping[str, str | None] | None = None,
        data: Any = None,
        form: Fields | None = None,
        multipart: Fields | None = None,
        timeout: float | None = None,
        fail_on_status_code: bool | None = None,
        ignore_https_errors: bool | None = None,
        max_redirects: int | None = None,
        max_retries: int | None = None,
    ) -> APIResponse:
        """Send a request to a URL, or send a page's request again with the given changes.

        The body is `data` (text, bytes, or anything else as JSON), the fields of `form`, or those
        of `multipart`. A file in that is a `Path`, or a dict of `name`, `mimeType` and `buffer`.
        Up to 20 redirects are followed; `max_redirects=0` returns the redirect itself.
        `max_retries` repeats a request whose connection was cut.
        """
    def get(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method GET."""
    def post(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method POST."""
    def put(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method PUT."""
    def patch(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method PATCH."""
    def delete(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method DELETE."""
    def head(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method HEAD."""
    def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """All cookies, or those that a request to one of `urls` would carry."""
    def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        """Set cookies, as `context.add_cookies` does."""
    def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        """Remove the cookies that match all that is given; with nothing given, all of them."""
    def storage_state(
        self, *, path: StrPath | None = None, indexed_db: bool = False
    ) -> dict[str, Any]:
        """The cookies and the storage, also written to `path` if that is given.

        A browser context can start from it, and so be logged in.
        """
    def dispose(self, *, reason: str | None = None) -> None:
        """End its requests in flight. Later ones, and reading a body, raise with the `reason`."""

class APIResponse:
    method: str
    url: str
    status: int
    status_text: str
    headers: dict[str, str]
    headers_array: list[dict[str, str]]
    timing: dict[str, float]
    @property
    def ok(self) -> bool:
        """Whether the status is from 200 to 299."""
    def body(self) -> bytes:
        """The body, decompressed."""
    def text(self) -> str:
        """The body, decoded as UTF-8."""
    def json(self) -> Any:
        """The body, parsed as JSON."""
    def server_addr(self) -> dict[str, Any] | None:
        """The `ipAddress` and `port` that answered."""
    def security_details(self) -> dict[str, Any] | None:
        """As in `Response.security_details`. An unverified certificate gives only `protocol`."""
    def dispose(self) -> None:
        """Free the memory of the body."""

class APIResponseAssertions:
    def to_be_ok(self) -> None:
        """The status is from 200 to 299. A failure shows the body, if that is text."""
    def not_to_be_ok(self) -> None:
        """The opposite of `to_be_ok`."""

class Browser:
    def on(self, event: str, handler: Handler[Any]) -> None:
        """Call `handler` at each such event. What it raises fails the step that is running, or the
        next.

        `pytest-cdp docs events` lists the events.
        """
    def once(self, event: str, handler: Handler[Any]) -> None:
        """Like `on`, for the next such event only."""
    def remove_listener(self, event: str, handler: Handler[Any]) -> None:
        """Stop calling a handler that was given to `on` or `once`."""
    endpoint: str
    port: int
    pid: int | None
    launcher: str | None
    @property
    def version(self) -> str:
        """Chromium's version, such as `156.0.8078.73`."""
    @property
    def contexts(self) -> list[BrowserContext]:
        """The open contexts. `new_page()` uses the first."""
    @property
    def default_context(self) -> BrowserContext:
        """The context of the browser's profile.

        Its tabs stay open after a `connect()` with `existing_tabs`. In a browser that others use
        too, it is not ours, and asking for it raises.
        """
    @property
    def pages(self) -> list[Page]:
        """The open tabs of all contexts."""
    @property
    def request(self) -> APIRequest:
        """Makes contexts for requests from Python that share no cookies with any tab."""
    @property
    def files(self) -> list[Path]:
        """The files of its observations. Once it has closed, also its recordings."""
    @property
    def notices(self) -> list[str]:
        """What a user should hear of, such as a port that was taken or a host that was blocked."""
    @property
    def refs(self) -> RefTable:
        """The table behind `#ref=`, for a program that carries it between connections."""
    @property
    def secrets(self) -> Secrets:
        """The passwords that were typed, for a program that writes down what pages say."""
    def is_connected(self) -> bool:
        """False once the browser has closed or crashed."""
    def new_page(self) -> Page:
        """Open a tab in the first context. It shares cookies with the other tabs from here."""
    def new_context(self, **settings: Any) -> BrowserContext:
        """Make a context, whose tabs have cookies and storage of their own.

        The keywords are settings. Those that are not given are the browser's.
        """
    def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> JSON:
        """Send a DevTools command to the browser, and return its result."""
    def new_browser_cdp_session(self) -> CDPSession:
        """Open a protocol session of your own to the browser."""

class BrowserContext:
    def add_init_script(
        self, script: str | None = None, *, path: StrPath | None = None
    ) -> Disposable:
        """Run a script, or a file's, in each new document of every frame, before the page's own.

        It runs as the body of a function, so it makes a global by assigning to `window`.
        """
    def expose_function(self, name: str, callback: Callback) -> Disposable:
        """Give every frame, now and later, a global function that calls `callback`.

        In the page it returns a promise, which is rejected if the callback raises.
        """
    def expose_binding(self, name: str, callback: Callback, *, handle: bool = False) -> Disposable:
        """Like `expose_function`, with a first argument that tells who called.

        That is a dict of `context`, `page` and `frame`. With `handle`, the page passes one
        argument, which comes as a `JSHandle`.
        """
    @property
    def request(self) -> APIRequestContext:
        """Sends requests from Python, with the context's cookies and settings."""
    def route(self, url: UrlMatch, handler: Handler[Route], *, times: int | None = None) -> None:
        """Have `handler` abort, change or fulfil the requests that match, at most `times` times.

        The newest route that matches gets the request. While there is a route, the cache and
        service workers are bypassed.
        """
    def unroute(self, url: UrlMatch, handler: Handler[Route] | None = None) -> None:
        """Remove the routes for this URL match, or only the one with this handler."""
    def unroute_all(self, *, behavior: str = "default", timeout: float | None = None) -> None:
        """Remove all routes, also those from HAR files.

        For handlers that are still at work, `behavior` may be `wait` to wait until they have
        decided, or `ignoreErrors` to drop what they raise from now on.
        """
    def route_from_har(
        self,
        har: StrPath,
        *,
        url: UrlMatch | None = None,
        not_found: str = "abort",
        update: bool = False,
        update_content: str = "attach",
        update_mode: str = "minimal",
    ) -> None:
        """Answer requests from a HAR file or a `.zip` of one; with `url`, only those that match.

        One that the file lacks is aborted, or with `not_found="fallback"` goes on. `update=True`
        records the file in place of replaying it, as `record_har` does with that content and mode.
        """
    def route_web_socket(self, url: UrlMatch, handler: Handler[WebSocketRoute]) -> None:
        """Have `handler` stand in for the server of each WebSocket that matches.

        It holds in the documents that load from now on, and not in workers.
        """
    def record_har(
        self,
        path: StrPath,
        *,
        url: UrlMatch | None = None,
        content: str | None = None,
        mode: str = "full",
    ) -> HarRecording:
        """Record the requests from now on, with their bodies, until the context closes.

        `content` is `embed`, `attach` for bodies in files of their own, or `omit`. A path that ends
        in `.zip` gives an archive, and attaches by default. `mode="minimal"` leaves out sizes and
        timings.
        """
    def on(self, event: str, handler: Handler[Any]) -> None:
        """Call `handler` at each such event. What it raises fails the step that is running, or the
        next.

        `pytest-cdp docs events` lists the events.
        """
    def once(self, event: str, handler: Handler[Any]) -> None:
        """Like `on`, for the next such event only."""
    def remove_listener(self, event: str, handler: Handler[Any]) -> None:
        """Stop calling a handler that was given to `on` or `once`."""
    def expect_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Any]]:
        """Wait for such an event, from the start of the `with` block on."""
    def wait_for_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> Any:
        """Wait for the next such event. For one that an action causes, use `expect_event`."""
    @property
    def browser(self) -> Browser:
        """The browser that it is in."""
    @property
    def tracing(self) -> Tracing:
        """Records a trace of a part of a test."""
    def new_cdp_session(self, page: Page) -> CDPSession:
        """Open a protocol session of your own to one of its tabs."""
    clock: Clock
    @property
    def pages(self) -> list[Page]:
        """The open tabs, oldest first."""
    @property
    def service_workers(self) -> list[Worker]:
        """The service workers that its pages have registered."""
    @property
    def blocked_hosts(self) -> list[str]:
        """The hosts that pages asked for, and that the `allow_host` setting kept them from."""
    def new_page(self, *, background: bool = False) -> Page:
        """Open a blank tab. The first one loads the `storage_state` setting, if that is set.

        One in the `background` does not become the active tab of its window.
        """
    def expect_page(
        self, predicate: Predicate[Page] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Page]]:
        """Wait for a tab that the `with` block opens. It comes with its first document ready."""
    def expect_console_message(
        self, predicate: Predicate[ConsoleMessage] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[ConsoleMessage]]:
        """Wait for a message that any of its tabs logs in the `with` block."""
    def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """All cookies, or those that a request to one of `urls` would carry."""
    def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        """Set cookies. Each needs `name`, `value`, and `url` or `domain`.

        It may also have `path`, `expires`, `httpOnly`, `secure` and `sameSite`. One that Chromium
        does not keep raises `FileFormatError`.
        """
    def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        """Remove the cookies that match all that is given; with nothing given, all of them."""
    def storage_state(
        self, *, path: StrPath | None = None, indexed_db: bool = False, timeout: float | None = None
    ) -> JSON:
        """Every cookie, and the `localStorage` of every origin that a tab has shown.

        It is also saved if `path` is given. With `indexed_db`, it has IndexedDB too.
        """
    def set_storage_state(
        self, storage_state: StrPath | Mapping[str, Any], *, timeout: float | None = None
    ) -> None:
        """Replace the cookies, `localStorage` and IndexedDB with those of a saved state."""
    def set_http_credentials(self, http_credentials: Mapping[str, str] | None) -> None:
        """Answer HTTP authentication with this `username` and `password`, or with none."""
    def set_offline(self, offline: bool) -> None:
        """Make every request fail, as with no network, or end that."""
    def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        """Send these headers with every request, in place of the earlier extra ones."""
    def set_geolocation(self, geolocation: Mapping[str, float] | None) -> None:
        """Set `latitude`, `longitude` and optionally `accuracy`, in metres.

        A page needs the `geolocation` permission to ask for them. None makes them unavailable.
        """
    def grant_permissions(self, permissions: Sequence[str], *, origin: str | None = None) -> None:
        """Grant permissions to one origin or to all, by their names in the Permissions API."""
    def clear_permissions(self) -> None:
        """Take back all permissions that were granted."""
    def is_closed(self) -> bool:
        """Whether it has been closed, by itself or with its browser."""
    def close(self, *, reason: str | None = None) -> None:
        """Close its tabs, and drop what they stored. Calls that this ends name the `reason`."""

class CDPSession:
    def on(self, event: str, handler: Handler[Any]) -> None:
        """Call `handler` at each such event. What it raises fails the step that is running, or the
        next.

        `pytest-cdp docs events` lists the events.
        """
    def once(self, event: str, handler: Handler[Any]) -> None:
        """Like `on`, for the next such event only."""
    def remove_listener(self, event: str, handler: Handler[Any]) -> None:
        """Stop calling a handler that was given to `on` or `once`."""
    def send(self, method: str, params: JSON | None = None) -> JSON:
        """Send a command, and return its result."""
    def detach(self) -> None:
        """End the session. Closing its page ends it too."""

class Clock:
    def install(
        self, *, time: float | str | datetime | None = None, timeout: float | None = None
    ) -> None:
        """Take over the date and the timers. Time flows on from `time`, or from the present."""
    def set_system_time(
        self, time: float | str | datetime, *, timeout: float | None = None
    ) -> None:
        """Change the date, as a person does in the system's settings. It fires no timer."""
    def set_fixed_time(self, time: float | str | datetime, *, timeout: float | None = None) -> None:
        """Keep the date at `time`, while timers go on as before."""
    def run_for(self, ticks: float | str | timedelta, *, timeout: float | None = None) -> None:
        """Let this much time pass, with each timer fired at its moment."""
    def fast_forward(self, ticks: float | str | timedelta, *, timeout: float | None = None) -> None:
        """Jump ahead, as a computer that slept. Each timer that is then due fires once."""
    def pause_at(self, time: float | str | datetime, *, timeout: float | None = None) -> None:
        """Jump ahead to `time` and stop there. From then on only these methods fire timers."""
    def resume(self, *, timeout: float | None = None) -> None:
        """Let time flow again."""

class Diagnostics:
    @property
    def console(self) -> list[ConsoleMessage]:
        """The console's messages from all frames and workers, and the browser's own errors."""
    @property
    def errors(self) -> list[PageError]:
        """The errors that no script caught."""
    @property
    def failed_requests(self) -> list[Request]:
        """The requests that got no answer, or a status of 400 or more."""
    @property
    def dropped(self) -> int:
        """How many older entries were dropped to make room."""
    def clear(self) -> None:
        """Empty the lists. Cleared errors no longer count for `--cdp-fail-on-page-error`."""

class Dialog:
    type: str
    message: str
    default_value: str
    accepted: bool | None
    page: Any
    def accept(self, prompt_text: str | None = None) -> None:
        """Press OK. A prompt gets `prompt_text`, or else its default value."""
    def dismiss(self) -> None:
        """Press Cancel."""

class Disposable:
    def close(self) -> None:
        """Take it back. A second call does nothing."""
    def dispose(self) -> None:
        """The same as `close`."""

class Download:
    url: str
    suggested_filename: str
    page: Any
    def failure(self, *, timeout: float | None = None) -> str | None:
        """Wait for the download to end. Return why it failed, or None if it did not."""
    def path(self, *, timeout: float | None = None) -> Path:
        """Wait for the download to end, and return its file. Raises if it failed."""
    def save_as(self, path: StrPath, *, timeout: float | None = None) -> Path:
        """Wait for the download to end, and copy its file to `path`."""
    def cancel(self) -> None:
        """Stop the download, unless it has ended. Its `failure()` is then `canceled`."""
    def delete(self, *, timeout: float | None = None) -> None:
        """Wait for the download to end, and delete its file."""

class ElementHandle:
    def screenshot(
        self,
        *,
        path: StrPath | None = None,
        type: Literal["png", "jpeg", "webp"] | None = None,
        quality: int | None = None,
        omit_background: bool = False,
        mask: Sequence[Locator | str] = (),
        mask_color: str = "#FF00FF",
        animations: Literal["allow", "disabled"] = "allow",
        caret: Literal["initial", "hide"] = "initial",
        scale: Literal["device", "css"] = "device",
        style: str | None = None,
        timeout: float | None = None,
    ) -> bytes:
        """Scroll to the element once it is visible, and take a picture of it alone.

        See `Page.screenshot`.
        """
    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """Find by a selector: CSS, which crosses open shadow roots, or `text=`, `xpath=`, `role=`
        and others, joined by `>>`. Given a locator, search for that inside this one.

        The keywords are those of `Locator.filter`.
        """
    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        description: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        include_hidden: bool = False,
    ) -> Locator:
        """Find by the role, name and states that the outline shows, or that ARIA gives.

        `expanded=False` finds what is collapsed, not all that is not expanded. What is hidden,
        inert or behind a modal dialog is found only with `include_hidden=True`. `description`
        is what `aria-describedby`, `aria-description` or `title` says.
        """
    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find the innermost elements that hold the text."""
    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a control by its `<label>`, `aria-label` or `aria-labelledby`."""
    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a field by its placeholder."""
    def get_by_alt_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find an image, or any other element, by its `alt` attribute."""
    def get_by_title(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find by the `title` attribute."""
    def get_by_test_id(self, test_id: TextMatch) -> Locator:
        """Find by the whole `data-testid` attribute, or the one that `selectors` was told of."""
    def frame_locator(self, selector: str) -> FrameLocator:
        """Go on searching inside the one frame that the selector matches."""
    def is_visible(self) -> bool:
        """Whether a person could see the element now, given some scrolling. It does not wait."""
    def is_hidden(self) -> bool:
        """The opposite of `is_visible`, so also true if nothing matches."""
    def is_enabled(self, *, timeout: float | None = None) -> bool:
        """False if it or an ancestor is `disabled`, or the nearest `aria-disabled` is true."""
    def is_disabled(self, *, timeout: float | None = None) -> bool:
        """The opposite of `is_enabled`."""
    def is_editable(self, *, timeout: float | None = None) -> bool:
        """Whether a field is enabled and not read-only. Any other element raises."""
    def is_checked(self, *, timeout: float | None = None) -> bool:
        """Whether a checkbox, radio or switch is checked. Any other element raises."""
    def input_value(self, *, timeout: float | None = None) -> str:
        """The value of an input, textarea or select, or the text of an editor."""
    def inner_text(self, *, timeout: float | None = None) -> str:
        """The text as it is rendered."""
    def text_content(self, *, timeout: float | None = None) -> str:
        """The text of all nodes inside, hidden ones too."""
    def inner_html(self, *, timeout: float | None = None) -> str:
        """The HTML inside the element."""
    def get_attribute(self, name: str, *, timeout: float | None = None) -> str | None:
        """The attribute's value, or None if the element does not have it."""
    def bounding_box(self, *, timeout: float | None = None) -> BoundingBox | None:
        """Where the element is now, as `page.mouse` counts, or None if it is not laid out."""
    def click(
        self,
        *,
        button: str = "left",
        click_count: int = 1,
        modifiers: Sequence[str] = (),
        delay: float = 0,
        steps: int = 1,
        no_wait_after: bool = False,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Scroll to the element, wait until it is visible, enabled, still and uncovered, and click.

        `position` has `x` and `y` from the element's top left corner. `delay` is the seconds
        between the press and the release, and `steps` the number of moves on the way there.
        `force=True` clicks where the element is, whatever is there, and checks nothing.
        `trial=True` does all but press. `scroll="none"` refuses what is out of view.
        `no_wait_after=True` waits for no navigation, and so does not check the click afterwards.
        """
    def dblclick(
        self,
        *,
        button: str = "left",
        modifiers: Sequence[str] = (),
        delay: float = 0,
        steps: int = 1,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Like `click`, twice."""
    def tap(
        self,
        *,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Like `click`, with a finger. It needs the setting `has_touch`."""
    def hover(
        self,
        *,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Move the pointer onto the element, once that is visible, still and uncovered."""
    def check(
        self,
        *,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Click a checkbox, radio or switch unless it is checked, and wait until it is."""
    def uncheck(
        self,
        *,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Click a checkbox or switch unless it is unchecked, and wait until it is."""
    def set_checked(
        self,
        checked: bool,
        *,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """`check` or `uncheck`."""
    def scroll_into_view_if_needed(self, *, timeout: float | None = None) -> None:
        """Wait until the element is still, and scroll to it unless all of it is in view."""
    def scroll(self, dx: float = 0, dy: float = 0, *, timeout: float | None = None) -> Scrolled:
        """Turn the wheel over this scroll box or the one around it; return how far it moved."""
    def fill(
        self, value: str, *, verify: bool = True, force: bool = False, timeout: float | None = None
    ) -> None:
        """Replace the field's content at once, and raise if the field does not keep the text.

        `verify=False` accepts whatever the field makes of the text. `force=True` does not ask that
        the field can be seen.
        """
    def clear(self, *, force: bool = False, timeout: float | None = None) -> None:
        """Empty the field, as `fill("")` does."""
    def type(
        self,
        text: str,
        *,
        clear: bool = False,
        delay: float = 0,
        verify: bool = True,
        force: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Press a key for each character, `delay` seconds apart, and read the text back.

        The text goes after what the field holds, or with `clear=True` in its place. `verify` and
        `force` are as for `fill`.
        """
    def press_sequentially(
        self, text: str, *, delay: float = 0, timeout: float | None = None
    ) -> None:
        """Playwright's newer name for `type`."""
    def press(
        self,
        key: str,
        *,
        delay: float = 0,
        no_wait_after: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Focus the element and press a key or a chord, such as `Enter` or `Control+a`."""
    def focus(self, *, timeout: float | None = None) -> None:
        """Give the element the focus, and raise if it does not take it."""
    def blur(self, *, timeout: float | None = None) -> None:
        """Take the focus from the element, if it has it."""
    def select_text(self, *, force: bool = False, timeout: float | None = None) -> None:
        """Select all of its text, once it is visible."""
    def select_option(
        self,
        value: str | Sequence[str] | None = None,
        *,
        label: str | Sequence[str] | None = None,
        index: int | Sequence[int] | None = None,
        element: ElementHandle | Sequence[ElementHandle] | None = None,
        force: bool = False,
        timeout: float | None = None,
    ) -> list[str]:
        """Choose options of a `<select>`, and return the values that are now selected.

        `value` is tried as an option's value first, and then as its label. `element` takes handles
        of options. A hidden select will do if a widget stands for it, and with `force=True` any.
        """
    def set_input_files(self, files: Files, *, timeout: float | None = None) -> None:
        """Give files to a file input, its label, or a button that opens a file chooser.

        A file is a path, or a dict with `name`, `mimeType` and bytes as its `buffer`. An input
        with `webkitdirectory` takes the path of a folder.
        """
    def dispatch_event(
        self,
        type: str,
        event_init: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
    ) -> None:
        """Send the element a synthetic event, visible or not. `event_init` may hold handles.

        The event bubbles, can be cancelled and leaves shadow roots, unless `event_init` says no.
        """
    def evaluate(self, expression: str, arg: Any = None, *, timeout: float | None = None) -> Any:
        """Call a JavaScript function with the value and `arg`, and return its result."""
    def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> JSHandle:
        """Like `evaluate`, but the result stays in the page."""
    def json_value(self) -> Any:
        """The value itself, as `evaluate` would return it."""
    def get_property(self, property_name: str) -> JSHandle:
        """One property. A promise is not awaited."""
    def get_properties(self) -> dict[str, JSHandle]:
        """Its own properties, by name."""
    def as_element(self) -> ElementHandle | None:
        """This handle if its value is a DOM node, or else None."""
    def dispose(self) -> None:
        """Let the page free the value."""
    def owner_frame(self) -> Frame | None:
        """The frame that the node is in."""
    def content_frame(self) -> Frame | None:
        """The frame that an `<iframe>` shows, or None for any other node."""
    def wait_for_element_state(self, state: str, *, timeout: float | None = None) -> None:
        """Wait until it is `visible`, `hidden`, `stable`, `enabled`, `disabled` or `editable`."""

class EventInfo(Generic[T]):
    @property
    def value(self) -> T:
        """What the event is about, such as the popup or the response: `await info.value`."""
    def is_done(self) -> bool:
        """Whether the event has come."""

class FileChooser:
    page: Page
    element: ElementHandle
    def is_multiple(self) -> bool:
        """Whether it takes more than one file."""
    def set_files(self, files: Files, *, timeout: float | None = None) -> None:
        """Choose these files, given as for `locator.set_input_files`."""

class Frame:
    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """Find by a selector: CSS, which crosses open shadow roots, or `text=`, `xpath=`, `role=`
        and others, joined by `>>`. Given a locator, search for that inside this one.

        The keywords are those of `Locator.filter`.
        """
    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        description: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        include_hidden: bool = False,
    ) -> Locator:
        """Find by the role, name and states that the outline shows, or that ARIA gives.

        `expanded=False` finds what is collapsed, not all that is not expanded. What is hidden,
        inert or behind a modal dialog is found only with `include_hidden=True`. `description`
        is what `aria-describedby`, `aria-description` or `title` says.
        """
    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find the innermost elements that hold the text."""
    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a control by its `<label>`, `aria-label` or `aria-labelledby`."""
    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a field by its placeholder."""
    def get_by_alt_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find an image, or any other element, by its `alt` attribute."""
    def get_by_title(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find by the `title` attribute."""
    def get_by_test_id(self, test_id: TextMatch) -> Locator:
        """Find by the whole `data-testid` attribute, or the one that `selectors` was told of."""
    def frame_locator(self, selector: str) -> FrameLocator:
        """Go on searching inside the one frame that the selector matches."""
    @property
    def url(self) -> str:
        """The address that it shows."""
    def goto(
        self,
        url: str,
        *,
        wait_until: str = "load",
        referer: str | None = None,
        timeout: float | None = None,
    ) -> Response | None:
        """Open a URL, which may be relative to the base URL, and wait for `wait_until`.

        That is `commit`, `domcontentloaded`, `load` or `networkidle`. Returns the response whatever
        its status, or None for a fragment or `about:blank`. Raises `NavigationError` if no answer
        comes.
        """
    def expect_navigation(
        self, url: UrlMatch | None = None, *, wait_until: str = "load", timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Response | None]]:
        """Wait for a navigation in the `with` block, to `url` if that is given.

        Its value is the response, or None if the document stays, as with `history.pushState`.
        """
    def wait_for_load_state(self, state: str = "load", *, timeout: float | None = None) -> None:
        """Wait until the document has reached one of the states that `goto` takes."""
    def wait_for_url(
        self, url: UrlMatch, *, wait_until: str = "load", timeout: float | None = None
    ) -> None:
        """Wait until the URL matches, and the document has reached `wait_until`."""
    def set_content(
        self, html: str, *, wait_until: str = "load", timeout: float | None = None
    ) -> None:
        """Replace the document with this HTML, and wait as `goto` does.

        The URL stays, and so do the page's globals and timers.
        """
    def wait_for_function(
        self,
        expression: str,
        arg: Any = None,
        *,
        polling: float | Literal["raf"] | None = None,
        as_handle: bool = False,
        timeout: float | None = None,
    ) -> Any:
        """Evaluate a script again and again until its value is truthy, and return that value.

        `polling` is the seconds between two tries, or `"raf"` for a try at each animation frame.
        With `as_handle`, it returns a `JSHandle`.
        """
    def wait_for_timeout(self, timeout: float) -> None:
        """Let this many seconds pass. A wait for a condition is quicker, and fails less often."""
    def title(self) -> str:
        """The document's title."""
    def content(self, *, include_shadow: bool = False) -> str:
        """The document's HTML as it is now. `include_shadow` adds its open shadow roots."""
    def evaluate(self, expression: str, arg: Any = None, *, timeout: float | None = None) -> Any:
        """Run JavaScript in the document, and return its value. A promise is awaited.

        The script is an expression, statements, or a function, which is called with `arg`.
        """
    def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> JSHandle:
        """Like `evaluate`, but the value stays in the page. A node gives an `ElementHandle`."""
    def add_script_tag(
        self,
        *,
        url: str | None = None,
        path: StrPath | None = None,
        content: str | None = None,
        type: str | None = None,
        timeout: float | None = None,
    ) -> ElementHandle:
        """Add a `<script>` from a URL, a file or text, and wait until it has loaded.

        `type="module"` makes it a module.
        """
    def add_style_tag(
        self,
        *,
        url: str | None = None,
        path: StrPath | None = None,
        content: str | None = None,
        timeout: float | None = None,
    ) -> ElementHandle:
        """Add a style sheet from a URL, a file or text, and wait until it has loaded."""
    @property
    def name(self) -> str:
        """The `name` of its element, as it was when the document loaded."""
    @property
    def page(self) -> Page:
        """The page that it is in."""
    @property
    def parent_frame(self) -> Frame | None:
        """The frame that it is in, or was in. None for the top frame."""
    @property
    def child_frames(self) -> list[Frame]:
        """The frames directly inside it, oldest first."""
    def is_detached(self) -> bool:
        """Whether its element has left the page."""
    def frame_element(self) -> ElementHandle:
        """The `<iframe>` or `<frame>` that shows it."""

class FrameLocator:
    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """Find by a selector: CSS, which crosses open shadow roots, or `text=`, `xpath=`, `role=`
        and others, joined by `>>`. Given a locator, search for that inside this one.

        The keywords are those of `Locator.filter`.
        """
    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        description: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        include_hidden: bool = False,
    ) -> Locator:
        """Find by the role, name and states that the outline shows, or that ARIA gives.

        `expanded=False` finds what is collapsed, not all that is not expanded. What is hidden,
        inert or behind a modal dialog is found only with `include_hidden=True`. `description`
        is what `aria-describedby`, `aria-description` or `title` says.
        """
    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find the innermost elements that hold the text."""
    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a control by its `<label>`, `aria-label` or `aria-labelledby`."""
    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a field by its placeholder."""
    def get_by_alt_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find an image, or any other element, by its `alt` attribute."""
    def get_by_title(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find by the `title` attribute."""
    def get_by_test_id(self, test_id: TextMatch) -> Locator:
        """Find by the whole `data-testid` attribute, or the one that `selectors` was told of."""
    def frame_locator(self, selector: str) -> FrameLocator:
        """Go on searching inside the one frame that the selector matches."""
    @property
    def owner(self) -> Locator:
        """The iframe element itself."""

class HarRecording:
    def stop(self) -> None:
        """End the recording, and write its file."""

class JSHandle:
    def evaluate(self, expression: str, arg: Any = None, *, timeout: float | None = None) -> Any:
        """Call a JavaScript function with the value and `arg`, and return its result."""
    def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> JSHandle:
        """Like `evaluate`, but the result stays in the page."""
    def json_value(self) -> Any:
        """The value itself, as `evaluate` would return it."""
    def get_property(self, property_name: str) -> JSHandle:
        """One property. A promise is not awaited."""
    def get_properties(self) -> dict[str, JSHandle]:
        """Its own properties, by name."""
    def as_element(self) -> ElementHandle | None:
        """This handle if its value is a DOM node, or else None."""
    def dispose(self) -> None:
        """Let the page free the value."""

class Keyboard:
    def type(
        self, text: str, *, delay: float = 0, verify: bool = True, timeout: float | None = None
    ) -> None:
        """Press a key for each character, `delay` seconds apart, and read the text back.

        Raises `NotActionableError` unless a field, or a widget that takes keys, has the focus.
        With `verify=False` the keys go wherever the focus is, and nothing is checked.
        """
    def insert_text(self, text: str, *, timeout: float | None = None) -> None:
        """Like `type`, but all at once and with no key events, as from an input method."""
    def press(self, key: str, *, delay: float = 0) -> None:
        """Press a key or a chord, such as `Enter` or `Control+a`. Nothing is checked."""
    def down(self, key: str) -> None:
        """Hold a key down until `up()`."""
    def up(self, key: str) -> None:
        """Release a key."""

class Locator:
    def aria_snapshot(
        self, *, depth: int | None = None, boxes: bool = False, timeout: float | None = None
    ) -> str:
        """Its roles, names and texts in [Playwright's YAML format](assertions.md#aria-snapshots).

        `depth` limits the levels under the top one, and `boxes` adds each element's place.
        """
    def aria_snapshot_json(
        self, *, depth: int | None = None, boxes: bool = False, timeout: float | None = None
    ) -> list[dict[str, Any]]:
        """The same tree as dicts, with `role`, `name`, states, and `text` or `children`."""
    def screenshot(
        self,
        *,
        path: StrPath | None = None,
        type: Literal["png", "jpeg", "webp"] | None = None,
        quality: int | None = None,
        omit_background: bool = False,
        mask: Sequence[Locator | str] = (),
        mask_color: str = "#FF00FF",
        animations: Literal["allow", "disabled"] = "allow",
        caret: Literal["initial", "hide"] = "initial",
        scale: Literal["device", "css"] = "device",
        style: str | None = None,
        timeout: float | None = None,
    ) -> bytes:
        """Scroll to the element once it is visible, and take a picture of it alone.

        See `Page.screenshot`.
        """
    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """Find by a selector: CSS, which crosses open shadow roots, or `text=`, `xpath=`, `role=`
        and others, joined by `>>`. Given a locator, search for that inside this one.

        The keywords are those of `Locator.filter`.
        """
    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        description: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        include_hidden: bool = False,
    ) -> Locator:
        """Find by the role, name and states that the outline shows, or that ARIA gives.

        `expanded=False` finds what is collapsed, not all that is not expanded. What is hidden,
        inert or behind a modal dialog is found only with `include_hidden=True`. `description`
        is what `aria-describedby`, `aria-description` or `title` says.
        """
    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find the innermost elements that hold the text."""
    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a control by its `<label>`, `aria-label` or `aria-labelledby`."""
    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a field by its placeholder."""
    def get_by_alt_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find an image, or any other element, by its `alt` attribute."""
    def get_by_title(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find by the `title` attribute."""
    def get_by_test_id(self, test_id: TextMatch) -> Locator:
        """Find by the whole `data-testid` attribute, or the one that `selectors` was told of."""
    def frame_locator(self, selector: str) -> FrameLocator:
        """Go on searching inside the one frame that the selector matches."""
    def is_visible(self) -> bool:
        """Whether a person could see the element now, given some scrolling. It does not wait."""
    def is_hidden(self) -> bool:
        """The opposite of `is_visible`, so also true if nothing matches."""
    def is_enabled(self, *, timeout: float | None = None) -> bool:
        """False if it or an ancestor is `disabled`, or the nearest `aria-disabled` is true."""
    def is_disabled(self, *, timeout: float | None = None) -> bool:
        """The opposite of `is_enabled`."""
    def is_editable(self, *, timeout: float | None = None) -> bool:
        """Whether a field is enabled and not read-only. Any other element raises."""
    def is_checked(self, *, timeout: float | None = None) -> bool:
        """Whether a checkbox, radio or switch is checked. Any other element raises."""
    def input_value(self, *, timeout: float | None = None) -> str:
        """The value of an input, textarea or select, or the text of an editor."""
    def inner_text(self, *, timeout: float | None = None) -> str:
        """The text as it is rendered."""
    def text_content(self, *, timeout: float | None = None) -> str:
        """The text of all nodes inside, hidden ones too."""
    def inner_html(self, *, timeout: float | None = None) -> str:
        """The HTML inside the element."""
    def get_attribute(self, name: str, *, timeout: float | None = None) -> str | None:
        """The attribute's value, or None if the element does not have it."""
    def bounding_box(self, *, timeout: float | None = None) -> BoundingBox | None:
        """Where the element is now, as `page.mouse` counts, or None if it is not laid out."""
    def click(
        self,
        *,
        button: str = "left",
        click_count: int = 1,
        modifiers: Sequence[str] = (),
        delay: float = 0,
        steps: int = 1,
        no_wait_after: bool = False,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Scroll to the element, wait until it is visible, enabled, still and uncovered, and click.

        `position` has `x` and `y` from the element's top left corner. `delay` is the seconds
        between the press and the release, and `steps` the number of moves on the way there.
        `force=True` clicks where the element is, whatever is there, and checks nothing.
        `trial=True` does all but press. `scroll="none"` refuses what is out of view.
        `no_wait_after=True` waits for no navigation, and so does not check the click afterwards.
        """
    def dblclick(
        self,
        *,
        button: str = "left",
        modifiers: Sequence[str] = (),
        delay: float = 0,
        steps: int = 1,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Like `click`, twice."""
    def tap(
        self,
        *,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Like `click`, with a finger. It needs the setting `has_touch`."""
    def hover(
        self,
        *,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Move the pointer onto the element, once that is visible, still and uncovered."""
    def check(
        self,
        *,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Click a checkbox, radio or switch unless it is checked, and wait until it is."""
    def uncheck(
        self,
        *,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Click a checkbox or switch unless it is unchecked, and wait until it is."""
    def set_checked(
        self,
        checked: bool,
        *,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """`check` or `uncheck`."""
    def scroll_into_view_if_needed(self, *, timeout: float | None = None) -> None:
        """Wait until the element is still, and scroll to it unless all of it is in view."""
    def scroll(self, dx: float = 0, dy: float = 0, *, timeout: float | None = None) -> Scrolled:
        """Turn the wheel over this scroll box or the one around it; return how far it moved."""
    def fill(
        self, value: str, *, verify: bool = True, force: bool = False, timeout: float | None = None
    ) -> None:
        """Replace the field's content at once, and raise if the field does not keep the text.

        `verify=False` accepts whatever the field makes of the text. `force=True` does not ask that
        the field can be seen.
        """
    def clear(self, *, force: bool = False, timeout: float | None = None) -> None:
        """Empty the field, as `fill("")` does."""
    def type(
        self,
        text: str,
        *,
        clear: bool = False,
        delay: float = 0,
        verify: bool = True,
        force: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Press a key for each character, `delay` seconds apart, and read the text back.

        The text goes after what the field holds, or with `clear=True` in its place. `verify` and
        `force` are as for `fill`.
        """
    def press_sequentially(
        self, text: str, *, delay: float = 0, timeout: float | None = None
    ) -> None:
        """Playwright's newer name for `type`."""
    def press(
        self,
        key: str,
        *,
        delay: float = 0,
        no_wait_after: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Focus the element and press a key or a chord, such as `Enter` or `Control+a`."""
    def focus(self, *, timeout: float | None = None) -> None:
        """Give the element the focus, and raise if it does not take it."""
    def blur(self, *, timeout: float | None = None) -> None:
        """Take the focus from the element, if it has it."""
    def select_text(self, *, force: bool = False, timeout: float | None = None) -> None:
        """Select all of its text, once it is visible."""
    def select_option(
        self,
        value: str | Sequence[str] | None = None,
        *,
        label: str | Sequence[str] | None = None,
        index: int | Sequence[int] | None = None,
        element: ElementHandle | Sequence[ElementHandle] | None = None,
        force: bool = False,
        timeout: float | None = None,
    ) -> list[str]:
        """Choose options of a `<select>`, and return the values that are now selected.

        `value` is tried as an option's value first, and then as its label. `element` takes handles
        of options. A hidden select will do if a widget stands for it, and with `force=True` any.
        """
    def set_input_files(self, files: Files, *, timeout: float | None = None) -> None:
        """Give files to a file input, its label, or a button that opens a file chooser.

        A file is a path, or a dict with `name`, `mimeType` and bytes as its `buffer`. An input
        with `webkitdirectory` takes the path of a folder.
        """
    def dispatch_event(
        self,
        type: str,
        event_init: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
    ) -> None:
        """Send the element a synthetic event, visible or not. `event_init` may hold handles.

        The event bubbles, can be cancelled and leaves shadow roots, unless `event_init` says no.
        """
    @property
    def first(self) -> Locator:
        """The first match."""
    @property
    def last(self) -> Locator:
        """The last match."""
    def nth(self, index: int) -> Locator:
        """The match at this index, counted from 0, or from the end if it is negative."""
    def filter(
        self,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
        visible: bool | None = None,
    ) -> Locator:
        """Only the matches that hold a text or do not, in which another locator finds something or
        nothing, or that are visible or hidden.

        `has` and `has_not` search from each match, not from the top of the page.
        """
    def and_(self, locator: Locator) -> Locator:
        """Only the matches that the other locator has too."""
    def or_(self, locator: Locator) -> Locator:
        """The matches of both locators, in the order of the page."""
    @property
    def content_frame(self) -> FrameLocator:
        """The document inside this iframe, to go on searching in."""
    def within(self, locator: Locator) -> Locator:
        """This search, made inside the other locator's matches."""
    def describe(self, description: str) -> Locator:
        """The same locator, with words that steps and errors show beside it."""
    @property
    def description(self) -> str | None:
        """What `describe` was given, if that made this locator."""
    def normalize(self, *, timeout: float | None = None) -> Locator:
        """The locator that a person would write for the element, by role or text if it can."""
    def drag_to(
        self,
        target: Locator,
        *,
        source_position: Position | None = None,
        target_position: Position | None = None,
        steps: int = 1,
        hold: float = 0,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Drag the element onto `target`. Raises if an HTML5 drop is not accepted.

        `hold` is the seconds between the press and the first move, and `steps` the number of moves
        on the way to `target`.
        """
    def drop(
        self,
        payload: Mapping[str, Any],
        *,
        position: Position | None = None,
        timeout: float | None = None,
    ) -> None:
        """Drop things on the element as if from outside the browser. Raises if it refuses them.

        `payload` has `files`, as `set_input_files` takes them, or `data`, with a text for each
        MIME type, or both.
        """
    def wait_for(self, *, state: str = "visible", timeout: float | None = None) -> None:
        """Wait until the element is `visible`, `hidden`, `attached` or `detached`."""
    def wait_for_function(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> None:
        """Call a JavaScript function with the element and `arg` until its value is truthy."""
    def element_handle(
        self, *, state: str = "attached", timeout: float | None = None
    ) -> ElementHandle:
        """Wait until the element is `attached` or `visible`, and hold on to that very element."""
    def element_handle_or_none(self) -> ElementHandle | None:
        """A handle of the element that matches now, if one does. It does not wait."""
    def element_handles(self) -> list[ElementHandle]:
        """A handle for each element that matches now."""
    def count(self) -> int:
        """How many elements match now. It does not wait for any."""
    def all(self) -> list[Locator]:
        """A locator for each element that matches now."""
    def all_inner_texts(self) -> list[str]:
        """The `innerText` of each element that matches now."""
    def all_text_contents(self) -> list[str]:
        """The `textContent` of each element that matches now."""
    def evaluate(self, expression: str, arg: Any = None, *, timeout: float | None = None) -> Any:
        """Call a JavaScript function with the element and `arg`, and return its value."""
    def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> JSHandle:
        """Like `evaluate`, but the value stays in the page."""
    def evaluate_all(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Call a JavaScript function with an array of all that matches now, and `arg`."""
    def highlight(self, *, style: str = "") -> Disposable:
        """Tint what matches now, to see it in a headed browser. `style` is more CSS for that."""
    def hide_highlight(self) -> None:
        """Take away the tint of `highlight`."""
    def outline(
        self,
        *,
        max_chars: int = DEFAULT_BUDGET,
        interactive: bool = False,
        depth: int | None = None,
        urls: bool = False,
        timeout: float | None = None,
    ) -> Outline:
        """The part of the page's outline that this element holds. See `Page.outline`."""

class LocatorAssertions:
    def to_match_outline(
        self, expected: OutlineSnapshot | str, *, timeout: float | None = None
    ) -> None:
        """The whole outline equals `ax_snapshot`, or this text."""
    def to_contain_outline(self, expected: str, *, timeout: float | None = None) -> None:
        """The outline has these nodes, in this order and nesting. Names may be /regex/."""
    def to_have_screenshot(
        self,
        name: str | None = None,
        *,
        mask: Sequence[Locator | str] = (),
        full_page: bool = False,
        threshold: float = 0.02,
        max_diff_pixels: int | None = None,
        max_diff_pixel_ratio: float | None = None,
        timeout: float | None = None,
    ) -> None:
        """It looks like its picture under `snapshots/`. This needs the extra `[pixels]`.

        `mask` covers what these locators or CSS selectors match. `full_page` takes in the whole
        page and not only the viewport; an element is always taken whole. A pixel has changed if a
        channel differs by more than `threshold` of its range, and not through anti-aliasing. No
        pixel may, unless `max_diff_pixels` or `max_diff_pixel_ratio` allows some.
        """
    def to_match_aria_snapshot(self, expected: str, *, timeout: float | None = None) -> None:
        """Its [aria snapshot](assertions.md#aria-snapshots) has these nodes, in this order."""
    def not_to_match_aria_snapshot(self, expected: str, *, timeout: float | None = None) -> None:
        """The opposite of `to_match_aria_snapshot`."""
    def to_be_attached(self, *, attached: bool = True, timeout: float | None = None) -> None:
        """The element is in the page, visible or not; with `attached=False`, nothing matches."""
    def to_be_visible(self, *, visible: bool = True, timeout: float | None = None) -> None:
        """A person could see the element, given some scrolling. Opacity 0 counts as hidden."""
    def to_be_hidden(self, *, timeout: float | None = None) -> None:
        """The element is not visible, or nothing matches."""
    def to_be_in_viewport(self, *, ratio: float = 0, timeout: float | None = None) -> None:
        """Some of the element is in the viewport, or at least this share of it, covered or not."""
    def to_be_enabled(self, *, enabled: bool = True, timeout: float | None = None) -> None:
        """Neither the element nor an ancestor is `disabled` or `aria-disabled`."""
    def to_be_disabled(self, *, timeout: float | None = None) -> None:
        """The element or an ancestor is `disabled` or `aria-disabled`."""
    def to_be_editable(self, *, editable: bool = True, timeout: float | None = None) -> None:
        """The field is neither disabled nor read-only."""
    def to_be_checked(
        self, *, checked: bool = True, indeterminate: bool = False, timeout: float | None = None
    ) -> None:
        """The checkbox, radio or switch is checked; with `checked=False`, it is not.

        With `indeterminate`, it is in the mixed state.
        """
    def to_be_focused(self, *, timeout: float | None = None) -> None:
        """The element has the focus."""
    def to_be_empty(self, *, timeout: float | None = None) -> None:
        """The field has no value, or any other element no text."""
    def to_have_text(
        self,
        expected: Texts,
        *,
        ignore_case: bool = False,
        use_inner_text: bool = True,
        timeout: float | None = None,
    ) -> None:
        """The element's whole `innerText` is this, with white space collapsed.

        A list has one text for each match. A hidden element has text too, so this does not show
        that it is visible. `use_inner_text=False` reads `textContent`.
        """
    def to_contain_text(
        self,
        expected: Texts,
        *,
        ignore_case: bool = False,
        use_inner_text: bool = True,
        timeout: float | None = None,
    ) -> None:
        """The element's text contains this. A list must be found among the matches, in order."""
    def to_have_value(self, value: TextMatch, *, timeout: float | None = None) -> None:
        """The field's value is this text, or has this pattern in it."""
    def to_have_values(self, values: Sequence[TextMatch], *, timeout: float | None = None) -> None:
        """These are the values of the options chosen in a `<select multiple>`, in order."""
    def to_have_attribute(
        self,
        name: str,
        value: TextMatch | None = None,
        *,
        ignore_case: bool = False,
        timeout: float | None = None,
    ) -> None:
        """The element has the attribute, with this value if one is given."""
    def to_have_id(self, id: TextMatch, *, timeout: float | None = None) -> None:
        """The element's id is this text, or has this pattern in it."""
    def to_have_class(self, expected: Texts, *, timeout: float | None = None) -> None:
        """The whole `class` attribute is this. A list has one for each match."""
    def to_contain_class(
        self, expected: str | Sequence[str], *, timeout: float | None = None
    ) -> None:
        """The element has each class that the text names. A list has one text for each match."""
    def to_have_css(
        self,
        name: str,
        value: TextMatch,
        *,
        pseudo: Literal["before", "after"] | None = None,
        timeout: float | None = None,
    ) -> None:
        """The computed value of a CSS property is this, on the element or its pseudo-element."""
    def to_have_js_property(self, name: str, value: Any, *, timeout: float | None = None) -> None:
        """A property of the element, such as `scrollTop` or `dataset.id`, equals this."""
    def to_have_role(self, role: str, *, timeout: float | None = None) -> None:
        """The element has this ARIA role, by the W3C's rules."""
    def to_have_accessible_name(
        self, name: TextMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The name that a screen reader gives the element is this, by the W3C's rules."""
    def to_have_accessible_description(
        self, description: TextMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """What `aria-describedby`, `aria-description` or `title` says of the element is this."""
    def to_have_accessible_error_message(
        self, error_message: TextMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The element is invalid, and what its `aria-errormessage` names reads like this."""
    def to_have_count(self, count: int, *, timeout: float | None = None) -> None:
        """Exactly this many elements match."""
    def not_to_be_attached(self, *, attached: bool = True, timeout: float | None = None) -> None:
        """The opposite of `to_be_attached`."""
    def not_to_be_visible(self, *, visible: bool = True, timeout: float | None = None) -> None:
        """The opposite of `to_be_visible`."""
    def not_to_be_hidden(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_hidden`."""
    def not_to_be_in_viewport(self, *, ratio: float = 0, timeout: float | None = None) -> None:
        """The opposite of `to_be_in_viewport`."""
    def not_to_be_enabled(self, *, enabled: bool = True, timeout: float | None = None) -> None:
        """The opposite of `to_be_enabled`."""
    def not_to_be_disabled(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_disabled`."""
    def not_to_be_editable(self, *, editable: bool = True, timeout: float | None = None) -> None:
        """The opposite of `to_be_editable`."""
    def not_to_be_checked(
        self, *, checked: bool = True, indeterminate: bool = False, timeout: float | None = None
    ) -> None:
        """The opposite of `to_be_checked`."""
    def not_to_be_focused(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_focused`."""
    def not_to_be_empty(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_empty`."""
    def not_to_have_text(
        self,
        expected: Texts,
        *,
        ignore_case: bool = False,
        use_inner_text: bool = True,
        timeout: float | None = None,
    ) -> None:
        """The opposite of `to_have_text`."""
    def not_to_contain_text(
        self,
        expected: Texts,
        *,
        ignore_case: bool = False,
        use_inner_text: bool = True,
        timeout: float | None = None,
    ) -> None:
        """The opposite of `to_contain_text`."""
    def not_to_have_value(self, value: TextMatch, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_value`."""
    def not_to_have_values(
        self, values: Sequence[TextMatch], *, timeout: float | None = None
    ) -> None:
        """The opposite of `to_have_values`."""
    def not_to_have_attribute(
        self,
        name: str,
        value: TextMatch | None = None,
        *,
        ignore_case: bool = False,
        timeout: float | None = None,
    ) -> None:
        """The opposite of `to_have_attribute`."""
    def not_to_have_id(self, id: TextMatch, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_id`."""
    def not_to_have_class(self, expected: Texts, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_class`."""
    def not_to_contain_class(
        self, expected: str | Sequence[str], *, timeout: float | None = None
    ) -> None:
        """The opposite of `to_contain_class`."""
    def not_to_have_css(
        self,
        name: str,
        value: TextMatch,
        *,
        pseudo: Literal["before", "after"] | None = None,
        timeout: float | None = None,
    ) -> None:
        """The opposite of `to_have_css`."""
    def not_to_have_js_property(
        self, name: str, value: Any, *, timeout: float | None = None
    ) -> None:
        """The opposite of `to_have_js_property`."""
    def not_to_have_role(self, role: str, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_role`."""
    def not_to_have_accessible_name(
        self, name: TextMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The opposite of `to_have_accessible_name`."""
    def not_to_have_accessible_description(
        self, description: TextMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The opposite of `to_have_accessible_description`."""
    def not_to_have_accessible_error_message(
        self, error_message: TextMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The opposite of `to_have_accessible_error_message`."""
    def not_to_have_count(self, count: int, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_count`."""

class Mouse:
    def move(self, x: float, y: float, *, steps: int = 1) -> None:
        """Move the pointer there, in `steps` even steps."""
    def down(self, *, button: str = "left", click_count: int = 1) -> None:
        """Press a button where the pointer is."""
    def up(self, *, button: str = "left", click_count: int = 1) -> None:
        """Release a button where the pointer is."""
    def click(
        self, x: float, y: float, *, button: str = "left", click_count: int = 1, delay: float = 0
    ) -> None:
        """Move there and click. `delay` is the seconds between the press and the release."""
    def dblclick(self, x: float, y: float, *, button: str = "left") -> None:
        """Move there and click twice."""
    def wheel(self, delta_x: float, delta_y: float) -> None:
        """Turn the wheel by this many pixels, where the pointer is."""

class Page:
    def add_init_script(
        self, script: str | None = None, *, path: StrPath | None = None
    ) -> Disposable:
        """Run a script, or a file's, in each new document of every frame, before the page's own.

        It runs as the body of a function, so it makes a global by assigning to `window`.
        """
    def expose_function(self, name: str, callback: Callback) -> Disposable:
        """Give every frame, now and later, a global function that calls `callback`.

        In the page it returns a promise, which is rejected if the callback raises.
        """
    def expose_binding(self, name: str, callback: Callback, *, handle: bool = False) -> Disposable:
        """Like `expose_function`, with a first argument that tells who called.

        That is a dict of `context`, `page` and `frame`. With `handle`, the page passes one
        argument, which comes as a `JSHandle`.
        """
    @property
    def request(self) -> APIRequestContext:
        """Sends requests from Python, with the context's cookies and settings."""
    def route(self, url: UrlMatch, handler: Handler[Route], *, times: int | None = None) -> None:
        """Have `handler` abort, change or fulfil the requests that match, at most `times` times.

        The newest route that matches gets the request. While there is a route, the cache and
        service workers are bypassed.
        """
    def unroute(self, url: UrlMatch, handler: Handler[Route] | None = None) -> None:
        """Remove the routes for this URL match, or only the one with this handler."""
    def unroute_all(self, *, behavior: str = "default", timeout: float | None = None) -> None:
        """Remove all routes, also those from HAR files.

        For handlers that are still at work, `behavior` may be `wait` to wait until they have
        decided, or `ignoreErrors` to drop what they raise from now on.
        """
    def route_from_har(
        self,
        har: StrPath,
        *,
        url: UrlMatch | None = None,
        not_found: str = "abort",
        update: bool = False,
        update_content: str = "attach",
        update_mode: str = "minimal",
    ) -> None:
        """Answer requests from a HAR file or a `.zip` of one; with `url`, only those that match.

        One that the file lacks is aborted, or with `not_found="fallback"` goes on. `update=True`
        records the file in place of replaying it, as `record_har` does with that content and mode.
        """
    def route_web_socket(self, url: UrlMatch, handler: Handler[WebSocketRoute]) -> None:
        """Have `handler` stand in for the server of each WebSocket that matches.

        It holds in the documents that load from now on, and not in workers.
        """
    def record_har(
        self,
        path: StrPath,
        *,
        url: UrlMatch | None = None,
        content: str | None = None,
        mode: str = "full",
    ) -> HarRecording:
        """Record the requests from now on, with their bodies, until the context closes.

        `content` is `embed`, `attach` for bodies in files of their own, or `omit`. A path that ends
        in `.zip` gives an archive, and attaches by default. `mode="minimal"` leaves out sizes and
        timings.
        """
    def add_locator_handler(
        self,
        locator: Locator,
        handler: Handler[Locator],
        *,
        no_wait_after: bool = False,
        times: int | None = None,
    ) -> None:
        """Whenever an action, a wait or an assertion finds `locator` visible, call `handler` first.

        The handler gets the locator, and is to make it go away, which is waited for unless
        `no_wait_after` is set. `times` limits how often it is called.
        """
    def remove_locator_handler(self, locator: Locator) -> None:
        """Remove the handlers of this locator, or of one that was written the same way."""
    def hide_highlight(self) -> None:
        """Take away all tints of `Locator.highlight`."""
    def on(self, event: str, handler: Handler[Any]) -> None:
        """Call `handler` at each such event. What it raises fails the step that is running, or the
        next.

        `pytest-cdp docs events` lists the events.
        """
    def once(self, event: str, handler: Handler[Any]) -> None:
        """Like `on`, for the next such event only."""
    def remove_listener(self, event: str, handler: Handler[Any]) -> None:
        """Stop calling a handler that was given to `on` or `once`."""
    def expect_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Any]]:
        """Wait for such an event, from the start of the `with` block on."""
    def wait_for_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> Any:
        """Wait for the next such event. For one that an action causes, use `expect_event`."""
    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """Find by a selector: CSS, which crosses open shadow roots, or `text=`, `xpath=`, `role=`
        and others, joined by `>>`. Given a locator, search for that inside this one.

        The keywords are those of `Locator.filter`.
        """
    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        description: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        include_hidden: bool = False,
    ) -> Locator:
        """Find by the role, name and states that the outline shows, or that ARIA gives.

        `expanded=False` finds what is collapsed, not all that is not expanded. What is hidden,
        inert or behind a modal dialog is found only with `include_hidden=True`. `description`
        is what `aria-describedby`, `aria-description` or `title` says.
        """
    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find the innermost elements that hold the text."""
    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a control by its `<label>`, `aria-label` or `aria-labelledby`."""
    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find a field by its placeholder."""
    def get_by_alt_text(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find an image, or any other element, by its `alt` attribute."""
    def get_by_title(self, text: TextMatch, *, exact: bool = False) -> Locator:
        """Find by the `title` attribute."""
    def get_by_test_id(self, test_id: TextMatch) -> Locator:
        """Find by the whole `data-testid` attribute, or the one that `selectors` was told of."""
    def frame_locator(self, selector: str) -> FrameLocator:
        """Go on searching inside the one frame that the selector matches."""
    @property
    def url(self) -> str:
        """The address that it shows."""
    def goto(
        self,
        url: str,
        *,
        wait_until: str = "load",
        referer: str | None = None,
        timeout: float | None = None,
    ) -> Response | None:
        """Open a URL, which may be relative to the base URL, and wait for `wait_until`.

        That is `commit`, `domcontentloaded`, `load` or `networkidle`. Returns the response whatever
        its status, or None for a fragment or `about:blank`. Raises `NavigationError` if no answer
        comes.
        """
    def expect_navigation(
        self, url: UrlMatch | None = None, *, wait_until: str = "load", timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Response | None]]:
        """Wait for a navigation in the `with` block, to `url` if that is given.

        Its value is the response, or None if the document stays, as with `history.pushState`.
        """
    def wait_for_load_state(self, state: str = "load", *, timeout: float | None = None) -> None:
        """Wait until the document has reached one of the states that `goto` takes."""
    def wait_for_url(
        self, url: UrlMatch, *, wait_until: str = "load", timeout: float | None = None
    ) -> None:
        """Wait until the URL matches, and the document has reached `wait_until`."""
    def set_content(
        self, html: str, *, wait_until: str = "load", timeout: float | None = None
    ) -> None:
        """Replace the document with this HTML, and wait as `goto` does.

        The URL stays, and so do the page's globals and timers.
        """
    def wait_for_function(
        self,
        expression: str,
        arg: Any = None,
        *,
        polling: float | Literal["raf"] | None = None,
        as_handle: bool = False,
        timeout: float | None = None,
    ) -> Any:
        """Evaluate a script again and again until its value is truthy, and return that value.

        `polling` is the seconds between two tries, or `"raf"` for a try at each animation frame.
        With `as_handle`, it returns a `JSHandle`.
        """
    def wait_for_timeout(self, timeout: float) -> None:
        """Let this many seconds pass. A wait for a condition is quicker, and fails less often."""
    def title(self) -> str:
        """The document's title."""
    def content(self, *, include_shadow: bool = False) -> str:
        """The document's HTML as it is now. `include_shadow` adds its open shadow roots."""
    def evaluate(self, expression: str, arg: Any = None, *, timeout: float | None = None) -> Any:
        """Run JavaScript in the document, and return its value. A promise is awaited.

        The script is an expression, statements, or a function, which is called with `arg`.
        """
    def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> JSHandle:
        """Like `evaluate`, but the value stays in the page. A node gives an `ElementHandle`."""
    def add_script_tag(
        self,
        *,
        url: str | None = None,
        path: StrPath | None = None,
        content: str | None = None,
        type: str | None = None,
        timeout: float | None = None,
    ) -> ElementHandle:
        """Add a `<script>` from a URL, a file or text, and wait until it has loaded.

        `type="module"` makes it a module.
        """
    def add_style_tag(
        self,
        *,
        url: str | None = None,
        path: StrPath | None = None,
        content: str | None = None,
        timeout: float | None = None,
    ) -> ElementHandle:
        """Add a style sheet from a URL, a file or text, and wait until it has loaded."""
    @property
    def main_frame(self) -> Frame:
        """The top frame."""
    @property
    def frames(self) -> list[Frame]:
        """All frames, each before those inside it."""
    def frame(self, name: str | None = None, *, url: UrlMatch | None = None) -> Frame | None:
        """The first frame with this name and URL, or None. It does not wait."""
    def reload(self, *, wait_until: str = "load", timeout: float | None = None) -> Response | None:
        """Load the page again, and wait as `goto` does."""
    def go_back(self, *, wait_until: str = "load", timeout: float | None = None) -> Response | None:
        """Go to the previous page of the history. Raises `NavigationError` if there is none."""
    def go_forward(
        self, *, wait_until: str = "load", timeout: float | None = None
    ) -> Response | None:
        """Go to the next page of the history. Raises `NavigationError` if there is none."""
    def screenshot(
        self,
        *,
        path: StrPath | None = None,
        type: Literal["png", "jpeg", "webp"] | None = None,
        quality: int | None = None,
        full_page: bool = False,
        clip: Mapping[str, float] | None = None,
        omit_background: bool = False,
        mask: Sequence[Locator | str] = (),
        mask_color: str = "#FF00FF",
        animations: Literal["allow", "disabled"] = "allow",
        caret: Literal["initial", "hide"] = "initial",
        scale: Literal["device", "css"] = "device",
        style: str | None = None,
        timeout: float | None = None,
    ) -> bytes:
        """Take a picture, and save it if `path` is given. It is a PNG, unless `type` says otherwise
        or `path` ends in `.jpg` or `.webp`. [Pictures](pictures.md#screenshots) has the options.
        """
    @property
    def video(self) -> Video | None:
        """Its video, if the context has the `record_video_dir` setting."""
    def aria_snapshot(
        self, *, depth: int | None = None, boxes: bool = False, timeout: float | None = None
    ) -> str:
        """Its roles, names and texts in [Playwright's YAML format](assertions.md#aria-snapshots).

        `depth` limits the levels under the top one, and `boxes` adds each element's place.
        """
    def aria_snapshot_json(
        self, *, depth: int | None = None, boxes: bool = False, timeout: float | None = None
    ) -> list[dict[str, Any]]:
        """The same tree as dicts, with `role`, `name`, states, and `text` or `children`."""
    id: str
    context: BrowserContext
    opener: Page | None
    keyboard: Keyboard
    mouse: Mouse
    touchscreen: Touchscreen
    window: Window
    diagnostics: Diagnostics
    local_storage: WebStorage
    session_storage: WebStorage
    @property
    def clock(self) -> Clock:
        """Its context's clock, which sets the date and runs timers."""
    def outline(
        self,
        *,
        max_chars: int = DEFAULT_BUDGET,
        interactive: bool = False,
        depth: int | None = None,
        urls: bool = False,
        timeout: float | None = None,
    ) -> Outline:
        """The page as a tree of roles and names, with refs to act on.

        `max_chars` cuts only its `str()`. `interactive` keeps only the controls, `depth` only that
        many levels below the top, and `urls` adds each link's address.
        """
    def find_by_text(
        self, text: TextMatch, *, exact: bool = False, timeout: float | None = None
    ) -> Node:
        """The outline node that shows the text, with a ref even if it is no control."""
    def pdf(
        self,
        *,
        path: StrPath | None = None,
        format: str | None = None,
        width: str | float | None = None,
        height: str | float | None = None,
        margin: Mapping[str, str | float] | None = None,
        landscape: bool = False,
        scale: float = 1,
        page_ranges: str = "",
        print_background: bool = False,
        prefer_css_page_size: bool = False,
        display_header_footer: bool = False,
        header_template: str = "",
        footer_template: str = "",
        outline: bool = False,
        tagged: bool = False,
        timeout: float | None = None,
    ) -> bytes:
        """Print the page as PDF, and save that if `path` is given.

        `format` is a paper such as `A4`, and `Letter` unless given. A length is pixels, or a text
        in `px`, `in`, `cm` or `mm`. `margin` has `top`, `right`, `bottom` and `left`.
        """
    def observe(self, label: str) -> Observation:
        """Record for all open tabs what a failure would, in the output folder and the report."""
    def pause(self) -> None:
        """Hold the test and its timeouts until a person lets it go on.

        A window shows the locator of the element under the pointer. Headless, it prints the
        commands that look at the page, and raises if there is no terminal to wait at.
        """
    @property
    def steps(self) -> list[StepRecord]:
        """What has been done in this tab, oldest first."""
    def ref(self, ref: Ref) -> Locator:
        """A locator for a node of an outline, or for its ref.

        It raises `StaleRefError` once the element is gone. Given a node, it also does so once the
        element's role or name has changed.
        """
    def click_ref(self, ref: Ref, *, timeout: float | None = None) -> Outline:
        """Click, let the page settle, and return its outline."""
    def type_ref(
        self, ref: Ref, text: str, clear: bool = True, *, timeout: float | None = None
    ) -> Outline:
        """Type with real keys, let the page settle, and return its outline."""
    def hover_ref(self, ref: Ref, *, timeout: float | None = None) -> Outline:
        """Hover, let the page settle, and return its outline."""
    def act_on(
        self, ref: Ref | Locator | None, act: Handler[Locator], *, timeout: float | None = None
    ) -> Outline:
        """Call `act` with a locator, let the page settle, and return the page's outline.

        `ref` is a ref, a locator, or None for the whole page. If the action closes the tab, the
        outline is empty.
        """
    def scroll(self, dx: float = 0, dy: float = 0, *, timeout: float | None = None) -> Scrolled:
        """Scroll the page with the wheel, and return how far it moved."""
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
    @property
    def dialogs(self) -> list[Dialog]:
        """The newest 200 dialogs that the tab has opened, oldest first."""
    @property
    def downloads(self) -> list[Download]:
        """The downloads that the tab has started, oldest first."""
    @property
    def workers(self) -> list[Worker]:
        """The web workers that it is running. Service workers belong to the context."""
    def console_messages(self, *, filter: str = "since-navigation") -> list[ConsoleMessage]:
        """What the current document has logged. With `filter="all"`, earlier documents' too."""
    def console_args(self, message: ConsoleMessage) -> list[JSHandle]:
        """The values that a message was logged with, if a handler or `expect_*` was listening."""
    def clear_console_messages(self) -> None:
        """Forget the console messages so far."""
    def page_errors(self, *, filter: str = "since-navigation") -> list[PageError]:
        """What the current document has not caught. With `filter="all"`, earlier documents' too."""
    def clear_page_errors(self) -> None:
        """Forget the errors so far. They no longer count for `--cdp-fail-on-page-error`."""
    def expect_console_message(
        self, predicate: Predicate[ConsoleMessage] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[ConsoleMessage]]:
        """Wait for a message that is logged in the `with` block."""
    def expect_worker(
        self, predicate: Predicate[Worker] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Worker]]:
        """Wait for a web worker that the `with` block starts."""
    def expect_popup(
        self, predicate: Predicate[Page] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Page]]:
        """Wait for a popup that the `with` block opens. It comes with its first document ready."""
    def expect_download(
        self, predicate: Predicate[Download] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Download]]:
        """Wait for a download that the `with` block starts."""
    def expect_file_chooser(
        self, predicate: Predicate[FileChooser] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[FileChooser]]:
        """Wait for a file chooser that the `with` block opens."""
    def expect_request(
        self, url_or_predicate: TextMatch | Predicate[Request], *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Request]]:
        """Wait for a request of the `with` block that matches a glob, a pattern or a function."""
    def expect_response(
        self, url_or_predicate: TextMatch | Predicate[Response], *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Response]]:
        """Wait for a response in the `with` block that matches a glob, a pattern or a function."""
    def expect_request_finished(
        self, predicate: Predicate[Request] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Request]]:
        """Wait for a request whose response comes to its end in the `with` block."""
    def expect_websocket(
        self, predicate: Predicate[WebSocket] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[WebSocket]]:
        """Wait for a WebSocket that the `with` block opens."""
    def requests(
        self,
        url: UrlMatch | None = None,
        *,
        method: str | None = None,
        resource_type: str | Sequence[str] | None = None,
        status: int | None = None,
        content_type: str | None = None,
    ) -> list[Request]:
        """The tab's requests that match all that is given, out of its newest 5,000."""
    def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        """Send these headers with this tab's requests, on top of the context's extra ones."""
    def save_har(self, path: StrPath, *, content: bool = True) -> Path:
        """Write the tab's requests as HAR, with the bodies that Chromium still has."""
    def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """The same as `page.context.cookies`."""
    def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        """The same as `page.context.add_cookies`."""
    def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        """The same as `page.context.clear_cookies`."""
    def save_storage_state(
        self, path: StrPath, *, all_origins: bool = False, indexed_db: bool = False
    ) -> JSON:
        """Save the cookies and web storage of the current site to a file, and return them.

        With `all_origins`, it saves every cookie, and the storage of every origin that a tab has
        shown. With `indexed_db`, it saves IndexedDB too. What it leaves out is named in
        `browser.notices`.
        """
    def load_storage_state(self, path: StrPath) -> None:
        """Add a saved state to this tab's. What a page removes afterwards stays removed."""
    @property
    def viewport_size(self) -> dict[str, int]:
        """The `width` and `height` of the page, in CSS pixels."""
    def set_viewport_size(self, viewport_size: Mapping[str, int]) -> None:
        """Give this tab another `width` and `height`."""
    def emulate_media(
        self,
        *,
        media: str | None = None,
        color_scheme: str | None = None,
        reduced_motion: str | None = None,
        forced_colors: str | None = None,
        contrast: str | None = None,
    ) -> None:
        """Change what this tab's media queries see. What is not given stays as it is.

        `media` is `screen`, `print` or `system`. The others take the values of their settings.
        """
    def request_gc(self) -> None:
        """Have the page collect its garbage, as a test for a leak needs."""
    def bring_to_front(self) -> None:
        """Make this the active tab of its window."""
    def is_closed(self) -> bool:
        """Whether the tab has been closed, by the test or by its page."""
    def close(self, *, run_before_unload: bool = False, reason: str | None = None) -> None:
        """Close the tab, also if it has crashed or hangs. Calls that this ends name the `reason`.

        With `run_before_unload` the page is only asked to close, and may open a dialog about it.
        """
    def send(
        self, method: str, params: JSON | None = None, *, timeout: float | None = None
    ) -> JSON:
        """Send a DevTools command to this tab, and return its result."""

class PageAssertions:
    def to_match_outline(
        self, expected: OutlineSnapshot | str, *, timeout: float | None = None
    ) -> None:
        """The whole outline equals `ax_snapshot`, or this text."""
    def to_contain_outline(self, expected: str, *, timeout: float | None = None) -> None:
        """The outline has these nodes, in this order and nesting. Names may be /regex/."""
    def to_have_screenshot(
        self,
        name: str | None = None,
        *,
        mask: Sequence[Locator | str] = (),
        full_page: bool = False,
        threshold: float = 0.02,
        max_diff_pixels: int | None = None,
        max_diff_pixel_ratio: float | None = None,
        timeout: float | None = None,
    ) -> None:
        """It looks like its picture under `snapshots/`. This needs the extra `[pixels]`.

        `mask` covers what these locators or CSS selectors match. `full_page` takes in the whole
        page and not only the viewport; an element is always taken whole. A pixel has changed if a
        channel differs by more than `threshold` of its range, and not through anti-aliasing. No
        pixel may, unless `max_diff_pixels` or `max_diff_pixel_ratio` allows some.
        """
    def to_match_aria_snapshot(self, expected: str, *, timeout: float | None = None) -> None:
        """Its [aria snapshot](assertions.md#aria-snapshots) has these nodes, in this order."""
    def not_to_match_aria_snapshot(self, expected: str, *, timeout: float | None = None) -> None:
        """The opposite of `to_match_aria_snapshot`."""
    def to_have_url(
        self, url: UrlMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The tab's URL matches a glob, a pattern or a function."""
    def to_have_title(self, title: TextMatch, *, timeout: float | None = None) -> None:
        """The title is this text, or has this pattern in it."""
    def not_to_have_url(
        self, url: UrlMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The opposite of `to_have_url`."""
    def not_to_have_title(self, title: TextMatch, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_title`."""

class Request:
    @property
    def frame(self) -> Any:
        """The frame that made the request. For a worker's request, it is the main frame."""
    def all_headers(self) -> dict[str, str]:
        """Wait for the headers that were on the wire, cookies included.

        Their names are in lower case, and repeated ones are joined by commas.
        """
    def headers_array(self) -> list[dict[str, str]]:
        """Like `all_headers`, as a list of `name` and `value`, with nothing changed or joined."""
    def header_value(self, name: str) -> str | None:
        """One of `all_headers`, by its name in any case."""
    url: str
    method: str
    headers: dict[str, str]
    resource_type: str
    response: Response | None
    failure: str | None
    redirected_from: Request | None
    redirected_to: Request | None
    messages: deque[SocketMessage]
    started: float
    duration: float | None
    @property
    def post_data_buffer(self) -> bytes | None:
        """The body that was sent, or None if there was none.

        Chromium leaves the content of uploaded files out of it, and tells a Blob only a moment
        after sending it. If it has told nothing of a body, as of one past 32 MiB, this raises
        `TooLargeError`.
        """
    @property
    def post_data(self) -> str | None:
        """The body as text."""
    @property
    def post_data_json(self) -> Any:
        """The body, parsed as JSON. A form's body gives a dict of its fields."""
    @property
    def status(self) -> int | None:
        """The response's status, or None if there is no response."""
    @property
    def timing(self) -> dict[str, float]:
        """`startTime` in seconds since the epoch, and the seconds from then to each phase.

        The phases are `domainLookupStart`, `domainLookupEnd`, `connectStart`,
        `secureConnectionStart`, `connectEnd`, `requestStart`, `responseStart` and `responseEnd`.
        One that has not come is -1.
        """
    def is_navigation_request(self) -> bool:
        """Whether it loads the document of a tab or a frame."""
    def wait_for_response(self, *, timeout: float | None = None) -> Response | None:
        """The response once its headers have come, or None if the request has failed."""
    def sizes(self) -> dict[str, int]:
        """Wait for the response to end, and give the bytes that went over the wire.

        The keys are `requestHeadersSize`, `requestBodySize`, `responseHeadersSize` and
        `responseBodySize`. The first is worked out as for HTTP/1.1.
        """

class Response:
    @property
    def frame(self) -> Any:
        """The frame that made the request. For a worker's request, it is the main frame."""
    def all_headers(self) -> dict[str, str]:
        """Wait for the headers that were on the wire, cookies included.

        Their names are in lower case, and repeated ones are joined by commas.
        """
    def headers_array(self) -> list[dict[str, str]]:
        """Like `all_headers`, as a list of `name` and `value`, with nothing changed or joined."""
    def header_value(self, name: str) -> str | None:
        """One of `all_headers`, by its name in any case."""
    request: Request
    url: str
    status: int
    status_text: str
    headers: dict[str, str]
    from_service_worker: bool
    @property
    def ok(self) -> bool:
        """Whether the status is from 200 to 299."""
    def header_values(self, name: str) -> list[str]:
        """Each value of a header that may be repeated, such as `set-cookie`."""
    def http_version(self) -> str:
        """Such as `HTTP/1.1`."""
    def server_addr(self) -> dict[str, Any] | None:
        """The `ipAddress` and `port` that answered, or None if no server did."""
    def security_details(self) -> dict[str, Any] | None:
        """The `protocol`, `issuer`, `subjectName`, `validFrom` and `validTo`; None without TLS."""
    def finished(self, *, timeout: float | None = None) -> None:
        """Wait until the body has ended. `request.failure` tells whether it was cut off."""
    def body(self) -> bytes:
        """Wait for the body to end, and return it.

        Chromium drops a page's bodies when the tab leaves that page, so read them before.
        """
    def text(self) -> str:
        """The body, decoded as UTF-8."""
    def json(self) -> Any:
        """The body, parsed as JSON."""

class Route:
    request: Request
    def abort(self, error_code: str = "failed") -> None:
        """Make the request fail. `error_code` may name a cause, such as `timedout`."""
    def continue_(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str | None] | None = None,
        post_data: Any = None,
    ) -> None:
        """Send the request on, with the changes that are given.

        `headers` replaces all of them, and leaves out one whose value is None. Changed headers
        also go with the redirects that follow. `url` must keep the request's scheme.
        """
    def fallback(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str | None] | None = None,
        post_data: Any = None,
    ) -> None:
        """Like `continue_`, but first offer the request to the older routes that match it."""
    def fetch(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str | None] | None = None,
        post_data: Any = None,
        max_redirects: int | None = None,
        max_retries: int | None = None,
        timeout: float | None = None,
    ) -> APIResponse:
        """Send the request as `page.request` does, and return the answer. The page goes on waiting.

        Hand it the answer, with any changes, through `fulfill(response=...)`.
        """
    def fulfill(
        self,
        *,
        status: int = STATUS_200,
        headers: Mapping[str, str | None] | None = None,
        body: str | bytes = NO_BODY,
        json: Any = None,
        path: StrPath | None = None,
        content_type: str | None = None,
        response: APIResponse | None = None,
    ) -> None:
        """Answer in the server's place, with `body`, `json` or the file at `path`.

        `response` supplies the status, the headers and the body that are not given. The content
        type is guessed if none is given. CORS headers are added for a request from another origin.
        """

class Touchscreen:
    def tap(self, x: float, y: float) -> None:
        """Touch there and lift the finger. It needs the setting `has_touch`."""

class Tracing:
    def start(self, *, title: str | None = None) -> None:
        """Record each step in the context's tabs from now on."""
    def stop(self, *, path: StrPath | None = None) -> None:
        """Stop, and write the trace to `path` if that is given.

        It is one HTML file. A path that ends in `.zip` gets an archive with `trace.html` in it.
        """

class Video:
    def path(self) -> Path:
        """Where the WebM file will be once the context has closed."""
    def save_as(self, path: StrPath) -> None:
        """Copy the video to `path` once the page has closed. In the plain API, close it first."""
    def delete(self) -> None:
        """Remove the file once the page has closed. In the plain API, close it first."""

class WebSocket:
    def on(self, event: str, handler: Handler[Any]) -> None:
        """Call `handler` at each such event. What it raises fails the step that is running, or the
        next.

        `pytest-cdp docs events` lists the events.
        """
    def once(self, event: str, handler: Handler[Any]) -> None:
        """Like `on`, for the next such event only."""
    def remove_listener(self, event: str, handler: Handler[Any]) -> None:
        """Stop calling a handler that was given to `on` or `once`."""
    def expect_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Any]]:
        """Wait for such an event, from the start of the `with` block on."""
    def wait_for_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> Any:
        """Wait for the next such event. For one that an action causes, use `expect_event`."""
    url: str
    page: Page
    def is_closed(self) -> bool:
        """Whether it has closed, or has failed to open."""

class WebSocketRoute:
    url: str
    protocols: list[str]
    def connect_to_server(self) -> WebSocketRoute:
        """Connect to the real server, which otherwise never hears of the socket."""
    def send(self, message: str | bytes) -> None:
        """Send a message to this side."""
    def on_message(self, handler: Handler[str | bytes]) -> None:
        """Give this side's messages to `handler`, in place of the other side or an earlier one."""
    def on_close(self, handler: Callback) -> None:
        """When this side closes, call `handler(code, reason)` in place of closing the other."""
    def close(self, *, code: int | None = None, reason: str | None = None) -> None:
        """Close this side."""

class WebStorage:
    def items(self) -> list[dict[str, str]]:
        """Every item, with its `name` and `value`."""
    def get_item(self, name: str) -> str | None:
        """The item's value, or None if there is no such item."""
    def set_item(self, name: str, value: str) -> None:
        """Add an item, or give it another value."""
    def remove_item(self, name: str) -> None:
        """Remove the item, if it is there."""
    def clear(self) -> None:
        """Remove every item."""

class Window:
    def bounds(self) -> Bounds:
        """Where the window is, how large it is, and its state."""
    def set_bounds(
        self,
        *,
        left: int | None = None,
        top: int | None = None,
        width: int | None = None,
        height: int | None = None,
        timeout: float | None = None,
    ) -> Bounds:
        """Move or resize the window. What is not given stays as it is."""
    def minimize(self, *, timeout: float | None = None) -> Bounds:
        """Minimize the window. It then draws nothing, so a screenshot is refused."""
    def maximize(self, *, timeout: float | None = None) -> Bounds:
        """Maximize the window."""
    def fullscreen(self, *, timeout: float | None = None) -> Bounds:
        """Make the window fill the screen."""
    def restore(self, *, timeout: float | None = None) -> Bounds:
        """Bring the window back from any of the other three states."""

class Worker:
    def on(self, event: str, handler: Handler[Any]) -> None:
        """Call `handler` at each such event. What it raises fails the step that is running, or the
        next.

        `pytest-cdp docs events` lists the events.
        """
    def once(self, event: str, handler: Handler[Any]) -> None:
        """Like `on`, for the next such event only."""
    def remove_listener(self, event: str, handler: Handler[Any]) -> None:
        """Stop calling a handler that was given to `on` or `once`."""
    def expect_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> AbstractContextManager[EventInfo[Any]]:
        """Wait for such an event, from the start of the `with` block on."""
    def wait_for_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: float | None = None
    ) -> Any:
        """Wait for the next such event. For one that an action causes, use `expect_event`."""
    url: str
    def evaluate(self, expression: str, arg: Any = None, *, timeout: float | None = None) -> Any:
        """Run JavaScript in the worker, once its own script has run, and return the value."""
    def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> JSHandle:
        """Like `evaluate`, but the value stays in the worker."""
