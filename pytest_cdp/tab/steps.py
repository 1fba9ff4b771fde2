"""What surrounds each thing that a test does to a page: its deadline, its pace, and a reason
when it fails."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from pytest_cdp.base.errors import CDPError, NotActionableError, NotFoundError, WaitTimeout
from pytest_cdp.base.text import printable
from pytest_cdp.chromium.connection import call_seconds
from pytest_cdp.tab import navigation
from pytest_cdp.tab.tab import Tab

logger = logging.getLogger("pytest_cdp")

# A short timeout means "do not wait long for the page to change", not "a busy machine fails".
_LEAST_CALL_SECONDS = 3
_SECONDS_TO_DIAGNOSE = 0.5


@asynccontextmanager
async def step(tab: Tab, timeout: float | None = None) -> AsyncIterator[float]:
    """Any call to the page. Gives the seconds that it may take."""
    seconds = tab.settings.deadline(timeout)
    tab.session.ensure_alive()
    token = call_seconds.set(max(seconds, _LEAST_CALL_SECONDS))
    try:
        yield seconds
    except (WaitTimeout, NotFoundError, NotActionableError, AssertionError) as error:
        if reason := await _diagnose(tab, isinstance(error, WaitTimeout)):
            error.args = (f"{error}\n{reason}",)
        raise
    finally:
        call_seconds.reset(token)
        tab.handlers.raise_kept()


@asynccontextmanager
async def action(tab: Tab, title: str, timeout: float | None = None) -> AsyncIterator[float]:
    """A step that sends input. It ends once a navigation that it started has loaded."""
    async with step(tab, timeout) as seconds:
        logger.debug("%s", printable(title))
        labelled = tab.settings.headed and tab.settings.pace == "human"
        if labelled:
            await _label(tab, "showStep", title)
        try:
            await tab.devices.pace.between_steps()
            async with navigation.following(tab, title, seconds):
                yield seconds
        finally:
            if labelled:
                await _label(tab, "hideStep")


async def _label(tab: Tab, function: str, *arguments: str) -> None:
    with suppress(CDPError):
        await tab.main.document.call(function, *arguments)


async def _diagnose(tab: Tab, timed_out: bool) -> str | None:
    """Why the page did not do as expected, if that can be told. Frees a page that is stuck."""
    if dialog := tab.dialogs.open:
        return f"{dialog!r} is open, and its handler has not returned."
    if tab.main.pending_loader:
        if timed_out:
            # Until it is stopped, every further call to the page would hang too.
            with suppress(CDPError):
                await tab.session.send("Page.stopLoading")
        return f"{printable(tab.main.pending_url)} had not answered yet."
    token = call_seconds.set(_SECONDS_TO_DIAGNOSE)
    try:
        if check := await tab.main.document.call("humanCheck"):
            return f"The page shows a check for a human ({check}); see page.human_check()."
    except WaitTimeout:
        if timed_out:
            with suppress(CDPError):
                await tab.session.send("Runtime.terminateExecution")
            return "A script kept the page busy, and has been stopped."
    except CDPError:
        pass
    finally:
        call_seconds.reset(token)
    return None
