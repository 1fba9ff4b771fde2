"""A route as its handler sees it, and the rules that say which handler gets a request."""

import json as json_module
import mimetypes
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pytest_cdp.base.callbacks import Handler
from pytest_cdp.base.files import StrPath
from pytest_cdp.network.api_response import APIResponse
from pytest_cdp.network.headers import from_entries, is_the_browsers_own, without_none
from pytest_cdp.network.http_client import HttpClient, Options
from pytest_cdp.network.messages import Request
from pytest_cdp.network.paused import Amendment, PausedRequest, Turn
from pytest_cdp.network.payloads import BYTES, as_bytes, read_file
from pytest_cdp.network.urls import UrlMatch, origin_of


class _DefaultStatus(int):
    """Unlike the same status when it is given, it gives way to that of a response."""


class _DefaultBody(bytes):
    """Unlike an empty body that is given, it gives way to that of a response."""


STATUS_200, NO_BODY = _DefaultStatus(200), _DefaultBody()


class Route:
    """A request that `route()` has paused.

    It waits for `abort`, `continue_`, `fulfill` or `fallback`, also after its handler has returned.
    """

    request: "Request"
    """The request that is waiting."""

    def __init__(self, paused: PausedRequest, turn: Turn, rule: "Rule") -> None:
        self.request = paused.exchange.request
        self._paused = paused
        self._turn = turn
        self._rule = rule

    async def abort(self, error_code: str = "failed") -> None:
        """Make the request fail. `error_code` may name a cause, such as `timedout`."""
        with self._turn.taken():
            await self._paused.abort(error_code)

    async def continue_(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str | None] | None = None,
        post_data: Any = None,
    ) -> None:
        """Send the request on, with the changes that are given.

        `headers` replaces all of them, and leaves out one whose value is None. Changed headers
        also go with the redirects that follow. `url` must keep the request's scheme.
        """
        with self._turn.taken():
            await self._paused.send_on(self._amendment(url, method, headers, post_data))

    async def fallback(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str | None] | None = None,
        post_data: Any = None,
    ) -> None:
        """Like `continue_`, but first offer the request to the older routes that match it."""
        with self._turn.taken():
            self._paused.amend(self._amendment(url, method, headers, post_data))
        self._turn.pass_on()

    async def fetch(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str | None] | None = None,
        post_data: Any = None,
        max_redirects: int | None = None,
        max_retries: int | None = None,
        timeout: float | None = None,
    ) -> APIResponse:
        """Send the request as `page.request` does, and return the answer. The page goes on waiting.

        Hand it the answer, with any changes, through `fulfill(response=...)`.
        """
        options = Options(
            method=method,
            headers=headers,
            data=post_data,
            max_redirects=max_redirects,
            max_retries=max_retries,
            timeout=timeout,
        )
        assert self._rule.client, "Only our own rules have no client, and they do not fetch."
        return await self._rule.client.send(url, self.request, options)

    async def fulfill(
        self,
        *,
        status: int = STATUS_200,
        headers: Mapping[str, str | None] | None = None,
        body: str | bytes = NO_BODY,
        json: Any = None,
        path: StrPath | None = None,
        content_type: str | None = None,
        response: APIResponse | None = None,
    ) -> None:
        """Answer in the server's place, with `body`, `json` or the file at `path`.

        `response` supplies the status, the headers and the body that are not given. The content
        type is guessed if none is given. CORS headers are added for a request from another origin.
        """
        sent, guess = without_none(headers or {}), None
        if response is not None and headers is None:
            sent = from_entries(response.headers_array)
            # These describe the body as it came, compressed and in chunks.
            for name in ("content-encoding", "content-length", "transfer-encoding"):
                sent.pop(name, None)
        if json is not None:
            body, guess = json_module.dumps(json), "application/json"
        elif path is not None:
            body, guess = read_file(Path(path)), mimetypes.guess_type(path)[0]
        elif response is not None and body is NO_BODY:
            body = await response.body()
        content, own_type = as_bytes(body), sent.get("content-type")
        origin = self.request.headers.get("origin")
        if self._rule.as_playwright:
            kind = content_type or guess or (own_type if path is None else BYTES)
            sent |= without_none({"content-type": kind})
            if content:
                sent.setdefault("content-length", str(len(content)))
            origin = None if origin == origin_of(self.request.url) else origin
        elif isinstance(body, str):
            kind = content_type or own_type or guess or "text/html"
            sent["content-type"] = kind if "charset" in kind else f"{kind}; charset=utf-8"
        else:
            sent |= without_none({"content-type": content_type or own_type or guess})
        if response is not None and status is STATUS_200:
            status = response.status
        with self._turn.taken():
            await self._paused.answer(status, sent, content, origin)

    def _amendment(
        self, url: str | None, method: str | None, given: Mapping[str, str | None] | None, data: Any
    ) -> Amendment:
        headers = None if given is None else without_none(given)
        if headers is not None and self._rule.as_playwright:
            headers = {k: v for k, v in headers.items() if not is_the_browsers_own(k)}
            headers |= {k: v for k, v in self.request.headers.items() if is_the_browsers_own(k)}
        return Amendment(url, method, headers, None if data is None else as_bytes(data))


RouteHandler = Handler[Route]


@dataclass(eq=False)
class Rule:
    url: UrlMatch
    handler: RouteHandler
    times: int | None = None
    client: HttpClient | None = None
    """What `route.fetch` sends with."""
    as_playwright: bool = False
    """Such a rule sees neither the later hops of a redirect nor what a service worker answers."""
    ignores_errors: bool = False
    turns: set[Turn] = field(default_factory=set)
    """Those in which the handler is still running, or the request is still undecided."""


def without_rules(rules: list[Rule], url: UrlMatch, handler: RouteHandler | None) -> list[Rule]:
    return [rule for rule in rules if rule.url != url or handler not in (None, rule.handler)]
