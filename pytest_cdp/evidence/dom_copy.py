"""Copies of a tab's DOM for a trace, with the styles, images and fonts that show them offline."""

import asyncio
import base64
import functools
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urldefrag, urljoin

from pytest_cdp.base.errors import CDPError
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import frame_element
from pytest_cdp.dom.frame import Frame

_SECONDS_FOR_A_FRAME = 1
_MOST_ASSET_BYTES = 30 * 2**20
_LARGEST_ASSET = 4 * 2**20
_CSS_ADDRESS = re.compile(
    r"""(@import\s*)(?:"([^"]*)"|'([^']*)')|url\(\s*(?:"([^"]*)"|'([^']*)'|([^"')\s]*))\s*\)""",
    re.IGNORECASE,
)


class Copy(NamedTuple):
    """One document, as dom/scripts/copy.js describes it. Equal copies take their room once."""

    nodes: str
    sheets: tuple[str, ...]
    base: str
    quirks: bool
    cut: bool
    passwords: tuple[str, ...]
    frames: tuple[tuple[int, "Copy"], ...]
    """By the key of the element that shows each."""

    def with_frames(self) -> Iterator["Copy"]:
        yield self
        for _, inner in self.frames:
            yield from inner.with_frames()

    @property
    def size(self) -> int:
        return sum(len(each.nodes) for each in self.with_frames())


async def copy_of(frame: Frame) -> Copy:
    told = await frame.document.script.copy_document()

    async def inner(child: Frame) -> tuple[int, Copy] | None:
        with suppress(CDPError, TimeoutError):
            async with asyncio.timeout(_SECONDS_FOR_A_FRAME):
                return (await frame_element(child)).key, await copy_of(child)
        return None

    frames = await asyncio.gather(*map(inner, [it for it in frame.children if not it.failed]))
    return Copy(
        sys.intern(told["nodes"]),
        tuple(map(sys.intern, told["sheets"])),
        told["base"],
        told["quirks"],
        told["cut"],
        tuple(told["passwords"]),
        tuple(filter(None, frames)),
    )


class Bundle:
    """Copies as the trace's page reads them. Where one names a file, it has an index in `assets`.

    `bodies` has each response's media type and bytes by URL. `scrub` takes secrets out of a text.
    """

    def __init__(self, bodies: Mapping[str, tuple[str, bytes]], scrub: Callable[..., str]) -> None:
        self.copies: list[JSON] = []
        self.assets: list[JSON] = []
        self._bodies = bodies
        self._scrub = functools.cache(scrub)
        self._copy_numbers: dict[Copy, int] = {}
        self._asset_numbers: dict[object, int] = {}
        self._room = _MOST_ASSET_BYTES

    def add(self, copy: Copy) -> int:
        if copy not in self._copy_numbers:
            frames = {key: self.add(inner) for key, inner in copy.frames}
            nodes = [self._node(node, copy, frames) for node in json.loads(copy.nodes)]
            self._copy_numbers[copy] = len(self.copies)
            self.copies.append({"nodes": nodes, "quirks": copy.quirks, "cut": copy.cut})
        return self._copy_numbers[copy]

    def _node(self, node: list[Any], copy: Copy, frames: Mapping[int, int]) -> list[Any]:
        if len(node) == 2:
            return [node[0], self._scrub(node[1])]
        parent, tag, attributes, state = node
        if tag in ("link", "image") or (tag == "use" and not _href(attributes).startswith("#")):
            attributes = {k: v for k, v in attributes.items() if not k.endswith("href")}
        for name, value in attributes.items():
            # A password such as "admin" would take the page's looks with it.
            is_looks = name in ("class", "type")
            attributes[name] = (
                self._css(value, copy.base)
                if name == "style"
                else self._scrub(value, keep_public=is_looks)
            )
        if "value" in state:
            state["value"] = self._scrub(state["value"])
        if (image := state.pop("image", None)) and image.startswith("data:"):
            state["drawing"] = image
        elif image:
            state["image"] = self._file(image)
        if "link" in state:
            state["link"] = self._file(state["link"])
        if "sheet" in state:
            state["sheet"] = self._sheet(copy.sheets[state["sheet"]], copy.base)
        if "adopted" in state:
            state["adopted"] = [self._sheet(copy.sheets[n], copy.base) for n in state["adopted"]]
        if "frame" in state:
            state["frame"] = frames.get(state["frame"])
        return [parent, tag, attributes, state]

    def _sheet(self, text: str, base: str) -> int:
        # Most pages of a site have the same style element, with no address in it.
        key = (text, base if _CSS_ADDRESS.search(text) else "")
        if key not in self._asset_numbers:
            self._asset_numbers[key] = len(self.assets)
            # It has its number before it is read, so that two sheets may import each other.
            self.assets.append(asset := {})
            asset["css"] = self._css(text, base)
        return self._asset_numbers[key]

    def _file(self, url: str) -> int | None:
        kind, body = self._bodies.get(url := urldefrag(url).url, ("", b""))
        if url in self._asset_numbers or not body:
            return self._asset_numbers.get(url)
        if "css" in kind:
            return self._sheet(body.decode("utf-8-sig", errors="replace"), url)
        if len(body) > min(self._room, _LARGEST_ASSET):
            return None
        self._room -= len(body)
        self._asset_numbers[url] = len(self.assets)
        self.assets.append({"type": kind, "base64": base64.b64encode(body).decode()})
        return self._asset_numbers[url]

    def _css(self, text: str, base: str) -> str:
        def local(found: re.Match[str]) -> str:
            address = next(filter(None, found.groups()[1:]), "")
            if address.startswith(("data:", "#")):
                return found[0]
            try:
                number = self._file(urljoin(base, address))
            except ValueError:
                number = None
            return f"{found[1] or ''}url({'data:,' if number is None else f'cdp-asset:{number}'})"

        # With no script, no custom element is ever defined, and many pages hide those.
        text = _CSS_ADDRESS.sub(local, text).replace(":not(:defined)", ":not(*)")
        return self._scrub(text, keep_public=True)


def _href(attributes: Mapping[str, str]) -> str:
    return attributes.get("href") or attributes.get("xlink:href", "")
