"""alert, confirm, prompt and beforeunload. A dialog stops the page, so each gets an answer."""

from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from pytest_cdp.base.errors import CDPError, TargetClosedError
from pytest_cdp.base.text import quote, shorten
from pytest_cdp.cdp.connection import JSON, Session

if TYPE_CHECKING:
    from pytest_cdp.tab.tab import Tab

_MOST_DIALOGS = 200


class Dialog:
    """An alert, confirm, prompt or beforeunload dialog. The page stands still until it is answered.

    One that no handler answers is dismissed, except that `beforeunload` is accepted. One that
    `expect_event` waits for stays open until the test answers it.
    """

    type: str
    """`alert`, `confirm`, `prompt` or `beforeunload`."""
    message: str
    """The text that it shows."""
    default_value: str
    """What a prompt's field holds at first."""
    accepted: bool | None
    """Whether it was accepted, or None while it is open."""
    page: Any
    """The `Page` that opened it."""

    def __init__(self, session: Session, event: JSON, page: Any = None) -> None:
        self.page = page
        self.type = event["type"]
        self.message = event["message"]
        self.default_value = event.get("defaultPrompt", "")
        self.accepted = None
        self._session = session

    async def accept(self, prompt_text: str | None = None) -> None:
        """Press OK. A prompt gets `prompt_text`, or else its default value."""
        await self._answer(True, self.default_value if prompt_text is None else prompt_text)

    async def dismiss(self) -> None:
        """Press Cancel."""
        await self._answer(False, "")

    async def _answer(self, accept: bool, text: str) -> None:
        if self.accepted is not None:
            raise CDPError(
                f"{self!r} has its answer already. A dialog is dismissed when its handlers "
                "return, so await accept() inside the handler."
            )
        self.accepted = accept
        with suppress(TargetClosedError):
            await self._session.send(
                "Page.handleJavaScriptDialog", {"accept": accept, "promptText": text}
            )

    def __str__(self) -> str:
        answer = {True: "accepted", False: "dismissed", None: "open"}[self.accepted]
        return f"{self.type} {quote(shorten(self.message, 200))}: {answer}"

    def __repr__(self) -> str:
        return f"<Dialog {self.type} {quote(shorten(self.message))}>"


class Dialogs:
    def __init__(self, tab: "Tab") -> None:
        self.seen: deque[Dialog] = deque(maxlen=_MOST_DIALOGS)
        self.count = 0
        self.with_handler: Dialog | None = None
        """An open one that the test has yet to answer."""
        self._tab = tab
        tab.session.on("Page.javascriptDialogOpening", self._on_opening)
        tab.session.on("Page.javascriptDialogClosed", self._on_closed)

    def _on_opening(self, event: JSON) -> None:
        tab = self._tab
        self.count += 1
        # To Playwright, a popup that only runs a javascript: URL is no page until that has ended.
        is_unborn = tab.as_playwright and not tab.documents and _is_script(tab.opened_for)
        self.seen.append(dialog := Dialog(tab.session, event, None if is_unborn else tab.public))
        if tab.as_playwright and tab.is_heard("dialog"):
            # There, a listener may leave the answer to the test, for any time later.
            self.with_handler = dialog
            tab.emit("dialog", dialog)
        else:
            tab.handlers.background.start(self._answer(dialog))

    def _on_closed(self, event: JSON) -> None:
        if self.seen:
            dialog = self.seen[-1]
            # A person, or a navigation, can also close one.
            dialog.accepted = event["result"] if dialog.accepted is None else dialog.accepted
            self._tab.emit("dialogclosed", dialog)

    async def _answer(self, dialog: Dialog) -> None:
        owners = (self._tab.handlers, self._tab.context.handlers)
        is_awaited = any(handlers.waits.has("dialog") for handlers in owners)
        self.with_handler = dialog
        for handlers in owners:
            handlers.waits.emit("dialog", dialog)
            for handler in handlers.take("dialog"):
                await handlers.call(handler, dialog)
        if dialog.accepted is None and not is_awaited:
            # To dismiss "leave this page?" would undo the navigation that the test asked for.
            await (dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss())


def _is_script(url: str | None) -> bool:
    return bool(url and url.startswith("javascript:"))
