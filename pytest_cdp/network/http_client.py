"""Requests that Python sends, with a context's cookies and settings.

httpx2 speaks HTTP and works out each redirect. We take the hops one at a time, since the cookies,
the credentials, the proxy and the allowed hosts all depend on where a hop goes.
"""

import asyncio
import base64
import functools
import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from fnmatch import fnmatch
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import urlsplit

from pytest_cdp.base import clock
from pytest_cdp.base.errors import TargetClosedError, WaitTimeout
from pytest_cdp.base.secrets import Secrets, masked_url
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.network.api_response import APIResponse, Lifetime, Received, RequestError
from pytest_cdp.network.authentication import ClientCertificates, credentials_for, plain_tls
from pytest_cdp.network.headers import lower_keys, with_commas, without_none
from pytest_cdp.network.messages import PHASES, Request
from pytest_cdp.network.payloads import Fields, payload_of, with_query
from pytest_cdp.network.urls import absolute, blocked_host, origin_of

if TYPE_CHECKING:
    import httpx2

MOST_REDIRECTS = 20

_FIRST_PAUSE = 0.25
# These describe the browser's connection, or what the browser can decompress.
_NOT_COPIED = ("accept-encoding", "connection", "content-length", "host", "transfer-encoding")
# httpcore's names for the moments of a request, and the phases that begin or end with each.
_MOMENTS = {
    "connect_tcp.started": ("domainLookupStart", "domainLookupEnd", "connectStart"),
    "start_tls.started": ("secureConnectionStart",),
    "send_request_headers.started": ("connectEnd", "requestStart"),
    "receive_response_headers.complete": ("responseStart",),
    "receive_response_body.complete": ("responseEnd",),
}


class Identity(Protocol):
    """On whose behalf requests are sent: a browser context, or nobody's but their own."""

    @property
    def settings(self) -> Settings: ...

    @property
    def secrets(self) -> Secrets: ...

    @property
    def user_agent(self) -> str: ...

    @property
    def is_offline(self) -> bool: ...

    @property
    def why_closed(self) -> str | None: ...

    async def cookie_header(self, url: str) -> str: ...

    async def take_cookies(self, url: str, lines: list[str]) -> None: ...

    def note_blocked(self, host: str) -> None: ...


@dataclass
class Options:
    """Of one request. None stands for the default."""

    method: str | None = None
    params: Fields | str | None = None
    headers: Mapping[str, str | None] | None = None
    data: Any = None
    form: Fields | None = None
    multipart: Fields | None = None
    timeout: float | None = None
    fail_on_status_code: bool | None = None
    ignore_https_errors: bool | None = None
    max_redirects: int | None = None
    max_retries: int | None = None


