"""Assertions about the answer to a request that Python sent."""

import re
from contextlib import suppress

from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.network.api_response import APIResponse, RequestError, scrubbed

_TEXTUAL = re.compile(r"^text/|json|xml|javascript|urlencoded", re.IGNORECASE)


class APIResponseAssertions:
    """What `expect(response)` gives. The answer has come already, so they do not retry."""

    def __init__(self, response: APIResponse, message: str | None) -> None:
        self._response = response
        self._message = message

    async def to_be_ok(self) -> None:
        """The status is from 200 to 299. A failure shows the body, if that is text."""
        if not self._response.ok:
            raise await self._failure("Response status expected to be within [200..299] range")

    async def not_to_be_ok(self) -> None:
        """The opposite of `to_be_ok`."""
        if self._response.ok:
            raise await self._failure("Response status expected not to be within [200..299] range")

    async def _failure(self, claim: str) -> AssertionError:
        response = self._response
        lines = [
            self._message or claim,
            printable(f"  → {response.method} {masked_url(response.url, 200)}"),
            printable(f"  ← {response.status} {response.status_text}"),
        ]
        if _TEXTUAL.search(response.headers.get("content-type", "")):
            with suppress(RequestError):
                text = shorten(scrubbed(response, await response.text()), 1000)
                lines += ["Response Text:", *map(printable, text.splitlines())]
        return AssertionError(scrubbed(response, "\n".join(lines)))
