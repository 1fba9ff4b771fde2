"""Answering requests from a HAR file, plain or zipped."""

import base64
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag, urljoin

from pytest_cdp.base.errors import FileFormatError, MissingFileError
from pytest_cdp.base.files import StrPath, parse_json, read_text
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.headers import from_entries
from pytest_cdp.network.messages import Request, exchange_of
from pytest_cdp.network.routes import Route
from pytest_cdp.network.urls import UrlMatch, url_comes_to_match

REDACTED = "[redacted]"

# These describe the body as it was on the wire, and the file has it decoded.
_STALE_HEADERS = ("content-encoding", "content-length", "transfer-encoding")


@dataclass
class _Entry:
    request_headers: dict[str, str]
    posted: str | None
    status: int
    headers: dict[str, str]
    body: bytes


class HarReplay:
    """`mask` hides in a text what a recording of ours would have hidden in it."""

    def __init__(
        self,
        path: StrPath,
        url: UrlMatch | None,
        base_url: str | None,
        mask: Callable[[str], str],
        *,
        aborts_others: bool,
        as_playwright: bool,
    ) -> None:
        self._entries = _read(Path(path))
        self._url = url
        self._base_url = base_url
        self._mask = mask
        self._aborts_others = aborts_others
        self._as_playwright = as_playwright
        self._led_to: set[str] = set()

    async def matches(self, url: str) -> bool:
        """A redirect from the file is followed in the file, also to what `url` does not match."""
        if self._url is None or url in self._led_to:
            return True
        return await url_comes_to_match(self._url, url, self._base_url)

    async def answer(self, route: Route) -> None:
        request = route.request
        self._led_to.discard(request.url)
        if not (entry := self._best_for(request)):
            await (route.abort() if self._aborts_others else route.fallback())
        elif entry.status > 0:
            if 300 <= entry.status < 400 and (target := entry.headers.get("location")):
                self._led_to.add(urldefrag(urljoin(request.url, target)).url)
            await route.fulfill(status=entry.status, headers=entry.headers, body=entry.body)
        # It got no answer when it was recorded. Playwright leaves such a request waiting.
        elif not self._as_playwright:
            await route.abort()

    def _best_for(self, request: Request) -> _Entry | None:
        """Of those with the same method, URL and body, the first with the most headers alike."""
        found = self._entries.get((request.method, request.url))
        found = found or self._entries.get((request.method, self._mask(request.url)), [])
        if sent := exchange_of(request).body.data:
            text = _comparable(sent.decode(errors="replace"), request.headers)
            found = [each for each in found if each.posted in (None, text, self._mask(text))]

        def merit(entry: _Entry) -> tuple[bool, int]:
            return entry.status > 0, len(entry.request_headers.items() & request.headers.items())

        return max(found, key=merit, default=None)


def _comparable(body: str, headers: dict[str, str]) -> str:
    """A form with files gets a new boundary each time that it is sent."""
    boundary = re.search(r'boundary="?([^";\s]+)', headers.get("content-type", ""))
    return body.replace(boundary[1], "") if boundary else body


def _read(path: Path) -> dict[tuple[str, str], list[_Entry]]:
    """By method and URL. The whole file is checked before any of it is used."""
    entries = defaultdict(list)
    try:
        har, attachment = _opened(path)
        for raw in har["log"].get("entries", ()):
            key = raw["request"]["method"], urldefrag(raw["request"]["url"]).url
            entries[key].append(_entry(raw["request"], raw["response"], attachment))
    except FileNotFoundError as error:
        raise MissingFileError(
            f"There is no file at {error.filename}. To record the HAR file, give update=True."
        ) from None
    except FileFormatError:
        raise
    except (OSError, ValueError, KeyError, TypeError, AttributeError, zipfile.BadZipFile) as error:
        problem = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise FileFormatError(
            f"{path} is not a HAR file: {problem}. Mend it, or record it anew with update=True."
        ) from None
    return dict(entries)


def _opened(path: Path) -> tuple[Any, Callable[[str], bytes]]:
    """The JSON, and what reads a body that is kept in a file of its own."""
    if path.suffix.lower() == ".zip":
        archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))
        name = next((each for each in archive.namelist() if each.endswith(".har")), None)
        if name is None:
            raise ValueError("the archive holds no .har file")
        return parse_json(archive.read(name).decode("utf-8-sig")), archive.read

    def beside(name: str) -> bytes:
        file = (path.parent / name).resolve()
        if not file.is_relative_to(path.parent.resolve()):
            raise ValueError(f"the body {name!r} is outside its folder")
        return file.read_bytes()

    return parse_json(read_text(path)), beside


def _entry(request: JSON, response: JSON, attachment: Callable[[str], bytes]) -> _Entry:
    def body_of(content: JSON) -> bytes:
        if "_file" in content:
            return attachment(content["_file"])
        text: str = content.get("text", "")
        is_encoded = content.get("encoding") == "base64"
        return base64.b64decode(text) if is_encoded else text.encode(errors="replace")

    asked, posted = from_entries(request.get("headers", ())), None
    if request.get("postData"):
        posted = _comparable(body_of(request["postData"]).decode(errors="replace"), asked) or None
    headers = {
        name: value
        for name, value in from_entries(response.get("headers", ())).items()
        if name not in _STALE_HEADERS and not name.startswith(":") and REDACTED not in value
    }
    if target := response.get("redirectURL"):
        headers.setdefault("location", target)
    body = body_of(response.get("content", {}))
    return _Entry(asked, posted, int(response["status"]), headers, body)
