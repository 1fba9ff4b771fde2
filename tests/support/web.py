"""A web server whose pages a test makes up."""

import threading

from pytest_cdp.harness.site.server import Response, Server

# `log(...)` notes things in the page, for `await page.evaluate("seen")`.
PRELUDE = (
    '<!doctype html><link rel="icon" href="data:,">'
    "<script>window.seen = []; window.log = (entry) => void seen.push(entry)</script>"
)


class Web:
    """`pages` maps a path to HTML, to a Response, or to a function of the request."""

    def __init__(self):
        self.pages = {}
        self.requests = []
        self._stopped = threading.Event()
        self._server = Server(self._answer)
        self.port = self._server.port

    def url(self, path="/"):
        return f"http://127.0.0.1:{self.port}{path}"

    def other(self, path="/"):
        """The same page on another site, which puts a frame in another process."""
        return f"http://localhost:{self.port}{path}"

    def paths(self):
        return [request.path for request in self.requests]

    def slow(self, seconds, answer=""):
        """A page that takes this long; for None, one that never answers."""

        def page(_request):
            self._stopped.wait(seconds)
            return answer

        return page

    def stop(self):
        self._stopped.set()
        self._server.stop()

    def _answer(self, request):
        self.requests.append(request)
        page = self.pages.get(request.path, Response("Not found", status=404))
        page = page(request) if callable(page) else page
        return Response(PRELUDE + page) if isinstance(page, str) else page
