"""Recording a tab's or a context's requests, to be replayed by `route_from_har`."""

import asyncio
import base64
import functools
import hashlib
import io
import mimetypes
import zipfile
from contextlib import suppress
from pathlib import Path

from pytest_cdp.base import clock
from pytest_cdp.base.files import StrPath, write_atomically
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.evidence.har import har_entries, har_text, har_time
from pytest_cdp.network.messages import Exchange, Request, exchange_of
from pytest_cdp.network.urls import UrlMatch, url_matches
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.tab import Tab

_SECONDS_FOR_LAST_BODIES = 1


class HarRecording:
    """What `record_har` gives. Its file is written by `stop`, or when the context closes."""

    def __init__(
        self,
        owner: Tab | ContextState,
        path: StrPath,
        url: UrlMatch | None,
        content: str | None,
        mode: str,
    ) -> None:
        self._path = Path(path).absolute()
        self._is_zipped = self._path.suffix.lower() == ".zip"
        self._content = content or ("attach" if self._is_zipped else "embed")
        if self._content not in ("attach", "embed", "omit"):
            raise ValueError(f"A HAR's content is attach, embed or omit, and not {content!r}.")
        if mode not in ("full", "minimal"):
            raise ValueError(f"A HAR's mode is full or minimal, and not {mode!r}.")
        self._url = url
        self._mode = mode
        self._owner = owner
        self._context = context = owner.context if isinstance(owner, Tab) else owner
        self._exchanges: list[Exchange] = []
        self._pages: dict[object, JSON] = {}
        self._is_on = True
        for tab in context.targets.tabs_of(context):
            self._follow(tab)
        context.targets.events.on("tab", self._follow)
        context.before_close.append(self.stop)

    async def stop(self) -> None:
        """End the recording, and write its file."""
        if not self._is_on:
            return
        self._is_on = False
        self._context.targets.events.off("tab", self._follow)
        exchanges, self._exchanges = self._exchanges, []
        await _last_bodies(exchanges)
        context = self._context
        # Playwright's recordings hold all as it was, and suites replay logins from them.
        journal = None if context.targets.as_playwright else context.journal
        redact = bool(journal) and not context.settings.keep_credentials
        entries = await har_entries(
            exchanges, journal, content=self._content != "omit", redact=redact
        )
        files: dict[str, bytes] = {}
        for exchange, entry in zip(exchanges, entries, strict=True):
            self._shape(entry, files)
            _restore_case(entry["request"], exchange.sent_headers)
            _restore_case(entry["response"], exchange.received_headers)
            if self._mode == "full":
                entry |= await self._whence(exchange)
        more: JSON = {"browser": {"name": "chromium", "version": context.targets.version}}
        if self._mode == "full":
            more["pages"] = list(self._pages.values())
        self._pages = {}
        self._write(har_text(entries, **more), files)

    def _follow(self, tab: Tab) -> None:
        if self._owner in (tab, tab.context) and not tab.hidden:
            tab.events.on("request", self._on_request)
            self._pages[tab] = _page_entry(tab)
            if self._content != "omit":
                tab.network.keep_bodies(tab.handlers.background)

    def _on_request(self, request: Request) -> None:
        base_url = self._context.settings.base_url
        if self._is_on and (self._url is None or url_matches(self._url, request.url, base_url)):
            self._exchanges.append(exchange_of(request))

    async def _whence(self, exchange: Exchange) -> JSON:
        told = {"pageref": self._pages[exchange.owner]["id"]}
        if (response := exchange.request.response) and (server := await response.server_addr()):
            told |= {"serverIPAddress": server["ipAddress"], "_serverPort": server["port"]}
        return told

    def _shape(self, entry: JSON, files: dict[str, bytes]) -> None:
        request, response = entry["request"], entry["response"]
        content = response["content"]
        # This is how Playwright marks a request that got no answer.
        response["status"] = response["status"] or -1
        if "text" in content:
            text = content["text"]
            body = base64.b64decode(text) if "encoding" in content else text.encode()
            saved = len(body) - response["bodySize"] if response["bodySize"] > 0 else 0
            content |= {"size": len(body), "compression": max(saved, 0)}
            if self._content == "attach" and body:
                suffix = mimetypes.guess_extension(content["mimeType"].partition(";")[0].strip())
                name = hashlib.sha1(body, usedforsecurity=False).hexdigest() + (suffix or ".dat")
                content["_file"], files[name] = name, body
                del content["text"]
                content.pop("encoding", None)
        if self._mode == "minimal":
            entry |= {"time": -1, "timings": dict.fromkeys(("send", "wait", "receive"), -1)}
            for message in (request, response):
                message |= {"bodySize": -1, "cookies": []}
            del response["_transferSize"]

    def _write(self, text: str, files: dict[str, bytes]) -> None:
        if self._is_zipped:
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, data in ({"har.har": text.encode()} | files).items():
                    archive.writestr(name, data)
            write_atomically(self._path, packed.getvalue(), private=True)
        else:
            for name, data in files.items():
                write_atomically(self._path.with_name(name), data, private=True)
            write_atomically(self._path, text, private=True)


def _page_entry(tab: Tab) -> JSON:
    """Its timings are filled in as the tab loads, and end up as those of the last document."""
    started, timings = clock.wall(), {"onContentLoad": -1, "onLoad": -1}

    def note(timing: str, _page: object) -> None:
        timings[timing] = round((clock.wall() - started) * 1000)

    tab.events.on("domcontentloaded", functools.partial(note, "onContentLoad"))
    tab.events.on("load", functools.partial(note, "onLoad"))
    return {
        "id": f"page@{tab.number}",
        "startedDateTime": har_time(started),
        "title": f"Tab {tab.number}",
        "pageTimings": timings,
    }


def _restore_case(message: JSON, on_the_wire: dict[str, str] | None) -> None:
    names = {name.lower(): name for name in on_the_wire or ()}
    for header in message["headers"]:
        header["name"] = names.get(header["name"], header["name"])


async def _last_bodies(exchanges: list[Exchange]) -> None:
    """A page can have read a body a moment before Chromium tells us that it has ended."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_FOR_LAST_BODIES):
            for exchange in exchanges:
                if exchange.request.response and exchange.request.resource_type != "websocket":
                    await exchange.ended.wait()
