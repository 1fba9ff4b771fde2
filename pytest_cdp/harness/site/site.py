"""The site that checks run against: ours on loopback, or the public ones that it stands for."""

import json
from typing import Protocol

from pytest_cdp.harness.site import catalogue_pages
from pytest_cdp.harness.site.pages import DemoPages
from pytest_cdp.harness.site.record import Event, Record, SiteVisit
from pytest_cdp.harness.site.server import Request, Response, Server

# By the start of our own path.
LIVE_SITES = {
    "/quotes/": "https://quotes.toscrape.com/",
    "/books/": "https://books.toscrape.com/",
    "/": "https://the-internet.herokuapp.com/",
}


class Site(Protocol):
    """What `cdp_site` gives: the practice site, or with `--cdp-live` the public ones."""

    @property
    def record(self) -> Record | None:
        """What has reached the site. None for a live site, which keeps no record."""

    def url(self, path: str = "/") -> str:
        """The whole URL of a page of the site."""

    def other_host_url(self, path: str) -> str:
        """The page on another host than the login's, with cookies and storage of its own."""


class PracticeSite:
    def __init__(self) -> None:
        self.record = Record()
        self.news = ""
        """What /checks/parcel shows, as soon as a check sets it."""
        self._pages = DemoPages()
        self._server = Server(self._answer)

    def url(self, path: str = "/") -> str:
        return f"http://127.0.0.1:{self._server.port}{path}"

    def other_host_url(self, path: str) -> str:
        # Another port would not do: the ports of a host share cookies.
        return f"http://localhost:{self._server.port}{path}"

    def close(self) -> None:
        self._server.stop()

    def _answer(self, request: Request) -> Response:
        if (request.method, request.path) == ("POST", "/events"):
            self.record.events.append(Event(**json.loads(request.body)))
            return Response(status=204)
        response = (
            self._pages.answer(request)
            or catalogue_pages.answer(request, self._server.port, self.news)
            or Response("Not found", status=404)
        )
        self.record.visits.append(SiteVisit(request, response.status))
        return response


class LiveSite:
    record = None

    def url(self, path: str = "/") -> str:
        prefix = next(prefix for prefix in LIVE_SITES if path.startswith(prefix))
        return LIVE_SITES[prefix] + path.removeprefix(prefix)

    def other_host_url(self, path: str) -> str:
        return self.url(path)
