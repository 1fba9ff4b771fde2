"""Cookies, in Playwright's shape."""

from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import urlsplit

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CommandError, FileFormatError
from pytest_cdp.base.text import TextMatch, text_matches
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.tab.context_state import ContextState

Cookie = dict[str, Any]

_FIELDS: dict[str, type | tuple[type, ...]] = {
    "name": str,
    "value": str,
    "url": str,
    "domain": str,
    "path": str,
    "expires": (int, float),
    "httpOnly": bool,
    "secure": bool,
    "sameSite": str,
}
_LAST_SECOND_OF_YEAR_9999 = 253402300799


async def read(context: ContextState) -> list[Cookie]:
    return [_from_chromium(raw) for raw in (await context.send("Storage.getCookies"))["cookies"]]


def is_for_host(cookie: Cookie, host: str) -> bool:
    domain: str = cookie["domain"].strip("[]")
    return f".{host}".endswith(domain) if domain.startswith(".") else host == domain


def is_sent_to(cookie: Cookie, url: str) -> bool:
    parts = urlsplit(url)
    host = parts.hostname or ""
    trusted = parts.scheme == "https" or host in ("localhost", "127.0.0.1", "::1")
    on_path = f"{parts.path}/".startswith(cookie["path"].rstrip("/") + "/")
    return is_for_host(cookie, host) and on_path and (trusted or not cookie["secure"])


def checked(cookies: Iterable[Any], where: str) -> list[JSON]:
    """The cookies as Chromium takes them, or an error that names the first bad one."""
    prepared = []
    for number, cookie in enumerate(cookies, start=1):
        try:
            prepared.append(_for_chromium(cookie))
        except ValueError as error:
            name = cookie.get("name") if isinstance(cookie, Mapping) else None
            called = repr(name) if name else f"number {number}"
            raise FileFormatError(f"Cookie {called} {where}: {error}.") from None
    return prepared


async def write(context: ContextState, prepared: list[JSON], where: str) -> None:
    """One by one, since Chromium rejects a batch without saying for which cookie."""
    for cookie in prepared:
        try:
            await context.send("Storage.setCookies", {"cookies": [cookie]})
        except CommandError:
            raise _refused(cookie, where) from None
    if not prepared:
        return
    held = {(each["name"], each["value"]) for each in await read(context)}
    latest = {(each["name"], each.get("domain"), each.get("path")): each for each in prepared}
    for cookie in latest.values():
        expired = cookie.get("expires", float("inf")) <= clock.wall()
        if not expired and (cookie["name"], cookie["value"]) not in held:
            if not context.as_playwright:
                raise _refused(cookie, where)
            # Playwright does not look, so suites have such cookies in their saved states.
            context.targets.notices[str(_refused(cookie, where))] = None


async def clear(context: ContextState, wanted: Mapping[str, TextMatch | None]) -> None:
    given = {field: match for field, match in wanted.items() if match is not None}
    if not given:
        await context.send("Storage.clearCookies")
        return
    doomed = [
        _for_chromium(cookie | {"expires": 1})
        for cookie in await read(context)
        if all(text_matches(match, cookie[field], exact=True) for field, match in given.items())
    ]
    await context.send("Storage.setCookies", {"cookies": doomed})


def _refused(cookie: JSON, where: str) -> FileFormatError:
    return FileFormatError(
        f"Cookie {cookie['name']!r} {where}: Chromium refuses it. Check its domain, that name and "
        "value have no ';' or control character and at most 4096 bytes, and that it is secure if "
        "it has sameSite None or a name that starts with __Host- or __Secure-."
    )


def _from_chromium(raw: JSON) -> Cookie:
    cookie = {field: raw[field] for field in _FIELDS if field in raw}
    cookie.setdefault("sameSite", "Lax")
    if partition := raw.get("partitionKey"):
        cookie["partitionKey"] = partition["topLevelSite"]
        cookie["_crHasCrossSiteAncestor"] = partition["hasCrossSiteAncestor"]
    return cookie


def _for_chromium(cookie: Any) -> JSON:
    if not isinstance(cookie, Mapping):
        raise ValueError("expected a mapping with name, value, and url or domain")
    given = {field: cookie[field] for field in _FIELDS if cookie.get(field) is not None}
    for field, value in given.items():
        if not isinstance(value, _FIELDS[field]):
            raise ValueError(f"its {field} cannot be of type {type(value).__name__}")
    if missing := [field for field in ("name", "value") if field not in given]:
        raise ValueError(f"it has no {missing[0]}")
    if not (given.get("url") or given.get("domain")):
        raise ValueError("it needs a url or a domain")
    if given.get("sameSite", "Lax") not in ("Strict", "Lax", "None"):
        raise ValueError("its sameSite must be Strict, Lax or None")
    if "url" not in given:
        given.setdefault("path", "/")
    if given.get("expires") == -1:
        del given["expires"]
    if not 0 <= given.get("expires", 0) <= _LAST_SECOND_OF_YEAR_9999:
        raise ValueError("its expires must be seconds since 1970, or -1 for a session cookie")
    if site := cookie.get("partitionKey"):
        cross_site = bool(cookie.get("_crHasCrossSiteAncestor", True))
        given["partitionKey"] = {"topLevelSite": str(site), "hasCrossSiteAncestor": cross_site}
    return given
