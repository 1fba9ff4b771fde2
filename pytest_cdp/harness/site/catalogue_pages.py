"""The pages of the catalogue's checks, under /checks/. A control's id is made of its name."""

import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pytest_cdp.harness.site import data
from pytest_cdp.harness.site.pages import page
from pytest_cdp.harness.site.record import Record
from pytest_cdp.harness.site.server import Request, Response, redirect

PAGES = frozenset(
    path.stem for path in (Path(__file__).parents[2] / "templates/site/checks").glob("*.html")
)
_SLOW_SECONDS = 0.5
_NO_STORE = ("Cache-Control", "no-store")
_ATTACHMENT = [("Content-Disposition", "attachment"), _NO_STORE]
# More than the sockets between us and the browser can hold.
_LARGE_MEGABYTES = 16
# A browser shows nothing of a response until it has enough to guess its type from.
_PADDING = b" " * 2048


class CataloguePages:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._closed = threading.Event()

    def close(self) -> None:
        self._closed.set()

    def answer(self, request: Request, port: int, news: str) -> Response | None:
        """None for a path that is not one of these."""
        if not request.path.startswith("/checks/"):
            return None
        if "slow" in request.query:
            time.sleep(_SLOW_SECONDS)
        match request.path.removeprefix("/checks/"):
            case "redirect":
                return redirect("/checks/landing?name=redirected")
            case "other-host":
                ours = request.headers.get("host", "").startswith("127.0.0.1")
                host = "localhost" if ours else "127.0.0.1"
                return redirect(f"http://{host}:{port}/{request.query.get('to', '').lstrip('/')}")
            case "news":
                return Response(news, headers=[_NO_STORE], content_type="text/plain")
            case "hang-up":
                raise ConnectionAbortedError
            case "endless":
                return Response(self._endless(b"<!doctype html>"), headers=[_NO_STORE])
            case "no-content":
                return Response(status=204)
            case "gone":
                return replace(page("checks/landing", name="gone"), status=404)
            case "cached":
                return replace(page("checks/landing", name="cached"), headers=[])
            case "api/stock" | "api/advert":
                return Response("{}", headers=[_NO_STORE], content_type="application/json")
            case "api/orders":
                return Response("{}", 503, [_NO_STORE], "application/json")
            case "report.csv":
                return Response(self._large(request.path), 200, _ATTACHMENT, "text/csv")
            case "invoice.bin":
                return Response(data.INVOICE, 200, _ATTACHMENT, "application/octet-stream")
            case "cookies":
                cookies = ("theme=dark; Path=/", "token=t-4711; Path=/; HttpOnly")
                return page("checks/landing", *(("Set-Cookie", it) for it in cookies), name="jar")
            case name if name in PAGES:
                return page(
                    f"checks/{name}",
                    name=request.query.get("name", ""),
                    other_host=f"http://localhost:{port}",
                    books=data.BOOKS,
                )
        return None

    def _endless(self, start: bytes) -> Iterator[bytes]:
        yield start + _PADDING
        self._closed.wait()

    def _large(self, path: str) -> Iterator[bytes]:
        """A browser that drops the download hangs up, and this never gets to its end."""
        for _ in range(_LARGE_MEGABYTES):
            yield b"a,b\n" * 2**18
        self._record.downloads.append(path)
