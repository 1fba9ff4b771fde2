"""The window in which a person would pick files. It never shows; the test is told instead."""

from typing import TYPE_CHECKING

from pytest_cdp.api.element_handle import ElementHandle
from pytest_cdp.api.js_handle import described
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.handle import Handle
from pytest_cdp.dom.realm import Realm
from pytest_cdp.input.files import Files
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.page import Page


class FileChooser:
    """A page's request for files, from `page.expect_file_chooser()` or the `filechooser` event."""

    page: "Page"
    """The page that asks."""
    element: ElementHandle
    """The file input, which a script may have made without putting it in the page."""

    def __init__(self, page: "Page", element: ElementHandle, *, multiple: bool) -> None:
        self.page = page
        self.element = element
        self._multiple = multiple

    def is_multiple(self) -> bool:
        """Whether it takes more than one file."""
        return self._multiple

    async def set_files(self, files: Files, *, timeout: float | None = None) -> None:
        """Choose these files, given as for `locator.set_input_files`."""
        await self.element.set_input_files(files, timeout=timeout)

    def __repr__(self) -> str:
        return f"<FileChooser page={self.page!r} element={self.element}>"


def announce_file_choosers(tab: Tab) -> None:
    async def announce(session: Session, event: JSON) -> None:
        if frame := tab.frames.get(event["frameId"]):
            realm = Realm(session, frame, tab.as_playwright)
            handle = await described(tab, await Handle.of_node(realm, event["backendNodeId"]))
            if element := handle.as_element():
                multiple = event["mode"] == "selectMultiple"
                tab.emit("filechooser", FileChooser(tab.public, element, multiple=multiple))

    tab.events.on("choosing", lambda told: tab.handlers.background.start(announce(*told)))
