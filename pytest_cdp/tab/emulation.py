"""Settings as commands to a session. The defaults are fixed, so that machines agree."""

from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON

Command = tuple[str, JSON]


def network_commands(settings: Settings) -> list[Command]:
    """For every session, workers too."""
    unthrottled = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
    return [
        ("Network.setExtraHTTPHeaders", {"headers": dict(settings.extra_http_headers or {})}),
        ("Network.emulateNetworkConditions", {"offline": settings.offline} | unthrottled),
    ]


def frame_commands(settings: Settings) -> list[Command]:
    """For a tab, and for each of its out-of-process frames."""
    media = {
        "prefers-color-scheme": settings.color_scheme,
        "prefers-reduced-motion": "no-preference",
    }
    features = [{"name": name, "value": value} for name, value in media.items()]
    agent = {"userAgent": settings.user_agent or "", "acceptLanguage": settings.locale}
    commands: list[Command] = [
        ("Emulation.setLocaleOverride", {"locale": settings.locale}),
        ("Emulation.setTimezoneOverride", {"timezoneId": settings.timezone_id}),
        ("Emulation.setUserAgentOverride", agent),
        ("Emulation.setEmulatedMedia", {"features": features}),
    ]
    if settings.has_touch:
        commands.append(("Emulation.setTouchEmulationEnabled", {"enabled": True}))
    if settings.geolocation:
        commands.append(("Emulation.setGeolocationOverride", settings.geolocation._asdict()))
    return commands


def tab_commands(settings: Settings) -> list[Command]:
    width, height = settings.viewport
    metrics = {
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
