"""`pytest-cdp review --web`: the review page on loopback, with buttons that decide.

Any page in the user's browser can send requests to a loopback port. So the address holds a secret,
the Host header must be our own (against DNS rebinding), and so must the Origin of a decision. A
request names changes only by fingerprint, and never a path or a content.
"""

import base64
import json
import os
import secrets
import sys
import threading
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any

from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.files import parse_json
from pytest_cdp.base.text import printable
from pytest_cdp.snapshots import review_page
from pytest_cdp.snapshots.pending import Pending
from pytest_cdp.snapshots.review import Decision, Review

_LONGEST_REQUEST = 2**20
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class ReviewServer(ThreadingHTTPServer):
    def __init__(self, review: Review) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.review = review
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.secret = secrets.token_urlsafe(24)
        self.url = f"http://{self.host}/{self.secret}/"
        self._shown: dict[str, Pending] = {}
        self._lock = threading.Lock()

    def server_bind(self) -> None:
        """HTTPServer would also look its own name up, which can take seconds."""
        TCPServer.server_bind(self)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser drops the requests for pictures that it no longer needs."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

    def run(self) -> None:
        """Until the page's Finish button or Ctrl-C. A decision that has begun is carried out."""
        print(f"The review is at {self.url}\nEnd it there, or with Ctrl-C.", flush=True)
        # With no display, Python would start a text browser in this terminal.
        if sys.platform != "linux" or any(
            map(os.getenv, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))
        ):
            threading.Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()
        with self, suppress(KeyboardInterrupt):
            self.serve_forever(0.1)
        self._lock.acquire()

    def page(self) -> str:
        """Read anew, since tests may have run meanwhile."""
        with self._lock:
            self.review = review = Review(self.review.output, self.review.command)
            self._shown = {each.fingerprint: each for each in review.changes.values()}
            return review_page.as_served(review.groups(), review.command)

    def picture(self, fingerprint: str, role: str) -> tuple[str, bytes]:
        kind, data = review_page.pictures_of(self._shown[fingerprint])[role]
        return kind, base64.b64decode(data)

    def decide(self, fingerprints: list[str], decision: Decision) -> dict[str, str]:
        """By fingerprint, why a change could not be decided."""
        problems = {}
        with self._lock:
            for fingerprint in fingerprints:
                if not (pending := self._shown.get(fingerprint)):
                    problems[fingerprint] = "This change is no longer pending. Reload the page."
                    continue
                try:
                    self.review.decide(pending, decision)
                except (CDPError, OSError) as error:
                    problems[fingerprint] = str(error)
                else:
                    print(f"{decision.capitalize()}ed {printable(pending.snapshot)}", flush=True)
        return problems


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 30

    def do_GET(self) -> None:
        match self._route(needs_origin=False):
            case None:
                pass
            case [""]:
                page = self.server.page().encode(errors="replace")
                self._answer(HTTPStatus.OK, "text/html; charset=utf-8", page)
            case ["pictures", fingerprint, role]:
                try:
                    self._answer(HTTPStatus.OK, *self.server.picture(fingerprint, role))
                except (LookupError, ValueError, TypeError):
                    self._refuse(HTTPStatus.NOT_FOUND)
            case _:
                self._refuse(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        match self._route(needs_origin=True):
            case None:
                pass
            case ["accept" | "reject" as verb]:
                if (fingerprints := self._fingerprints()) is None:
                    return self._refuse(HTTPStatus.BAD_REQUEST)
                decision: Decision = "accept" if verb == "accept" else "reject"
                problems = self.server.decide(fingerprints, decision)
                self._answer(HTTPStatus.OK, "application/json", json.dumps(problems).encode())
            case ["finish"]:
                self._fingerprints()
                self._answer(HTTPStatus.OK, "application/json", b"{}")
                self.server.shutdown()
            case _:
                self._refuse(HTTPStatus.NOT_FOUND)
        return None

    def log_message(self, format: str, *args: Any) -> None:
        """Each line would hold the secret."""

    def _route(self, *, needs_origin: bool) -> list[str] | None:
        """The path's parts after the secret. None for a request that has been refused."""
        secret, *rest = self.path.partition("?")[0].removeprefix("/").split("/")
        own = f"http://{self.server.host}"
        if (
            secrets.compare_digest(secret.encode(errors="replace"), self.server.secret.encode())
            and self.headers.get_all("Host") == [self.server.host]
            and self.headers.get("Origin", None if needs_origin else own) == own
        ):
            return rest
        self._refuse(HTTPStatus.FORBIDDEN)
        return None

    def _fingerprints(self) -> list[str] | None:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and len(length) < 10 and int(length) <= _LONGEST_REQUEST):
            return None
        with suppress(ValueError):
            given = parse_json(self.rfile.read(int(length)).decode())
            if isinstance(given, list) and all(isinstance(each, str) for each in given):
                return given
        return None

    def _refuse(self, status: HTTPStatus) -> None:
        said = f"{status.phrase}. Use the whole address that `pytest-cdp review --web` printed.\n"
        self._answer(status, "text/plain", said.encode())

    def _answer(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        for name, value in (_HEADERS | {"Content-Type": kind}).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)
