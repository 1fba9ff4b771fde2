"""Resolving and matching URLs."""

import inspect
import re
from collections.abc import Callable, Sequence
from urllib.parse import urljoin, urlsplit

from pytest_cdp.base.callbacks import settled
from pytest_cdp.base.errors import NavigationError
from pytest_cdp.network.globs import glob_pattern

UrlMatch = str | re.Pattern[str] | Callable[[str], object]

_DEFAULT_PORTS = {"http": 80, "ws": 80, "https": 443, "wss": 443}
_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(/|$))", re.IGNORECASE)


def absolute(url: str, base_url: str | None) -> str:
    if _HAS_SCHEME.match(url):
        return url
    if re.match(r"[\w.-]+:\d+(/|$)", url):
        return f"http://{url}"
    if not base_url:
        raise NavigationError(
            f"{url!r} is not a whole URL, and there is no base URL. Start it with http://, or "
            "pass --base-url (or base_url= to launch)."
        )
    return urljoin(base_url, url)


def origin_of(url: str) -> str | None:
    """None for a URL that has no storage of its own to save."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return None
    address = parts.netloc.rpartition("@")[2].lower()
    return f"{parts.scheme}://{address.removesuffix(f':{_DEFAULT_PORTS[parts.scheme]}')}"


def url_matches(wanted: UrlMatch, url: str, base_url: str | None = None) -> bool:
    """A glob for the whole URL, a pattern to search for, or a plain function of the URL."""
    answer = _answer(wanted, url, base_url)
    if inspect.iscoroutine(answer):
        answer.close()
        raise TypeError("This call does not wait, so its function cannot be async. Use def.")
    return bool(answer)


async def url_comes_to_match(wanted: UrlMatch, url: str, base_url: str | None = None) -> bool:
    """Like `url_matches`, but the function may be async."""
    return bool(await settled(_answer(wanted, url, base_url)))


def _answer(wanted: UrlMatch, url: str, base_url: str | None) -> object:
    if isinstance(wanted, re.Pattern):
        return wanted.search(url)
    if not isinstance(wanted, str):
        return wanted(url)
    if wanted.startswith("/") and not base_url:
        base_url = origin_of(url)
    if base_url and url.startswith("ws"):
        base_url = re.sub("^http", "ws", base_url)
    return url == wanted or glob_pattern(wanted, base_url).fullmatch(url)


def check_url_match(wanted: UrlMatch | None) -> None:
    """Raise for a bad glob now, and not at the first request."""
    if isinstance(wanted, str):
        glob_pattern(wanted, None)


def describe_url_match(wanted: object) -> str:
    if isinstance(wanted, re.Pattern):
        return f"/{wanted.pattern}/"
    return repr(wanted) if isinstance(wanted, str) else "the given function"


def blocked_host(url: str, allowed: Sequence[str]) -> str | None:
    """The URL's host, if there is a list of allowed hosts and it is not on it."""
    parts = urlsplit(url)
    if not allowed or parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
        return None
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    for name in (host, f"{host}:{parts.port or _DEFAULT_PORTS[parts.scheme]}"):
        if any(name == each or (each[0] == "*" and name.endswith(each[1:])) for each in allowed):
            return None
    return host
