"""A trace as one HTML file that loads nothing."""

import asyncio
import copy
import io
import linecache
import os
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pytest_cdp.base import clock
from pytest_cdp.base.callers import Place
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.files import write_atomically
from pytest_cdp.base.html import render
from pytest_cdp.base.secrets import Secrets, masked_body
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.evidence.dom_copy import Bundle
from pytest_cdp.evidence.trace import Entry, Trace
from pytest_cdp.network.messages import Request
from pytest_cdp.tab.journal import Journal, StepRecord

_SHORTEST_PASSWORD = 6
_LONGEST_BODY = 20_000
_MOST_BODY_CHARACTERS = 8 * 2**20


async def write_trace(path: Path, title: str, trace: Trace, journal: Journal) -> None:
    """A path that ends in .zip gets an archive with `trace.html` in it."""
    trace.end()
    entries = dict(trace.entries)
    requests = [request for entry in entries.values() for request in entry.requests]
    bodies = await _bodies([*requests, *trace.files.values()])
    page = _Page(journal, trace.started, entries.values(), bodies)
    files = {url: page.file(request) for url, request in trace.files.items()}
    bundle = Bundle(files, page.secrets.scrub)
    # The last steps are the first to get room for their bodies.
    steps = [page.step(step, entry, bundle) for step, entry in reversed(entries.items())][::-1]
    first = next((n for n, step in enumerate(steps, 1) if step["failure"]), len(steps))
    html = render(
        "trace.html",
        title=printable(page.secrets.scrub(title)),
        steps=steps,
        first=first,
        data={"copies": bundle.copies, "assets": bundle.assets},
    )
    content = html.encode(errors="replace")
    if path.suffix == ".zip":
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("trace.html", content)
        content = packed.getvalue()
    write_atomically(path, content)


async def _bodies(requests: Iterable[Request]) -> dict[Request, bytes]:
    found: dict[Request, bytes] = {}

    async def read(request: Request) -> None:
        if request.response and request.duration is not None:
            with suppress(CDPError):
                found[request] = await request.response.body()

    await asyncio.gather(*(read(it) for it in set(requests) if it.resource_type != "websocket"))
    return found


class _Page:
    def __init__(
        self,
        journal: Journal,
        started: float,
        entries: Iterable[Entry],
        bodies: dict[Request, bytes],
    ) -> None:
        self.secrets: Secrets = copy.deepcopy(journal.secrets)
        # A page may fill a password field itself. One that a later step adds to is half typed.
        copies = (each for entry in entries if entry.dom for each in entry.dom.with_frames())
        passwords = {password for each in copies for password in each.passwords}
        for password in passwords:
            is_half_typed = any(it != password and it.startswith(password) for it in passwords)
            if len(password) >= _SHORTEST_PASSWORD or not is_half_typed:
                self.secrets.add(password)
        self._started = started
        self._total = clock.wall() - started
        self._bodies = bodies
        self._room = _MOST_BODY_CHARACTERS

    def file(self, request: Request) -> tuple[str, bytes]:
        kind = request.response.headers.get("content-type", "") if request.response else ""
        is_css = request.resource_type == "stylesheet"
        return "text/css" if is_css else kind, self._bodies.get(request, b"")

    def step(self, step: StepRecord, entry: Entry, bundle: Bundle) -> JSON:
        at, duration = step.started - self._started, step.duration or 0
        texts = {
            "title": step.title,
            "error": step.error,
            "failure": entry.failure,
            "places": [_source(place) for place in entry.places[-4:]],
            "url": entry.url,
            "change": entry.change,
            "console": [str(line) for line in entry.console],
            "server": entry.server,
        }
        return {
            **self.secrets.scrub_json(texts),
            "tab": step.tab,
            "requests": [self._request(each) for each in entry.requests],
            "before": entry.before,
            "box": entry.box,
            "after": entry.after,
            "dom": bundle.add(entry.dom) if entry.dom else None,
            "viewport": entry.viewport,
            "at": at,
            "duration": duration,
            "span": [100 * at / self._total, 100 * duration / self._total],
        }

    def _request(self, request: Request) -> JSON:
        try:
            sent = request.post_data_buffer
        except CDPError:
            sent = b"(Chromium did not tell this body.)"
        bodies = {"Sent": sent, "Received": self._bodies.get(request)}
        shown = {title: self._text(body) for title, body in bodies.items() if body}
        if request.messages:
            lines = (f"{each.direction}: {_as_text(each.data)}" for each in request.messages)
            shown["Messages"] = self._text("\n".join(lines).encode(errors="replace"))
        return {
            "line": self.secrets.scrub(str(request)),
            "failed": bool(request.failure) or (request.status or 0) >= 400,
            "bodies": shown,
        }

    def _text(self, body: bytes) -> str:
        # What is masked reaches far beyond the cut, so that the cut goes through no secret.
        start = body[: 4 * _LONGEST_BODY]
        if b"\0" in start or (text := start.decode(errors="replace")).count("\ufffd") > 8:
            return f"({len(body):,} bytes that are not text)"
        if self._room < 0:
            return f"({len(body):,} bytes, for which the trace has no more room)"
        masked = masked_body(self.secrets.scrub(text))
        if len(start) < len(body):
            masked = masked[:-1000] + "…"
        self._room -= len(shown := shorten(masked, _LONGEST_BODY))
        return shown


def _as_text(data: str | bytes) -> str:
    return data if isinstance(data, str) else f"({len(data):,} bytes)"


def _source(place: Place) -> dict[str, str]:
    near = os.path.relpath(place.file)
    return {
        "where": f"{place.file if near.startswith('..') else near}:{place.line}",
        "text": linecache.getline(place.file, place.line).strip(),
    }
