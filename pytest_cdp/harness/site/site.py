"""The site that checks run against: ours on loopback, or the public ones that it stands for."""

import json
import re
from dataclasses import replace
from typing import Protocol
from urllib.parse import quote, unquote

from pytest_cdp.base.errors import SettingError
from pytest_cdp.base.html import render
from pytest_cdp.harness.site import positions, steering
from pytest_cdp.harness.site.catalogue_pages import CataloguePages
from pytest_cdp.harness.site.pages import DemoPages
from pytest_cdp.harness.site.positions import Positions
from pytest_cdp.harness.site.record import Event, Record, SiteVisit
from pytest_cdp.harness.site.server import Request, Response, Server

# By the start of our own path.
LIVE_SITES = {
    "/quotes/": "https://quotes.toscrape.com/",
    "/books/": "https://books.toscrape.com/",
    "/": "https://the-internet.herokuapp.com/",
}
_RESERVED = ("/events", positions.PATH, steering.PATH)


class Site(Protocol):
    """What `cdp_site` gives: the practice site, or with `--cdp-live` the public ones."""

    @property
    def record(self) -> Record | None:
        """What has reached the site. None for a live site, which keeps no record."""

    def url(self, path: str = "/") -> str:
        """The whole URL of a page of the site."""

    def other_host_url(self, path: str) -> str:
        """The page on another host than the login's, with cookies and storage of its own."""

    def add_page(self, path: str, html: str) -> str:
        """Serve a page of your own at this path for the rest of the test, and return its URL.

        Its clicks, keys and edits go into `record`, and its scripts can add to that with
        `note(subject, value)`. A form may post to it.
        """


class PracticeSite:
    def __init__(self) -> None:
        self.record = Record()
        self.news = ""
        """What /checks/parcel shows, as soon as a check sets it."""
        self.positions: Positions | None = None
        """Set it, and every page reports where its elements are."""
        self._pages = DemoPages()
        self._catalogue = CataloguePages(self.record)
        self._steering = steering.Steering()
        self._added: dict[str, str] = {}
        self._server = Server(self._answer)

    def url(self, path: str = "/") -> str:
        return f"http://127.0.0.1:{self._server.port}{path}"

    def other_host_url(self, path: str) -> str:
        # Another port would not do: the ports of a host share cookies.
        return f"http://localhost:{self._server.port}{path}"

    def add_page(self, path: str, html: str) -> str:
        if not isinstance(html, str):
            raise TypeError(f"The page for {path} must be a str, not {type(html).__name__}.")
        if not re.fullmatch(r"/(?!/)[^?#]*", path) or path in _RESERVED:
            raise ValueError(
                f"Cannot add a page at {path!r}. Give a path such as /orders, with no query. "
                f"{', '.join(_RESERVED)} are the site's own."
            )
        self._added[unquote(path)] = _with_script(html, "report")
        return self.url(quote(unquote(path)))

    async def run_in_page(self, script: str) -> None:
        """Run JavaScript in the page that was last opened with `?steered=1`, without the tool."""
        await self._steering.run(script)

    def close(self) -> None:
        self._steering.close()
        self._catalogue.close()
        self._server.stop()

    def _answer(self, request: Request) -> Response:
        if (request.method, request.path) == ("POST", "/events"):
            self.record.events.append(Event(**json.loads(request.body)))
            return Response(status=204)
        if (request.method, request.path) == ("POST", positions.PATH) and self.positions:
            self.positions.take(request.body)
            return Response(status=204)
        if request.path == steering.PATH:
            return self._steering.answer(request)
        added = self._added.get(unquote(request.path))
        response = (
            (added and Response(added, headers=[("Cache-Control", "no-store")]))
            or self._pages.answer(request)
            or self._catalogue.answer(request, self._server.port, self.news)
            or Response("Not found", status=404)
        )
        self.record.visits.append(SiteVisit(request, response.status))
        if steering.FLAG in request.query and isinstance(response.body, str):
            self._steering.expect_a_page()
            response = replace(response, body=_with_script(response.body, "steered"))
        if self.positions and isinstance(response.body, str) and "html" in response.content_type:
            return replace(response, body=_with_script(response.body, "positions"))
        return response


def _with_script(html: str, name: str) -> str:
    """Before the page's own scripts, but after its doctype, which must come first."""
    script = f"<link rel=icon href=data:,><script>{render(f'site/{name}.js')}</script>"
    doctype = re.match(r"(?is)\ufeff?\s*(<!--.*?-->\s*)*<!doctype[^>]*>(\s*<html[^>]*>)?", html)
    if doctype:
        return doctype[0] + script + html[doctype.end() :]
    return "<!doctype html>" + script + html.removeprefix("\ufeff")


class LiveSite:
    record = None

    def url(self, path: str = "/") -> str:
        prefix = next(prefix for prefix in LIVE_SITES if path.startswith(prefix))
        return LIVE_SITES[prefix] + path.removeprefix(prefix)

    def other_host_url(self, path: str) -> str:
        return self.url(path)

    def add_page(self, path: str, html: str) -> str:
        raise SettingError(f"A live site cannot be given {path}. Take the cdp_live marker off.")
