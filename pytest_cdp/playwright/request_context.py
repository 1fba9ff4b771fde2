"""Requests that Python sends."""

import json
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, Self
from weakref import WeakSet

from pytest_cdp.api import request_context as ours
from pytest_cdp.api import response_assertions
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import TextMatch
from pytest_cdp.network import api_response
from pytest_cdp.playwright import soft
from pytest_cdp.playwright.input import given
from pytest_cdp.playwright.messages import in_milliseconds
from pytest_cdp.playwright.timeouts import Milliseconds, Timeouts
from pytest_cdp.playwright.translation import Translation, translated, untranslated


class FormData:
    """The fields of a form, in which a name may come more than once."""

    def __init__(self) -> None:
        self._fields: list[tuple[str, Any]] = []

    def append(self, name: str, value: Any) -> Self:
        self._fields.append((name, value))
        return self

    def set(self, name: str, value: Any) -> Self:
        self._fields = [field for field in self._fields if field[0] != name]
        return self.append(name, value)

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter(self._fields)


class APIResponse(Translation[api_response.APIResponse], of=api_response.APIResponse):
    @property
    def url(self) -> str:
        return self._engine.url

    @property
    def ok(self) -> bool:
        return self._engine.ok

    @property
    def status(self) -> int:
        return self._engine.status

    @property
    def status_text(self) -> str:
        return self._engine.status_text

    @property
    def headers(self) -> dict[str, str]:
        return dict(self._engine.headers)

    @property
    def headers_array(self) -> list[dict[str, str]]:
        return [dict(each) for each in self._engine.headers_array]

    @property
    def timing(self) -> dict[str, float]:
        return in_milliseconds(self._engine.timing)

    async def body(self) -> bytes:
        return await self._engine.body()

    async def text(self) -> str:
        return await self._engine.text()

    async def json(self) -> Any:
        return json.loads(await self._engine.body())

    async def server_addr(self) -> dict[str, Any] | None:
        return await self._engine.server_addr()

    async def security_details(self) -> dict[str, Any] | None:
        return await self._engine.security_details()

    async def dispose(self) -> None:
        await self._engine.dispose()

    def __repr__(self) -> str:
        return (
            f"<APIResponse url={self.url!r} status={self.status!r} "
            f"status_text={self.status_text!r}>"
        )


class APIResponseAssertions(Translation[response_assertions.APIResponseAssertions]):
    def __init__(self, engine: response_assertions.APIResponseAssertions, *, is_soft: bool) -> None:
        super().__init__(engine)
        self._is_soft = is_soft

    async def to_be_ok(self) -> None:
        await self._check(self._engine.to_be_ok())

    async def not_to_be_ok(self) -> None:
        await self._check(self._engine.not_to_be_ok())

    async def _check(self, assertion: Awaitable[None]) -> None:
        try:
            await assertion
        except AssertionError as error:
            soft.fail(error, is_soft=self._is_soft)


def _as_python_writes(fields: object) -> object:
    """Playwright sends `True` where we send `true`."""
    if not isinstance(fields, dict):
        return fields
    return {name: str(each) if isinstance(each, bool) else each for name, each in fields.items()}


def _with_method(method: str) -> Callable[..., Awaitable[Any]]:
    async def send(
        self: "APIRequestContext",
        url: str,
        *,
        params: object = None,
        headers: dict[str, str] | None = None,
        data: object = None,
        form: object = None,
        multipart: object = None,
        timeout: Milliseconds | None = None,
        fail_on_status_code: bool | None = None,
        ignore_https_errors: bool | None = None,
        max_redirects: int | None = None,
        max_retries: int | None = None,
    ) -> Any:
        return await self.fetch(
            url,
            params=params,
            method=method,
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

    send.__name__ = method.lower()
    return send


class APIRequestContext(Translation[Any]):
    def __init__(self, engine: ours.APIRequestContext, timeouts: Timeouts) -> None:
        super().__init__(engine)
        self._timeouts = timeouts

    delete = _with_method("DELETE")
    get = _with_method("GET")
    head = _with_method("HEAD")
    patch = _with_method("PATCH")
    post = _with_method("POST")
    put = _with_method("PUT")

    async def fetch(
        self,
        url_or_request: object,
        *,
        params: object = None,
        method: str | None = None,
        headers: dict[str, str] | None = None,
        data: object = None,
        form: object = None,
        multipart: object = None,
        timeout: Milliseconds | None = None,
        fail_on_status_code: bool | None = None,
        ignore_https_errors: bool | None = None,
        max_redirects: int | None = None,
        max_retries: int | None = None,
    ) -> Any:
        for name, count in (("max_redirects", max_redirects), ("max_retries", max_retries)):
            if (count or 0) < 0:
                raise AssertionError(f"'{name}' must be greater than or equal to '0'")
        if params and isinstance(params, str) and isinstance(url_or_request, str):
            # A text stands for the whole query.
            url_or_request = url_or_request.partition("?")[0]
        response = await self._engine.fetch(
            untranslated(url_or_request),
            params=_as_python_writes(params),
            method=method,
            headers=headers,
            data=data,
            form=_as_python_writes(form),
            multipart=multipart,
            timeout=self._timeouts.seconds(timeout),
            fail_on_status_code=fail_on_status_code,
            ignore_https_errors=ignore_https_errors,
            max_redirects=max_redirects,
            max_retries=max_retries,
        )
        return translated(response)

    async def cookies(self, urls: Any = None) -> Any:
        return await self._engine.cookies(urls)

    async def add_cookies(self, cookies: Any) -> None:
        await self._engine.add_cookies(cookies)

    async def clear_cookies(
        self,
        *,
        name: TextMatch | None = None,
        domain: TextMatch | None = None,
        path: TextMatch | None = None,
    ) -> None:
        await self._engine.clear_cookies(name=name, domain=domain, path=path)

    async def storage_state(
        self, *, path: StrPath | None = None, indexed_db: bool | None = None
    ) -> Any:
        return await self._engine.storage_state(path=path, indexed_db=bool(indexed_db))

    async def dispose(self, *, reason: str | None = None) -> None:
        await self._engine.dispose(reason=reason)


class APIRequest(Translation[None]):
    """`settings` gives those of the run, which can change from one test to the next."""

    def __init__(self, settings: Callable[[], Settings]) -> None:
        super().__init__(None)
        self._settings = settings
        self._contexts: WeakSet[ours.APIRequestContext] = WeakSet()

    async def new_context(
        self,
        *,
        base_url: str | None = None,
        extra_http_headers: dict[str, str] | None = None,
        http_credentials: object = None,
        ignore_https_errors: bool | None = None,
        proxy: object = None,
        user_agent: str | None = None,
        timeout: Milliseconds | None = None,
        storage_state: object = None,
        fail_on_status_code: bool | None = None,
        max_redirects: int | None = None,
        client_certificates: object = None,
    ) -> Any:
        options = given(
            client_certificates=client_certificates,
            base_url=base_url,
            extra_http_headers=extra_http_headers,
            http_credentials=http_credentials,
            ignore_https_errors=ignore_https_errors,
            proxy=proxy,
            user_agent=user_agent,
            storage_state=storage_state,
            fail_on_status_code=fail_on_status_code,
            max_redirects=max_redirects,
        )
        timeouts = Timeouts()
        timeouts.default = timeout
        context = await ours.APIRequest(self._settings()).new_context(**options)
        self._contexts.add(context)
        return APIRequestContext(context, timeouts)

    async def _dispose_all(self) -> None:
        for context in list(self._contexts):
            await context.dispose()
