"""Requests that Python sends: to prepare a test's data, or to check an API."""

from collections.abc import Mapping, Sequence
from typing import Any

from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import TextMatch
from pytest_cdp.network.api_response import APIResponse
from pytest_cdp.network.authentication import ClientCertificates
from pytest_cdp.network.http_client import MOST_REDIRECTS, HttpClient, Options
from pytest_cdp.network.messages import Request
from pytest_cdp.network.payloads import Fields
from pytest_cdp.tab.identities import OwnIdentity, SharedIdentity
from pytest_cdp.tab.storage import cookies as jar
from pytest_cdp.tab.storage.cookies import Cookie
from pytest_cdp.tab.storage.state_file import State, checked_state, read_state, write_state

_SETTINGS = (
    "allow_host", "base_url", "extra_http_headers", "http_credentials", "ignore_https_errors",
    "offline", "proxy", "storage_state", "timeout", "user_agent",
)  # fmt: skip


class APIRequestContext:
    """Sends HTTP requests from Python: `page.request`, `context.request`, or one of its own.

    The first two share the context's cookies, both ways, and go by its settings. Routes do not see
    these requests.
    """

    def __init__(self, identity: SharedIdentity | OwnIdentity, client: HttpClient) -> None:
        self._identity = identity
        self._client = client

    async def fetch(
        self,
        url_or_request: str | Request,
        *,
        method: str | None = None,
        params: Fields | str | None = None,
        headers: Mapping[str, str | None] | None = None,
        data: Any = None,
        form: Fields | None = None,
        multipart: Fields | None = None,
        timeout: float | None = None,
        fail_on_status_code: bool | None = None,
        ignore_https_errors: bool | None = None,
        max_redirects: int | None = None,
        max_retries: int | None = None,
    ) -> APIResponse:
        """Send a request to a URL, or send a page's request again with the given changes.

        The body is `data` (text, bytes, or anything else as JSON), the fields of `form`, or those
        of `multipart`. A file in that is a `Path`, or a dict of `name`, `mimeType` and `buffer`.
        Up to 20 redirects are followed; `max_redirects=0` returns the redirect itself.
        `max_retries` repeats a request whose connection was cut.
        """
        options = Options(
            method=method,
            params=params,
            headers=headers,
            data=data,
            form=form,
            multipart=multipart,
            timeout=timeout,
            fail_on_status_code=fail_on_status_code,
            ignore_https_errors=ignore_https_errors,
            max_redirects=max_redirects,
            max_retries=max_retries,
        )
        if isinstance(url_or_request, Request):
            return await self._client.send(None, url_or_request, options)
        return await self._client.send(url_or_request, None, options)

    async def get(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method GET."""
        return await self.fetch(url, method="GET", **options)

    async def post(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method POST."""
        return await self.fetch(url, method="POST", **options)

    async def put(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method PUT."""
        return await self.fetch(url, method="PUT", **options)

    async def patch(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method PATCH."""
        return await self.fetch(url, method="PATCH", **options)

    async def delete(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method DELETE."""
        return await self.fetch(url, method="DELETE", **options)

    async def head(self, url: str, **options: Any) -> APIResponse:
        """`fetch` with the method HEAD."""
        return await self.fetch(url, method="HEAD", **options)

    async def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """All cookies, or those that a request to one of `urls` would carry."""
        cookies, listed = await self._identity.cookies(), [urls] if isinstance(urls, str) else urls
        return [c for c in cookies if not listed or any(jar.is_sent_to(c, url) for url in listed)]

    async def add_cookies(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        """Set cookies, as `context.add_cookies` does."""
        where = "given to add_cookies"
        await self._identity.add_cookies(jar.checked(cookies, where), where)

    async def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        """Remove the cookies that match all that is given; with nothing given, all of them."""
        await self._identity.clear_cookies({"name": name, "domain": domain, "path": path})

    async def storage_state(
        self, *, path: StrPath | None = None, indexed_db: bool = False
    ) -> dict[str, Any]:
        """The cookies and the storage, also written to `path` if that is given.

        A browser context can start from it, and so be logged in.
        """
        identity = self._identity
        if isinstance(identity, SharedIdentity):
            state: dict[str, Any] = await identity.context.public.storage_state(
                path=path, indexed_db=indexed_db
            )
            return state
        left_out = () if indexed_db else ("indexedDB",)
        origins = [
            {k: v for k, v in each.items() if k == "localStorage" or (v and k not in left_out)}
            for each in identity.origins
        ]
        state = {"cookies": await identity.cookies(), "origins": origins}
        if path is not None:
            write_state(path, state)
        return state

    async def dispose(self, *, reason: str | None = None) -> None:
        """End its requests in flight. Later ones, and reading a body, raise with the `reason`."""
        self._client.dispose(reason)


class APIRequest:
    """Makes request contexts that have cookies of their own, and need no tab."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    async def new_context(
        self,
        *,
        max_redirects: int = MOST_REDIRECTS,
        fail_on_status_code: bool = False,
        client_certificates: Sequence[Mapping[str, Any]] = (),
        **settings: Any,
    ) -> APIRequestContext:
        """Takes the settings `allow_host`, `base_url`, `extra_http_headers`, `http_credentials`,
        `ignore_https_errors`, `offline`, `proxy`, `storage_state`, `timeout` and `user_agent`.

        `max_redirects` and `fail_on_status_code` are defaults for its `fetch`. Each of
        `client_certificates` has an `origin`, PEM as `cert` and `key` or in the files `certPath`
        and `keyPath`, and perhaps a `passphrase`.
        """
        for name in settings.keys() - _SETTINGS:
            raise SettingError(f"A request context has no {name}. It has: {', '.join(_SETTINGS)}.")
        given = settings.pop("storage_state", None)
        own = self._settings.updated(settings)
        if isinstance(given, Mapping):
            state = checked_state(given)
        else:
            state = read_state(given) if given else State([], [])
        identity = OwnIdentity(own, state.origins)
        await identity.add_cookies(state.cookies, "in the storage state")
        client = HttpClient(
            identity,
            max_redirects=max_redirects,
            fail_on_status_code=fail_on_status_code,
            certificates=ClientCertificates(client_certificates),
        )
        return APIRequestContext(identity, client)
