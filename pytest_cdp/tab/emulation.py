"""Settings as commands to a session. The defaults are fixed, so that machines agree."""

from collections.abc import Iterable

from pytest_cdp.base.settings import SYSTEM, Settings
from pytest_cdp.cdp.connection import JSON

Command = tuple[str, JSON]

_MEDIA_FEATURES = {
    "color_scheme": "prefers-color-scheme",
    "reduced_motion": "prefers-reduced-motion",
    "forced_colors": "forced-colors",
    "contrast": "prefers-contrast",
}

# By a word of the user agent. An Android's also says Linux, and an iPhone's says Mac OS X.
_PLATFORMS = {
    "Android": "Android", "iPhone": "iOS", "iPad": "iOS", "Mac OS X": "macOS",
    "Windows": "Windows", "Linux": "Linux",
}  # fmt: skip


def network_commands(settings: Settings) -> list[Command]:
    """For a frame, a service worker or a shared one. A dedicated worker goes by its frame's."""
    unthrottled = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
    return [
        _headers(settings),
        ("Network.emulateNetworkConditions", {"offline": settings.offline} | unthrottled),
    ]


def worker_commands(settings: Settings) -> list[Command]:
    """For every kind of worker. A service worker or a shared one may have a process of its own."""
    return [
        _headers(settings),
        ("Network.setUserAgentOverride", _agent(settings)),
        ("Emulation.setUserAgentOverride", _agent(settings)),
        *_region(settings),
    ]


def frame_commands(settings: Settings, media: str, *, client_hints: bool) -> list[Command]:
    """For a tab, and for each of its out-of-process frames. `media` is `screen` or `print`."""
    features = [
        {"name": feature, "value": _overriding(getattr(settings, name))}
        for name, feature in _MEDIA_FEATURES.items()
    ]
    hints = _client_hints(settings) if client_hints and settings.user_agent else {}
    commands: list[Command] = [
        *_region(settings),
        ("Emulation.setUserAgentOverride", _agent(settings) | hints),
        ("Emulation.setEmulatedMedia", {"media": _overriding(media), "features": features}),
    ]
    if settings.has_touch:
        commands.append(("Emulation.setTouchEmulationEnabled", {"enabled": True}))
    if settings.geolocation:
        commands.append(("Emulation.setGeolocationOverride", settings.geolocation._asdict()))
    if not settings.java_script_enabled:
        commands.append(("Emulation.setScriptExecutionDisabled", {"value": True}))
    if settings.bypass_csp:
        commands.append(("Page.setBypassCSP", {"enabled": True}))
    return commands


def without_service_workers(blocker: str) -> Command:
    """Chromium has no switch for this, so `register` is replaced."""
    warn = f"console.warn('Service Worker registration blocked by {blocker}')"
    script = f"if (navigator.serviceWorker) navigator.serviceWorker.register = async () => {warn}"
    return "Page.addScriptToEvaluateOnNewDocument", {"source": script}


def tab_commands(settings: Settings) -> list[Command]:
    commands: list[Command] = [] if settings.no_viewport else [_metrics(settings)]
    # Otherwise a tab behind another has no focus and draws no frames.
    commands.append(("Emulation.setFocusEmulationEnabled", {"enabled": True}))
    if settings.ignore_https_errors:
        commands.append(("Security.setIgnoreCertificateErrors", {"ignore": True}))
    return commands


def _metrics(settings: Settings) -> Command:
    width, height = settings.viewport
    screen_width, screen_height = settings.screen or settings.viewport
    upright = settings.is_mobile and height >= width
    # A phone that is held sideways has been turned; a monitor has not.
    angle = 90 if settings.is_mobile and not upright else 0
    return "Emulation.setDeviceMetricsOverride", {
        "screenOrientation": {
            "type": "portraitPrimary" if upright else "landscapePrimary",
            "angle": angle,
        },
        "width": width,
        "height": height,
        "screenWidth": screen_width,
        "screenHeight": screen_height,
        "deviceScaleFactor": settings.device_scale_factor,
        "mobile": settings.is_mobile,
    }


def popup_size(features: Iterable[str], settings: Settings) -> tuple[int, int]:
    """What `window.open` asked for, as Chromium lists it: `width=600`. Otherwise the viewport."""
    asked = dict(feature.partition("=")[::2] for feature in features)
    width, height = (
        min(max(int(asked[side]), 100), 16384) if asked.get(side, "").isdecimal() else usual
        for side, usual in zip(("width", "height"), settings.viewport, strict=True)
    )
    return width, height


def _overriding(value: str) -> str:
    return "" if value == SYSTEM else value


def _region(settings: Settings) -> list[Command]:
    commands: list[Command] = [("Emulation.setLocaleOverride", {"locale": settings.locale})]
    if settings.timezone_id != SYSTEM:
        commands.append(("Emulation.setTimezoneOverride", {"timezoneId": settings.timezone_id}))
    return commands


def _headers(settings: Settings) -> Command:
    return "Network.setExtraHTTPHeaders", {"headers": dict(settings.extra_http_headers or {})}


def _agent(settings: Settings) -> JSON:
    return {"userAgent": settings.user_agent or "", "acceptLanguage": settings.locale}


def _client_hints(settings: Settings) -> JSON:
    """Without them, a page with another user agent has an empty `navigator.userAgentData`."""
    agent = settings.user_agent or ""
    platform = next((name for word, name in _PLATFORMS.items() if word in agent), "")
    told = {"platform": platform, "mobile": settings.is_mobile}
    unknown = dict.fromkeys(("platformVersion", "architecture", "model"), "")
    return {"userAgentMetadata": told | unknown}
