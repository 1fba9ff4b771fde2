"""The answer to a request that Python sent, and not a page."""

import json
from dataclasses import dataclass
from typing import Any

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.secrets import Secrets, masked_url
from pytest_cdp.base.text import printable
from pytest_cdp.network.headers import Entry, from_entries, with_commas


class RequestError(CDPError):
    """A request that Python sent got no answer, or not one that was allowed."""


@dataclass
class Lifetime:
    """That of a client, with which the bodies of its responses end."""

    why_over: str | None = None


@dataclass
class Received:
    method: str
    url: str
    status: int
    status_text: str
    headers: list[Entry]
    body: bytes | None
    timing: dict[str, float]
    server: dict[str, Any] | None
    security: dict[str, Any] | None


class APIResponse:
    """The answer to `page.request.get()` and its kin, or to `route.fetch()`."""

    method: str
    """That of the request which it answers."""
    url: str
    """The address that answered, after any redirects."""
    status: int
    """The HTTP status, such as 200."""
    status_text: str
    """The reason phrase, such as `OK`."""
    headers: dict[str, str]
    """The headers, with their names in lower case. Repeated ones are joined by commas."""
    headers_array: list[dict[str, str]]
    """The headers as they came, each with its `name` and `value`."""
    timing: dict[str, float]
    """When each phase came, as in `Request.timing`."""

    def __init__(self, received: Received, lifetime: Lifetime, secrets: Secrets) -> None:
        self.method = received.method
        self.url = received.url
        self.status = received.status
        self.status_text = received.status_text
        self.headers = with_commas(from_entries(received.headers))
        self.headers_array = received.headers
        self.timing = received.timing
        self._received = received
        self._lifetime = lifetime
        self._secrets = secrets

    @property
    def ok(self) -> bool:
        """Whether the status is from 200 to 299."""
        return 200 <= self.status < 300

    async def body(self) -> bytes:
        """The body, decompressed."""
        if self._received.body is None or self._lifetime.why_over:
            raise RequestError("Response has been disposed. Read its body before that.")
        return self._received.body

    async def text(self) -> str:
        """The body, decoded as UTF-8."""
        return (await self.body()).decode("utf-8-sig", errors="replace")

    async def json(self) -> Any:
        """The body, parsed as JSON."""
        return json.loads(await self.text())

    async def server_addr(self) -> dict[str, Any] | None:
        """The `ipAddress` and `port` that answered."""
        return self._received.server

    async def security_details(self) -> dict[str, Any] | None:
        """As in `Response.security_details`. An unverified certificate gives only `protocol`."""
        return self._received.security

    async def dispose(self) -> None:
        """Free the memory of the body."""
        self._received.body = None

    def __repr__(self) -> str:
        return f"<APIResponse {self.status} {printable(masked_url(self.url, 200))}>"


def scrubbed(response: APIResponse, text: str) -> str:
    """Without the secrets of whoever sent the request, which a server may have repeated."""
    return response._secrets.scrub(text)  # noqa: SLF001