class HttpClient:
    """It keeps no connection between requests, so there is nothing that must be closed."""

    def __init__(
        self,
        identity: Identity,
        *,
        max_redirects: int = MOST_REDIRECTS,
        fail_on_status_code: bool = False,
        certificates: ClientCertificates | None = None,
    ) -> None:
        self._certificates = certificates or ClientCertificates(())
        self._identity = identity
        self._max_redirects = max_redirects
        self._fail_on_status_code = fail_on_status_code
        self._lifetime = Lifetime()
        self._deadlines: set[asyncio.Timeout] = set()

    def dispose(self, reason: str | None) -> None:
        self._lifetime.why_over = reason or "The request context was disposed."
        for deadline in self._deadlines:
            if not deadline.expired():
                deadline.reschedule(0)

    async def send(self, url: str | None, like: Request | None, options: Options) -> APIResponse:
        """`like` is a page's request, which supplies all that is not given."""
        self._ensure_open()
        for name in ("max_redirects", "max_retries"):
            if (getattr(options, name) or 0) < 0:
                raise ValueError(f"{name} cannot be less than 0.")
        request = self._first_hop(url, like, options)
        seconds = self._identity.settings.deadline(options.timeout)
        try:
            async with asyncio.timeout(seconds) as deadline:
                self._deadlines.add(deadline)
                received = await self._follow(request, options)
        except TimeoutError:
            self._ensure_open()
            raise WaitTimeout(f"{_described(request)} took more than {seconds:g} s.") from None
        finally:
            self._deadlines.discard(deadline)
        secrets = self._identity.secrets
        must_succeed = _first(options.fail_on_status_code, self._fail_on_status_code)
        if must_succeed and not 200 <= received.status < 400:
            text = shorten(secrets.scrub((received.body or b"").decode(errors="replace")), 1000)
            raise RequestError(
                f"{received.status} {received.status_text} for {_described(request)}: "
                f"{printable(text)}"
            )
        return APIResponse(received, self._lifetime, secrets)

    def _ensure_open(self) -> None:
        if why := self._lifetime.why_over or self._identity.why_closed:
            raise TargetClosedError(why)

    def _first_hop(
        self, url: str | None, like: Request | None, options: Options
    ) -> "httpx2.Request":
        import httpx2  # Slow to import.

        settings = self._identity.settings
        url = absolute(like.url if like and url is None else url or "", settings.base_url)
        if not origin_of(url):
            raise ValueError(f"{masked_url(url, 200)!r} is not an http or https URL.")
        given = options.headers
        if like and given is None:
            given = _headers_to_copy(like, url)
        headers = without_none(
            {"user-agent": self._identity.user_agent, "accept": "*/*"}
            | {"accept-encoding": _encodings()}
            | lower_keys(settings.extra_http_headers or {})
            | {name.lower(): value for name, value in (given or {}).items()}
        )
        kind = headers.get("content-type", "")
        content = None
        if payload := payload_of(options.data, options.form, options.multipart, kind):
            content = payload.content
            if content or kind:
                headers["content-type"] = kind or payload.content_type
        elif like:
            content = like.post_data_buffer
        if content is not None:
            headers.pop("content-length", None)
        try:
            return httpx2.Request(
                options.method or (like.method if like else "GET"),
                with_query(url, options.params),
                headers=[(name.encode(), value.encode()) for name, value in headers.items()],
                content=content,
            )
        except httpx2.InvalidURL as error:
            raise ValueError(f"{masked_url(url, 200)!r} is not a valid URL: {error}") from None

    async def _follow(self, request: "httpx2.Request", options: Options) -> Received:
        most, first = _first(options.max_redirects, self._max_redirects), request
        for _ in range(most + 1):
            response, received = await self._authenticated(request, options)
            if not (response.next_request and most):
                return received
            request = response.next_request
            # The next hop gets the cookies of its own address.
            request.headers.pop("cookie", None)
        raise RequestError(
            f"Max redirect count exceeded: {_described(first)} needs more than {most}."
        )

    async def _authenticated(
        self, request: "httpx2.Request", options: Options
    ) -> "tuple[httpx2.Response, Received]":
        header = None
        if given := credentials_for(str(request.url), self._identity.settings):
            pair = f"{given.username}:{given.password}".encode()
            header = f"Basic {base64.b64encode(pair).decode()}"
            if given.send == "always":
                request.headers.setdefault("authorization", header)
        response, received = await self._retried(request, options)
        asks = response.headers.get("www-authenticate", "").lower()
        is_challenge = response.status_code == 401 and "basic" in asks
        if header and is_challenge and "authorization" not in request.headers:
            request.headers["authorization"] = header
            return await self._retried(request, options)
        return response, received

    async def _retried(
        self, request: "httpx2.Request", options: Options
    ) -> "tuple[httpx2.Response, Received]":
        import httpx2

        attempt = 0
        while True:
            try:
                return await self._once(request, options)
            except httpx2.LocalProtocolError:
                # The library's own text would show the header's value, which can be a secret.
                raise ValueError(
                    f"{_described(request)} has a method or a header that HTTP does not allow."
                ) from None
            except (httpx2.HTTPError, httpx2.InvalidURL, ssl.SSLError) as error:
                is_cut = isinstance(error, httpx2.ReadError | httpx2.WriteError)
                # A server that refuses a client's certificate says so only after the handshake.
                hung_up = (is_cut or "disconnected" in str(error)) and "alert" not in _cause(error)
                if not hung_up or attempt == (options.max_retries or 0):
                    cause = "socket hang up" if hung_up else _cause(error)
                    raise RequestError(f"{_described(request)} failed: {cause}") from None
            await asyncio.sleep(_FIRST_PAUSE * 2**attempt)
            attempt += 1

    async def _once(
        self, request: "httpx2.Request", options: Options
    ) -> "tuple[httpx2.Response, Received]":
        import httpx2

        identity, settings, url = self._identity, self._identity.settings, str(request.url)
        if identity.is_offline:
            raise RequestError(f"{_described(request)} failed: the context is offline.")
        if host := blocked_host(url, settings.allow_host):
            identity.note_blocked(host)
            raise RequestError(
                f"{_described(request)} was blocked: {host} is not allowed (--cdp-allow-host)."
            )
        headers = request.headers.copy()
        if "cookie" not in headers and (cookies := await identity.cookie_header(url)):
            headers = httpx2.Headers([*headers.raw, (b"cookie", cookies.encode())])
        watch = _Stopwatch()
        sent = httpx2.Request(
            request.method,
            request.url,
            headers=headers,
            stream=request.stream,
            extensions={"trace": watch.note},
        )
        verifies = not _first(options.ignore_https_errors, settings.ignore_https_errors)
        tls = self._certificates.tls_for(url, verifies=verifies)
        async with httpx2.AsyncClient(
            verify=tls, proxy=_proxy_for(url, settings), timeout=None, trust_env=False
        ) as client:
            response = await client.send(sent, stream=True)
            server, security = _peer(response.extensions["network_stream"])
            body = await response.aread()
        entries = [
            {"name": name.decode("latin-1"), "value": value.decode(response.headers.encoding)}
            for name, value in response.headers.raw
        ]
        await identity.take_cookies(url, response.headers.get_list("set-cookie"))
        head = request.method, url, response.status_code, response.reason_phrase
        return response, Received(*head, entries, body, watch.timing, server, security)


