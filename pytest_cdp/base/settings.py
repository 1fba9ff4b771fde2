"""Every setting, defined once. Flags, ini keys, variables and keywords are derived from here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from pytest_cdp.base import parsers as p
from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.text import did_you_mean

DEFAULT_PORT = 9333
SYSTEM = "system"
"""As a time zone or a preference: the machine's own, with nothing emulated."""

_KEEPING = p.one_of("off", "on", "retain-on-failure")
_WHEN = "off, on or retain-on-failure."


class Option(NamedTuple):
    """How a setting is read and described."""

    parse: Callable[[Any], Any]
    help: str
    repeatable: bool
    scope: str
    """The narrowest thing it can differ by: a `context`, a `browser` or the whole `run`."""
    secret: bool


def _setting(
    default: Any,
    parse: Callable[[Any], Any],
    help: str,
    *,
    repeatable: bool = False,
    scope: str = "context",
    secret: bool = False,
) -> Any:
    option = Option(parse, help, repeatable, scope, secret)
    return field(default=default, metadata={"option": option})


def _preference(*choices: str) -> Any:
    """One that pages read with a media query. The first choice is the default."""
    return _setting(choices[0], p.one_of(*choices, SYSTEM), f"{', '.join(choices)} or {SYSTEM}.")


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Settings:
    """Parsed values. One that is not given has the class's default."""

    chromium: tuple[str, ...] | None = _setting(
        None, p.command, "The browser: a path, or a command with arguments.", scope="browser"
    )
    arg: tuple[str, ...] = _setting(
        (), p.words, "An extra Chromium flag.", repeatable=True, scope="browser"
    )
    port: int | None = _setting(
        None,
        p.port,
        f"The DevTools port; 0 for any. Unset: {DEFAULT_PORT}, or a free one if that is taken.",
        scope="browser",
    )
    headed: bool = _setting(False, p.boolean, "Show the browser's window.", scope="browser")
    launcher: str = _setting(
        "auto",
        p.one_of("auto", "systemd", "direct"),
        "How to start the browser: auto, systemd or direct.",
        scope="browser",
    )
    isolation: str = _setting(
        "process",
        p.one_of("process", "context"),
        "What is new for each test: a process, or a context in a shared process.",
        scope="browser",
    )
    spare: str = _setting(
        "auto",
        p.one_of("auto", "off"),
        "Start the next test's browser or context during this test: auto or off.",
        scope="browser",
    )
    launch_timeout: float = _setting(
        30.0, p.seconds, "Seconds that the browser has to start.", scope="browser"
    )
    endpoint: str | None = _setting(
        None, p.endpoint, "Attach to the browser at this URL; start none.", scope="browser"
    )
    user_data_dir: Path | None = _setting(
        None, p.path, "A profile folder to use and keep.", scope="browser"
    )
    profile_directory: str | None = _setting(
        None, p.text, "A named profile inside that folder.", scope="browser"
    )
    timeout: float = _setting(10.0, p.seconds, "Seconds that an action or a wait may take.")
    settle_timeout: float = _setting(
        3.0, p.seconds, "Seconds that the *_ref verbs wait at most for the page to settle."
    )
    output: Path = _setting(Path("cdp-results"), p.path, "The folder for downloads and results.")
    accept_downloads: bool = _setting(True, p.true_or_false, "Let pages download: true or false.")
    downloads_path: Path | None = _setting(
        None, p.path, "The folder for downloads. Unset: downloads in the output folder."
    )
    base_url: str | None = _setting(
        None, p.text, "What relative URLs start from, if not pytest's --base-url."
    )
    pace: str = _setting(
        "instant", p.one_of("instant", "fast", "human"), "Input speed: instant, fast or human."
    )
    pace_range: tuple[float, float] = _setting(
        (0.15, 0.45), p.pause_range, "Seconds between steps at the human pace."
    )
    pace_seed: int = _setting(0, p.integer, "The seed of pauses and pointer paths.")
    storage_state: Path | None = _setting(None, p.path, "A saved state to start from.")
    viewport: tuple[int, int] = _setting((1366, 768), p.size, "The page's size in CSS pixels.")
    no_viewport: bool = _setting(False, p.boolean, "Let the page have the size of its window.")
    screen: tuple[int, int] | None = _setting(
        None, p.size, "The screen's size that pages see. Unset: the viewport's."
    )
    device_scale_factor: float = _setting(1.0, p.scale, "Device pixels to a CSS pixel.")
    has_touch: bool = _setting(False, p.boolean, "Report a touch screen.")
    is_mobile: bool = _setting(False, p.boolean, "Honour the viewport meta tag, as a phone does.")
    locale: str = _setting("en-US", p.locale, "The language and formats that pages see.")
    timezone_id: str = _setting("UTC", p.text, "The time zone that pages see, or system.")
    color_scheme: str = _preference("light", "dark", "no-preference")
    reduced_motion: str = _preference("no-preference", "reduce")
    forced_colors: str = _preference("none", "active")
    contrast: str = _preference("no-preference", "more", "less")
    java_script_enabled: bool = _setting(
        True, p.true_or_false, "Run the scripts of pages: true or false."
    )
    bypass_csp: bool = _setting(False, p.boolean, "Ignore the Content-Security-Policy of pages.")
    service_workers: str = _setting(
        "allow", p.one_of("allow", "block"), "Let pages register them: allow or block."
    )
    geolocation: p.Place | None = _setting(
        None,
        p.position,
        "Where pages are: latitude,longitude, and optionally the accuracy in metres.",
    )
    permissions: tuple[str, ...] = _setting(
        (), p.names, "A permission to grant, as geolocation.", repeatable=True
    )
    user_agent: str | None = _setting(None, p.text, "The User-Agent to send.")
    allow_host: tuple[str, ...] = _setting(
        (), p.hosts, "A host that pages may reach; any other is then blocked.", repeatable=True
    )
    extra_http_headers: Mapping[str, str] | None = _setting(
        None, p.headers, "A header for every request: 'Name: value'.", repeatable=True, secret=True
    )
    http_credentials: tuple[p.Credentials, ...] | None = _setting(
        None,
        p.credentials,
        "name:password for HTTP authentication. A dict may add the one origin that gets them.",
        secret=True,
    )
    proxy: Mapping[str, str] | None = _setting(None, p.proxy, "A proxy's URL.", secret=True)
    offline: bool = _setting(False, p.boolean, "Fail every request, as with no network.")
    ignore_https_errors: bool = _setting(False, p.boolean, "Accept any TLS certificate.")
    screenshot: str = _setting(
        "retain-on-failure", _KEEPING, f"A picture of each tab at the end: {_WHEN}", scope="browser"
    )
    video: str = _setting("off", _KEEPING, f"A video of each tab: {_WHEN}", scope="browser")
    trace: str = _setting("off", _KEEPING, f"An HTML trace of every step: {_WHEN}", scope="browser")
    har: str = _setting("off", _KEEPING, f"A HAR file of all requests: {_WHEN}", scope="browser")
    record_video_dir: Path | None = _setting(
        None, p.path, "A folder for a video of each tab, whatever the test's outcome."
    )
    record_video_size: tuple[int, int] | None = _setting(None, p.size, "The size of those videos.")
    keep_credentials: bool = _setting(
        False, p.boolean, "Leave cookies, tokens, and authorization and extra headers in HAR files."
    )
    fail_on_page_error: bool = _setting(
        False, p.boolean, "Fail a test in which a page throws an uncaught error.", scope="browser"
    )
    allow_page_error: tuple[str, ...] = _setting(
        (),
        p.patterns,
        "A regular expression for page errors to let pass.",
        repeatable=True,
        scope="browser",
    )
    outline_reader: str = _setting(
        "script",
        p.one_of("script", "chromium"),
        "What outlines are read by: our script, or chromium for its accessibility tree.",
    )
    mask: tuple[str, ...] = _setting(
        (),
        p.patterns,
        "A mask for every snapshot: date, time, ago, uuid or a regular expression.",
        repeatable=True,
    )
    ignore: tuple[str, ...] = _setting(
        (), p.lines, "A CSS selector for what every outline snapshot leaves out.", repeatable=True
    )
    soft_snapshots: bool = _setting(
        False, p.boolean, "Let a test go on after a snapshot's mismatch, and fail it at its end."
    )
    playwright: bool = _setting(
        False, p.boolean, "Run a suite that was written for pytest-playwright.", scope="run"
    )
    strict_actions: bool = _setting(
        False, p.boolean, "In such a suite, raise if an action does not take effect.", scope="run"
    )
    server: str | None = _setting(
        None,
        p.text,
        "A shell command that serves the application during the run. {port} is a free port.",
        scope="run",
    )
    server_timeout: float = _setting(
        60.0, p.seconds, "Seconds that the server has to answer.", scope="run"
    )
    tool: tuple[str, ...] = _setting(
        (),
        p.lines,
        "A browser tool to check: a name, or the path of a profile or a Python driver.",
        repeatable=True,
        scope="run",
    )
    tool_command: tuple[str, ...] = _setting(
        (), p.lines, "How to start a tool: NAME=COMMAND.", repeatable=True, scope="run"
    )
    baseline: Path | None = _setting(
        None, p.path, "An earlier summary.json, whose failures are expected.", scope="run"
    )
    repeat: int = _setting(1, p.count, "How many times to run each check.", scope="run")
    explore: int | None = _setting(
        None, p.page_count, "How many pages to compose from parts, and check too.", scope="run"
    )
    live: bool = _setting(
        False, p.boolean, "Run the demo checks against the public practice sites.", scope="run"
    )

    def __init__(self, **values: Any) -> None:
        # Generating one for so many fields would take a sixth of the plugin's time to load.
        if unknown := values.keys() - OPTIONS.keys():
            raise TypeError(f"No such setting: {', '.join(sorted(unknown))}")
        self.__dict__.update(values)

    def updated(self, values: Mapping[str, Any], label: Callable[[str], str] = str) -> Self:
        """These settings with `values` on top. `label` spells a name as its source does."""
        return replace(self, **parse_settings(values, label))

    def deadline(self, timeout: float | None) -> float:
        """The seconds that one call may take: its own `timeout`, or the setting."""
        return self.timeout if timeout is None else parse_settings({"timeout": timeout})["timeout"]


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Settings)}


def parse_settings(values: Mapping[str, Any], label: Callable[[str], str] = str) -> dict[str, Any]:
    parsed = {}
    for name, value in values.items():
        option = OPTIONS.get(name)
        if option is None:
            hint = did_you_mean(str(name), OPTIONS)
            raise SettingError(f"{label(name)} is not a setting.{hint}")
        try:
            parsed[name] = getattr(Settings, name) if value is None else option.parse(value)
        except ValueError as error:
            shown = "" if option.secret else f" {value!r}"
            raise SettingError(f"Bad value{shown} for {label(name)}: {error}.") from None
    return parsed


def flag_name(name: str) -> str:
    return "--cdp-" + name.replace("_", "-")


def variable_name(name: str) -> str:
    return "PYTEST_CDP_" + name.upper()
