"""A page's localStorage and sessionStorage."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pytest_cdp.api.page import Page

# An item named "key" or "clear" shadows the method of that name, so these go by the prototype.
_CALL = "([area, method, ...rest]) => Storage.prototype[method].apply(window[area], rest)"
_ITEMS = """([area]) => {
  const { key, getItem } = Storage.prototype, items = [];
  for (let name; (name = key.call(window[area], items.length)) !== null; ) {
    items.push({ name, value: getItem.call(window[area], name) });
  }
  return items;
}"""


class WebStorage:
    """`page.local_storage` and `page.session_storage`, for the origin that the page is at."""

    def __init__(self, page: "Page", area: str) -> None:
        self._page = page
        self._area = area

    async def items(self) -> list[dict[str, str]]:
        """Every item, with its `name` and `value`."""
        items: list[dict[str, str]] = await self._run(_ITEMS)
        return items

    async def get_item(self, name: str) -> str | None:
        """The item's value, or None if there is no such item."""
        value: str | None = await self._run(_CALL, "getItem", name)
        return value

    async def set_item(self, name: str, value: str) -> None:
        """Add an item, or give it another value."""
        await self._run(_CALL, "setItem", name, value)

    async def remove_item(self, name: str) -> None:
        """Remove the item, if it is there."""
        await self._run(_CALL, "removeItem", name)

    async def clear(self) -> None:
        """Remove every item."""
        await self._run(_CALL, "clear")

    async def _run(self, script: str, *arguments: str) -> Any:
        return await self._page.evaluate(script, [self._area, *arguments])
