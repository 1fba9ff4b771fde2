"""What a running browser tells over HTTP, without a session that would disturb its tabs."""

import http.client
import json
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pytest_cdp.base.errors import LaunchError


class NoBrowser(LaunchError):
    """Nothing listens on the port."""


class Listed(NamedTuple):
    id: str
    url: str
    title: str


class Running(NamedTuple):
    websocket_url: str
    """It has a random part, new at each start."""
    tabs: list[Listed]
    """The one that was last in front comes first."""


def running_on(port: int, seconds: float) -> Running:
    try:
        version, targets = (
            get_json(f"http://127.0.0.1:{port}", path, seconds)
            for path in ("/json/version", "/json/list")
        )
        tabs = [
            Listed(each["id"], each["url"], each["title"])
            for each in targets
            if each["type"] == "page" and not each["url"].startswith("devtools:")
        ]
        return Running(version["webSocketDebuggerUrl"], tabs)
    except ConnectionRefusedError:
        raise NoBrowser(
            f"No browser is running on port {port}. Start one with `pytest-cdp launch --port "
            f"{port}`, or name its port with --port."
        ) from None
    except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError):
        raise LaunchError(
            f"What listens on port {port} does not answer as Chromium's DevTools do. Check --port."
        ) from None


def get_json(endpoint: str, path: str, seconds: float) -> Any:
    """Not through urllib, whose proxy variables would capture even loopback."""
    url = urlsplit(endpoint)
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    client = kind(url.netloc, timeout=seconds)
    try:
        client.request("GET", url.path.rstrip("/") + path)
        return json.load(client.getresponse())
    finally:
        client.close()
