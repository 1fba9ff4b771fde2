"""A way to find a frame, and to search inside it."""

from typing import TYPE_CHECKING

from pytest_cdp.api.finders import Finders
from pytest_cdp.tab.search import Search

if TYPE_CHECKING:
    from pytest_cdp.api.locator import Locator


class FrameLocator(Finders):
    """The document inside an iframe, from `frame_locator()` or a locator's `content_frame`.

    It has the finders, which search inside the frame.
    """

    def __init__(self, owner: Search, description: str) -> None:
        super().__init__(owner.into_frame(description))
        self._owner = owner

    @property
    def owner(self) -> "Locator":
        """The iframe element itself."""
        from pytest_cdp.api.locator import Locator  # Its module imports this one.

        return Locator(self._owner)

    def __repr__(self) -> str:
        return f"<FrameLocator {self._search.description}>"
