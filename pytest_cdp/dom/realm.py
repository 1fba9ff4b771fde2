"""Where a user's script runs: the page's own world in one frame, or a worker."""

from contextlib import suppress
from dataclasses import dataclass

from pytest_cdp.base.errors import EvaluationError, NavigationError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.cdp.connection import JSON, Session, call_seconds
from pytest_cdp.dom.frame import Frame
from pytest_cdp.dom.script import DOCUMENT


class Interrupted(EvaluationError):
    """The document went away before the script had finished."""


@dataclass(frozen=True)
class Realm:
    session: Session
    frame: Frame | None
    as_playwright: bool
    """Whether values and errors follow Playwright's rules."""
    context: int | None = None
    """Chromium's id of one document's world, if the frame's later documents will not do."""

    @classmethod
    def of(cls, frame: Frame, *, as_playwright: bool) -> "Realm":
        if frame.detached:
            raise EvaluationError(_DETACHED)
        return cls(frame.session, frame, as_playwright)

    async def address(self) -> JSON:
        """What tells `Runtime.evaluate` to run here. A session's own frame needs no words."""
        if self.context:
            return {"contextId": self.context}
        parent = self.frame and self.frame.parent
        if not parent or parent.session is not self.session:
            return {}
        return {"contextId": await self.context_id()}

    async def context_id(self) -> int:
        frame = self.frame
        assert frame

        async def attempt() -> int:
            if frame.detached or frame.session is not self.session:
                raise self.lost()
            if frame.context_id is None:
                # Chromium makes a frame's world only when something needs it, as this does.
                with suppress(NotYet):
                    [node] = await frame.document.script.backend_ids([DOCUMENT])
                    await frame.document.send("DOM.resolveNode", {"backendNodeId": node})
            if frame.context_id is None:
                raise NotYet("The frame has no document to run scripts in", NavigationError)
            return frame.context_id

        return await retry(attempt, call_seconds.get())

    def lost(self) -> EvaluationError:
        """The error for a script or an object whose document has gone."""
        if self.frame and self.frame.detached:
            return EvaluationError(_DETACHED)
        if self.as_playwright:
            return Interrupted(
                "Execution context was destroyed, most likely because of a navigation."
            )
        return Interrupted("The page navigated away while the script ran.")


_DETACHED = "Frame was detached: its element has left the page."
