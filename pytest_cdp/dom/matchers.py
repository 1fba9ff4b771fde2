"""What assertions read of an element, with scripts/matchers.js and aria.js."""

from collections.abc import Awaitable, Sequence
from typing import Literal

from pytest_cdp.dom.element import Element
from pytest_cdp.dom.script import Script
from pytest_cdp.outline.aria_snapshot import AriaNodes, from_json

TextKind = Literal["innerText", "textContent", "class"]
Accessible = Literal["role", "name", "description", "error message"]


class Matchers(Script):
    @classmethod
    def of(cls, element: Element) -> "Matchers":
        return cls(element.document, element.key)

    def text(self, kind: TextKind) -> Awaitable[str]:
        return self._on_element("textOfKind", kind)

    def texts(self, keys: Sequence[int], kind: TextKind) -> Awaitable[list[str]]:
        return self._call("textsOfKind", keys, kind)

    def css(self, name: str, pseudo: str | None) -> Awaitable[str]:
        return self._on_element("computedValue", name, pseudo)

    def contents(self) -> Awaitable[str]:
        """A field's value, or any other element's text without the space around it."""
        return self._on_element("contents")

    def chosen_values(self) -> Awaitable[list[str] | None]:
        """None for anything but a `<select multiple>`."""
        return self._on_element("chosenValues")

    def share_in_viewport(self) -> Awaitable[float]:
        return self._on_element("shareInViewport")

    def markup(self) -> Awaitable[str]:
        """A short form of its HTML, with no field's value."""
        return self._on_element("shortMarkup")

    def accessible(self, what: Accessible) -> Awaitable[str]:
        return self._on_element("accessible", what)

    async def aria_nodes(self, *, boxes: bool = False) -> AriaNodes:
        return from_json(await self._on_element("ariaNodes", boxes))