class _Stopwatch:
    def __init__(self) -> None:
        self.timing = {"startTime": clock.wall()} | dict.fromkeys(PHASES, -1.0)
        self._start: float | None = None

    async def note(self, event: str, _details: object) -> None:
        now = clock.now()
        self._start = self._start or now
        for phase in _MOMENTS.get(event.partition(".")[2], ()):
            self.timing[phase] = now - self._start


def _first(given: Any, default: Any) -> Any:
    return default if given is None else given


def _described(request: "httpx2.Request") -> str:
    return printable(f"{request.method} {masked_url(str(request.url), 200)}")


def _cause(error: BaseException) -> str:
    """The library wraps the system's error, which says more: refused, or no such host."""
    while deeper := error.__cause__ or error.__context__:
        error = deeper.exceptions[0] if isinstance(deeper, ExceptionGroup) else deeper
        if isinstance(error, ssl.SSLCertVerificationError):
            return f"{error.verify_message}. To accept the certificate, give ignore_https_errors."
    if isinstance(error, ConnectionRefusedError):
        return "the connection was refused (ECONNREFUSED)."
    return str(error) or type(error).__name__


def _headers_to_copy(request: Request, url: str) -> dict[str, str]:
    private = () if origin_of(url) == origin_of(request.url) else ("cookie",)
    return {
        name: value
        for name, value in with_commas(request.headers).items()
        if name not in (*_NOT_COPIED, *private) and not name.startswith(":")
    }


@functools.cache
def _encodings() -> str:
    """Those that httpx2 can decompress with the packages that are installed."""
    import httpx2

    with httpx2.Client(verify=plain_tls(verifies=False), trust_env=False) as client:
        return client.headers["accept-encoding"].replace(" ", "")


def _proxy_for(url: str, settings: Settings) -> "httpx2.Proxy | None":
    import httpx2

    if not (proxy := settings.proxy):
        return None
    parts = urlsplit(url)
    for entry in filter(None, map(str.strip, proxy.get("bypass", "").lower().split(","))):
        pattern = f"*{entry}" if entry.startswith(".") else entry
        if any(fnmatch(name or "", pattern) for name in (parts.hostname, parts.netloc)):
            return None
    if proxy["server"].startswith("socks") and not find_spec("socksio"):
        raise RequestError("A request through a SOCKS proxy needs: pip install 'httpx2[socks]'.")
    auth = (proxy["username"], proxy.get("password", "")) if "username" in proxy else None
    return httpx2.Proxy(proxy["server"], auth=auth)


def _peer(stream: Any) -> tuple[dict[str, Any] | None, dict[str, Any] | None]:
    """The server's address, and the details of its TLS."""
    address, tls = stream.get_extra_info("server_addr"), stream.get_extra_info("ssl_object")
    server = {"ipAddress": address[0], "port": address[1]} if address else None
    if tls is None:
        return server, None
    security: dict[str, Any] = {"protocol": tls.version()}
    if certificate := tls.getpeercert():
        for ours, theirs in (("issuer", "issuer"), ("subjectName", "subject")):
            security[ours] = dict(each[0] for each in certificate[theirs]).get("commonName")
        for ours, theirs in (("validFrom", "notBefore"), ("validTo", "notAfter")):
            security[ours] = ssl.cert_time_to_seconds(certificate[theirs])
    return server, security
