"""Changing a page behind a tool's back, as the page's own scripts would."""

import json
import queue
from collections.abc import Iterator

from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.harness.site.server import Request, Response

PATH = "/steering"
FLAG = "steered"
"""A page with this in its query gets templates/site/steered.js."""

_SECONDS_FOR_THE_PAGE = 10


class Steering:
    def __init__(self) -> None:
        self._streams: list[queue.SimpleQueue[str | None]] = []
        self._newest: queue.SimpleQueue[str | None] | None = None
        self._outcomes: list[str] = []

    def expect_a_page(self) -> None:
        """A new page is on its way, so the one before it is to get no more scripts."""
        self._newest = None

    def answer(self, request: Request) -> Response:
        if request.method == "POST":
            self._outcomes.append(request.body.decode(errors="replace"))
            return Response(status=204)
        self._newest = queue.SimpleQueue()
        self._streams.append(self._newest)
        return Response(_events(self._newest), content_type="text/event-stream")

    async def run(self, script: str) -> None:
        earlier = len(self._outcomes)

        async def send() -> None:
            if self._newest is None:
                raise NotYet(f"No page with ?{FLAG}=1 in its address is open", AssertionError)
            self._newest.put(script)

        async def outcome() -> str:
            if len(self._outcomes) == earlier:
                raise NotYet("The page is gone or stopped, and ran no script", AssertionError)
            return self._outcomes[earlier]

        await retry(send, _SECONDS_FOR_THE_PAGE)
        if error := await retry(outcome, _SECONDS_FOR_THE_PAGE):
            raise ValueError(f"The check's script {script!r} threw {error}")

    def close(self) -> None:
        for stream in self._streams:
            stream.put(None)


def _events(scripts: queue.SimpleQueue[str | None]) -> Iterator[bytes]:
    for script in iter(scripts.get, None):
        yield f"data: {json.dumps(script)}\n\n".encode()
