"""Settings as commands to a session. The defaults are fixed, so that machines agree."""

from collections.abc import Iterable

from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON

Command = tuple[str, JSON]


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
        ("Emulation.setLocaleOverride", {"locale": settings.locale}),
        ("Emulation.setTimezoneOverride", {"timezoneId": settings.timezone_id}),
    ]


def frame_commands(settings: Settings) -> list[Command]:
    """For a tab, and for each of its out-of-process frames."""
    media = {
        "prefers-color-scheme": settings.color_scheme,
        "prefers-reduced-motion": "no-preference",
    }
    features = [{"name": name, "value": value} for name, value in media.items()]
    commands: list[Command] = [
        ("Emulation.setLocaleOverride", {"locale": settings.locale}),
        ("Emulation.setTimezoneOverride", {"timezoneId": settings.timezone_id}),
        ("Emulation.setUserAgentOverride", _agent(settings)),
        ("Emulation.setEmulatedMedia", {"features": features}),
    ]
    if settings.has_touch:
        commands.append(("Emulation.setTouchEmulationEnabled", {"enabled": True}))
    if settings.geolocation:
        commands.append(("Emulation.setGeolocationOverride", settings.geolocation._asdict()))
    return commands


def tab_commands(settings: Settings) -> list[Command]:
    width, height = settings.viewport
    upright = settings.is_mobile and height >= width
    # A phone that is held sideways has been turned; a monitor has not.
    angle = 90 if settings.is_mobile and not upright else 0
    metrics = {
        "screenOrientation": {
            "type": "portraitPrimary" if upright else "landscapePrimary",
            "angle": angle,
        },
        "width": width,
        "height": height,
        "screenWidth": width,
        "screenHeight": height,
        "deviceScaleFactor": settings.device_scale_factor,
        "mobile": settings.is_mobile,
    }
    commands: list[Command] = [
        ("Emulation.setDeviceMetricsOverride", metrics),
        # Otherwise a tab behind another has no focus and draws no frames.
        ("Emulation.setFocusEmulationEnabled", {"enabled": True}),
    ]
    if settings.ignore_https_errors:
        commands.append(("Security.setIgnoreCertificateErrors", {"ignore": True}))
    return commands


def popup_size(features: Iterable[str], settings: Settings) -> tuple[int, int]:
    """What `window.open` asked for, as Chromium lists it: `width=600`. Otherwise the viewport."""
    asked = dict(feature.partition("=")[::2] for feature in features)
    width, height = (
        min(max(int(asked[side]), 100), 16384) if asked.get(side, "").isdecimal() else usual
        for side, usual in zip(("width", "height"), settings.viewport, strict=True)
    )
    return width, height


def _headers(settings: Settings) -> Command:
    return "Network.setExtraHTTPHeaders", {"headers": dict(settings.extra_http_headers or {})}


def _agent(settings: Settings) -> JSON:
    return {"userAgent": settings.user_agent or "", "acceptLanguage": settings.locale}
