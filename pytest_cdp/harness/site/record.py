"""What really reached the site. Checks believe this, not a tool's reply."""

from typing import NamedTuple

from pytest_cdp.harness.site.server import Request


class SiteVisit(NamedTuple):
    request: Request
    status: int


class Event(NamedTuple):
    """An input event that a page reported, before the page went on to handle it.

    A `note` is the page's own word on what happened: `target` is its subject.
    """

    type: str
    page: str
    target: str
    """The element's id, or else its tag."""
    trusted: bool
    key: str | None = None
    value: str | None = None


class Record:
    """The requests and input events that reached the practice site during this test."""

    def __init__(self) -> None:
        self.visits: list[SiteVisit] = []
        self.events: list[Event] = []
        self.downloads: list[str] = []
        """The paths of the large files that the browser took to their last byte."""

    def requests(self, path: str, method: str = "GET") -> list[Request]:
        """The requests for this path, oldest first."""
        return [r for r, _ in self.visits if (r.method, r.path) == (method, path)]

    def statuses(self, path: str) -> list[int]:
        """The statuses with which the site answered this path, oldest first."""
        return [status for request, status in self.visits if request.path == path]

    def events_of(self, *types: str) -> list[Event]:
        """The events of these types, such as `click` or `input`, oldest first."""
        return [event for event in self.events if event.type in types]

    def clicks(self) -> list[str]:
        """The ids of the elements that were clicked, in order."""
        return [event.target for event in self.events_of("click")]

    def keys(self) -> list[str | None]:
        """The keys that were really pressed, without Shift."""
        return [e.key for e in self.events_of("keydown") if e.trusted and e.key != "Shift"]

    def values(self) -> dict[str, str | None]:
        """What each field that was edited last held, by its id."""
        return {event.target: event.value for event in self.events_of("input", "change")}

    def notes(self, subject: str) -> list[str | None]:
        """What pages have reported about this subject, oldest first."""
        return [event.value for event in self.events_of("note") if event.target == subject]
