"""The keywords of `new_context`, as settings of ours."""

from collections.abc import Mapping
from typing import Any

from pytest_cdp.base.settings import SYSTEM, Settings
from pytest_cdp.playwright import har, lacking
from pytest_cdp.playwright.errors import Error, require_text, unsupported
from pytest_cdp.playwright.translation import engine_of

_PREFERENCES = ("color_scheme", "contrast", "forced_colors", "reduced_motion")
_SETTINGS = (
    *_PREFERENCES, "accept_downloads", "base_url", "bypass_csp", "device_scale_factor",
    "extra_http_headers", "geolocation", "has_touch", "http_credentials", "ignore_https_errors",
    "is_mobile", "java_script_enabled", "locale", "no_viewport", "offline", "permissions", "proxy",
    "record_video_dir", "record_video_size", "screen", "service_workers", "timezone_id",
    "user_agent", "viewport",
)  # fmt: skip
# A device's description names the browser that it is meant for, which says nothing to a context.
_OTHERS = ("default_browser_type", "storage_state", "strict_selectors", *har.OPTIONS)

OPTIONS = frozenset((*_SETTINGS, *_OTHERS))

_DEFAULTS = {"viewport": (1280, 720), "timezone_id": SYSTEM}


def as_settings(options: Mapping[str, Any], of_browser: Settings | None = None) -> dict[str, Any]:
    """Playwright's defaults give way to what the user has set for the browser, as with a flag."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in given.keys() - OPTIONS:
        what = f"Browser.new_context({name}=)"
        raise unsupported(what, lacking.INSTEAD.get(what, lacking.OTHERWISE))
    if given.get("no_viewport"):
        given.pop("viewport", None)
        for name, theirs in ("device_scale_factor", "deviceScaleFactor"), ("is_mobile", "isMobile"):
            if given.get(name):
                raise Error(f'"{theirs}" option is not supported with null "viewport"')
    checked_place(given.get("geolocation", {}))
    checked_proxy(given.get("proxy", {}))
    checked_headers(given.get("extra_http_headers", {}))
    defaults = {
        name: value
        for name, value in _DEFAULTS.items()
        if getattr(of_browser or Settings, name) == getattr(Settings, name)
    }
    settings = {name: given[name] for name in _SETTINGS if name in given}
    return defaults | settings | preferences({n: given[n] for n in _PREFERENCES if n in given})


async def adopt_options(context: Any, options: Mapping[str, Any]) -> None:
    """Give a new context of the dialect the options that are no settings, or else close it."""
    context._strict_selectors = bool(options.get("strict_selectors"))  # noqa: SLF001
    try:
        if state := options.get("storage_state"):
            await context.set_storage_state(state)
        await har.start_recording(engine_of(context), options)
    except BaseException:
        await context.close()
        raise


def preferences(given: Mapping[str, str]) -> dict[str, str]:
    return {name: SYSTEM if value == "null" else value for name, value in given.items()}


def checked_place(place: Mapping[str, float]) -> Mapping[str, float]:
    for name, most in ("longitude", 180), ("latitude", 90):
        if isinstance(angle := place.get(name), int | float) and abs(angle) > most:
            limits = f"-{most} <= {name.upper()} <= {most}"
            raise Error(f"geolocation.{name}: precondition {limits} failed.")
    return place


def checked_headers(headers: Mapping[str, Any]) -> dict[str, str]:
    given = {name: value for name, value in headers.items() if value is not None}
    for number, value in enumerate(given.values()):
        require_text(f"headers[{number}].value", value)
    return given


def checked_proxy(proxy: Mapping[str, Any]) -> Mapping[str, Any]:
    for name, value in proxy.items():
        if value is not None:
            require_text(f"proxy.{name}", value)
    return proxy
