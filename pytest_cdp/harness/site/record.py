"""What really reached the site. Checks believe this, not a tool's reply."""

from typing import NamedTuple

from pytest_cdp.harness.site.server import Request


class Visit(NamedTuple):
    request: Request
    status: int


class Event(NamedTuple):
    """An input event that a page reported, before the page went on to handle it."""

    type: str
    page: str
    target: str
    """The element's id, or else its tag."""
    trusted: bool
    key: str | None = None
    value: str | None = None


class Record:
    def __init__(self) -> None:
        self.visits: list[Visit] = []
        self.events: list[Event] = []

    def requests(self, path: str, method: str = "GET") -> list[Request]:
        return [r for r, _ in self.visits if (r.method, r.path) == (method, path)]

    def statuses(self, path: str) -> list[int]:
        return [status for request, status in self.visits if request.path == path]

    def events_of(self, *types: str) -> list[Event]:
        return [event for event in self.events if event.type in types]
