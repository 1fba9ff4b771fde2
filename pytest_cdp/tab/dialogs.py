"""alert, confirm, prompt and beforeunload. A dialog stops the page, so each gets an answer."""

from collections import deque
from contextlib import suppress

from pytest_cdp.base.errors import CDPError, TargetClosedError
from pytest_cdp.base.text import quote, shorten
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.tab.handlers import Handlers

_MOST_DIALOGS = 200


class Dialog:
    """An alert, confirm, prompt or beforeunload dialog. The page stands still until it is answered.

    One that no handler answers is dismissed, except that `beforeunload` is accepted.
    """

    type: str
    """`alert`, `confirm`, `prompt` or `beforeunload`."""
    message: str
    """The text that it shows."""
    default_value: str
    """What a prompt's field holds at first."""
    accepted: bool | None
    """Whether it was accepted, or None while it is open."""

    def __init__(self, session: Session, event: JSON) -> None:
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
    def __init__(self, session: Session, handlers: Handlers) -> None:
        self.seen: deque[Dialog] = deque(maxlen=_MOST_DIALOGS)
        self.count = 0
        self.with_handler: Dialog | None = None
        """An open one whose handler has yet to return."""
        self._session = session
        self._handlers = handlers
        session.on("Page.javascriptDialogOpening", self._on_opening)

    def _on_opening(self, event: JSON) -> None:
        self.count += 1
        self.seen.append(dialog := Dialog(self._session, event))
        self._handlers.background.start(self._answer(dialog))

    async def _answer(self, dialog: Dialog) -> None:
        for handler in self._handlers.take("dialog"):
            self.with_handler = dialog
            await self._handlers.call(handler, dialog)
            self.with_handler = None
        if dialog.accepted is None:
            # To dismiss "leave this page?" would undo the navigation that the test asked for.
            await (dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss())
