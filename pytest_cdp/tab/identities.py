"""The cookies and settings with which Python sends requests: a context's, or ones of their own."""

import email.utils
import ipaddress
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlsplit

from pytest_cdp.base import clock
from pytest_cdp.base.errors import CommandError
from pytest_cdp.base.secrets import Secrets
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import TextMatch, text_matches
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.authentication import passwords_in
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.storage import cookies as jar
from pytest_cdp.tab.storage.cookies import Cookie

# Browsers keep no cookie for longer.
_LONGEST_LIFE = 400 * 24 * 3600


class _CookieKeeping:
    async def cookies(self) -> list[Cookie]:
        raise NotImplementedError

    async def _keep(self, cookie: JSON) -> None:
        raise NotImplementedError

    async def cookie_header(self, url: str) -> str:
        sent = [each for each in await self.cookies() if jar.is_sent_to(each, url)]
        sent.sort(key=lambda each: -len(each["path"]))
        return "; ".join(f"{each['name']}={each['value']}".removeprefix("=") for each in sent)

    async def take_cookies(self, url: str, lines: list[str]) -> None:
        for line in lines:
            if cookie := _parsed(line, url):
                await self._keep(cookie)


class SharedIdentity(_CookieKeeping):
    """That of a browser context. The browser keeps the cookies."""

    def __init__(self, context: ContextState) -> None:
        self.context = context

    @property
    def settings(self) -> Settings:
        return self.context.settings

    @property
    def secrets(self) -> Secrets:
        return self.context.journal.secrets

    @property
    def user_agent(self) -> str:
        return self.settings.user_agent or self.context.targets.user_agent

    @property
    def is_offline(self) -> bool:
        # Playwright takes only the pages offline, and suites ask the server meanwhile.
        return self.settings.offline and not self.context.targets.as_playwright

    @property
    def why_closed(self) -> str | None:
        if self.context.closed or self.context.browser.ended:
            return self.context.close_reason or "The context was closed."
        return None

    def note_blocked(self, host: str) -> None:
        self.context.blocked_hosts.add(host)

    async def cookies(self) -> list[Cookie]:
        return await jar.read(self.context)

    async def add_cookies(self, prepared: list[JSON], where: str) -> None:
        await jar.write(self.context, prepared, where)

    async def clear_cookies(self, wanted: Mapping[str, TextMatch | None]) -> None:
        await jar.clear(self.context, wanted)

    async def _keep(self, cookie: JSON) -> None:
        # A browser drops a server's bad cookie without a word, too.
        with suppress(CommandError):
            await self.context.send("Storage.setCookies", {"cookies": [cookie]})


class OwnIdentity(_CookieKeeping):
    """That of a request context which belongs to no browser."""

    why_closed = None

    def __init__(self, settings: Settings, origins: list[JSON]) -> None:
        from importlib.metadata import version  # Slow to import.

        python = f"python/{sys.version_info.major}.{sys.version_info.minor}"
        self.settings = settings
        self.user_agent = settings.user_agent or f"pytest-cdp/{version('pytest-cdp')} {python}"
        self.secrets = Secrets()
        self.secrets.add_credentials(passwords_in(settings))
        self.is_offline = settings.offline
        self.origins = origins
        """The storage of a state that was loaded, which is saved again as it was."""
        self._cookies: dict[tuple[str, str, str], Cookie] = {}

    def note_blocked(self, host: str) -> None:
        """The request's own error tells of it."""

    async def cookies(self) -> list[Cookie]:
        now = clock.wall()
        return [dict(each) for each in self._cookies.values() if not 0 <= each["expires"] <= now]

    async def add_cookies(self, prepared: list[JSON], _where: str) -> None:
        for cookie in prepared:
            await self._keep(cookie)

    async def clear_cookies(self, wanted: Mapping[str, TextMatch | None]) -> None:
        given = {field: match for field, match in wanted.items() if match is not None}
        for key, cookie in list(self._cookies.items()):
            if all(text_matches(match, cookie[name], exact=True) for name, match in given.items()):
                del self._cookies[key]

    async def _keep(self, cookie: JSON) -> None:
        url = cookie.get("url", "")
        kept = {"name": "", "value": "", **_scope_of(url), "expires": -1, "httpOnly": False}
        kept |= {"secure": url.startswith("https:"), "sameSite": "Lax"}
        kept |= {field: value for field, value in cookie.items() if field in kept}
        self._cookies[str(kept["name"]), str(kept["domain"]), str(kept["path"])] = kept


def _scope_of(url: str) -> JSON:
    """Where a cookie holds that names no domain and no path."""
    parts = urlsplit(url)
    return {"domain": parts.hostname or "", "path": parts.path.rpartition("/")[0] or "/"}


def _parsed(line: str, url: str) -> JSON | None:
    """A Set-Cookie header, by RFC 6265. None if a browser would refuse it from this URL.

    `http.cookies` would take an attribute that it does not know for a second cookie.
    """
    pair, *rest = line.split(";")
    name, value = pair.split("=", 1) if "=" in pair else ("", pair)
    told = {k.strip().lower(): v.strip() for k, _, v in (each.partition("=") for each in rest)}
    cookie = {"name": name.strip(), "value": value.strip()} | _scope_of(url)
    cookie |= {"httpOnly": "httponly" in told, "secure": "secure" in told}
    domain = told.get("domain", "").lstrip(".").lower()
    if domain and (domain != cookie["domain"] or not _is_one_machine(domain)):
        cookie["domain"] = f".{domain}"
        if _is_one_machine(domain) or _is_address(urlsplit(url).hostname or ""):
            return None
    if not jar.is_sent_to(cookie, url):
        return None
    if told.get("path", "").startswith("/"):
        cookie["path"] = told["path"]
    if (same_site := told.get("samesite", "").capitalize()) in ("Strict", "Lax", "None"):
        cookie["sameSite"] = same_site
    if (expires := _expiry(told)) is not None:
        cookie["expires"] = min(max(expires, 1), clock.wall() + _LONGEST_LIFE)
    return cookie


def _expiry(attributes: Mapping[str, str]) -> float | None:
    if re.fullmatch(r"-?\d{1,18}", age := attributes.get("max-age", "")):
        return clock.wall() + int(age) if int(age) > 0 else 0
    date = email.utils.parsedate_tz(attributes.get("expires", ""))
    with suppress(OverflowError, ValueError):
        return email.utils.mktime_tz(date) if date else None
    return None


def _is_one_machine(domain: str) -> bool:
    """Such a name cannot stand for the hosts below it."""
    return "." not in domain or _is_address(domain)


def _is_address(host: str) -> bool:
    with suppress(ValueError):
        return bool(ipaddress.ip_address(host))
    return False
