"""What surrounds each thing that a test does to a page: its deadline, its pace, its entry in
the journal, and a reason when it fails."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from contextvars import ContextVar

from pytest_cdp.base.callers import caller
from pytest_cdp.base.errors import CDPError, NotActionableError, NotFoundError, WaitTimeout
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.base.secrets import MASK
from pytest_cdp.base.text import printable, quote, shorten
from pytest_cdp.cdp.connection import call_seconds
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import DocumentGone
from pytest_cdp.input.target import Typed
from pytest_cdp.tab import navigation
from pytest_cdp.tab.journal import Ineffective, StepRecord
from pytest_cdp.tab.tab import Tab

# A short timeout means "do not wait long for the page to change", not "a busy machine fails".
_LEAST_CALL_SECONDS = 3
# On Playwright, such calls as `count()` and `mouse.move()` outwait a page that is busy.
_SECONDS_FOR_UNTIMED_CALLS = 30
_SECONDS_TO_DIAGNOSE = 0.5
# V8 looks for the request to stop only every so many rounds of a loop, and a round can be a dialog.
_SECONDS_TO_STOP = 10

_current: ContextVar[StepRecord | None] = ContextVar("step", default=None)


@asynccontextmanager
async def step(tab: Tab, timeout: float | None = None, title: str = "") -> AsyncIterator[float]:
    """Any call to the page. Gives the seconds that it may take.

    With a title it goes into the journal, unless it is a part of another step.
    """
    seconds = tab.settings.deadline(timeout)
    if timeout is None and tab.as_playwright:
        seconds = max(seconds, _SECONDS_FOR_UNTIMED_CALLS)
    while tab.before_next_step:
        await tab.before_next_step.pop(0)()
    entry = tab.context.journal.begin(title, tab.number) if title and not _current.get() else None
    if entry and tab.watcher:
        tab.watcher.began(entry)
    outer_step = _current.set(entry or _current.get())
    outer_seconds = call_seconds.set(max(seconds, _LEAST_CALL_SECONDS))
    outer_rules = as_playwright.set(tab.as_playwright)
    failure: BaseException | None = None
    # Playwright lets a call succeed during which a handler raised, and fails the next one.
    is_due = not tab.as_playwright or tab.handlers.has_error
    try:
        try:
            tab.session.ensure_alive()
            yield seconds
        except (CDPError, AssertionError) as error:
            await _explain(tab, error)
            is_due = True
            raise
        finally:
            if is_due:
                tab.handlers.raise_kept()
    except BaseException as error:
        failure = error
        raise
    finally:
        _current.reset(outer_step)
        call_seconds.reset(outer_seconds)
        as_playwright.reset(outer_rules)
        if entry:
            tab.context.journal.end(entry, failure)
            if tab.watcher and isinstance(failure, Exception | None):
                await tab.watcher.finished(tab, entry, failure)


@asynccontextmanager
async def action(
    tab: Tab, title: str, timeout: float | None = None, *, wait_after: bool | None = None
) -> AsyncIterator[float]:
    """A step that sends input. It ends once a navigation that it started has loaded.

    By Playwright's rules it waits only with `wait_after`, and only until the top frame commits.
    """
    async with step(tab, timeout, title) as seconds:
        labelled = tab.settings.headed and tab.settings.pace == "human"
        if labelled:
            with suppress(CDPError):
                await tab.main.document.script.show_step(title)
        try:
            await tab.devices.pace.between_steps()
            waits = not tab.as_playwright if wait_after is None else wait_after
            async with navigation.following(tab, title, seconds) if waits else nullcontext():
                yield seconds
        finally:
            if labelled:
                with suppress(CDPError):
                    await tab.main.document.script.hide_step()


@asynccontextmanager
async def unaimed_action(tab: Tab, title: str) -> AsyncIterator[None]:
    """An action with no target, whose checks would have given the page its frame."""
    async with action(tab, title):
        await give_turn(tab, tab.main.document.script.give_frame)
        yield


async def give_turn(tab: Tab, turn: Callable[[], Awaitable[object]]) -> None:
    # While it navigates, the page would not answer.
    if not (tab.main.pending_loader or tab.main.requested_at):
        with suppress(DocumentGone):
            await turn()


def apart_from_this_step() -> None:
    """For a task that a step starts, whose own steps are to have their entries in the journal."""
    _current.set(None)


def went_on(tab: Tab, error: NotActionableError) -> None:
    """For an action without effect that Playwright would report as done.

    In its dialect the action is listed at the end of the run. Otherwise the error is raised.
    """
    if not tab.as_playwright or tab.settings.strict_actions:
        raise error
    journal = tab.context.journal
    journal.ineffective.append(Ineffective(caller(), journal.secrets.scrub(str(error))))


def with_ways_out(title: str, *, force: bool | None = False, verify: bool = True) -> str:
    """A step's title says which checks were turned off, since its "ok" then means less."""
    used = ["force=True"] * bool(force) + ["verify=False"] * (not verify)
    return f"{title} ({', '.join(used)})" if used else title


class StepWitness:
    """Tells the journal what an action has come to know."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab

    async def aimed(self, element: Element) -> None:
        if self._tab.watcher and (entry := _current.get()):
            await self._tab.watcher.aimed(self._tab, entry, element)

    def typed(self, typed: Typed) -> None:
        if typed.secret:
            secrets = self._tab.context.journal.secrets
            secrets.add(typed.before + typed.text, public=typed.public, grown_from=typed.before)
        if entry := _current.get():
            entry.title += f": {MASK if typed.secret else quote(shorten(typed.text))}"

    def had_no_effect(self, why: str) -> None:
        went_on(self._tab, NotActionableError(why))


async def free(tab: Tab, *, only_tell: bool = False) -> str | None:
    """Stop what keeps the page from answering, if anything does, and say what that was."""
    if why := tab.session.why_silent():
        return why
    if (dialog := tab.dialogs.with_handler) and dialog.accepted is None:
        return f"{dialog!r} is open, and its handler has not returned."
    stop, why = "Page.stopLoading", f"{printable(tab.main.pending_url)} had not answered."
    dialogs_before = tab.dialogs.count
    with suppress(CDPError):
        if not tab.main.pending_loader:
            with suppress(WaitTimeout):
                probe = {"expression": "0"}
                await tab.session.send("Runtime.evaluate", probe, timeout=2 * _SECONDS_TO_DIAGNOSE)
                return None
            busy = "kept the page busy"
            if tab.dialogs.count > dialogs_before + 1:
                busy = f"kept opening dialogs ({tab.dialogs.count:,} so far)"
            fate = "" if only_tell else ", and was stopped"
            stop, why = "Runtime.terminateExecution", f"A script {busy}{fate}."
        if not only_tell:
            await tab.session.send(stop, timeout=_SECONDS_TO_STOP)
        return why
    return None


async def _explain(tab: Tab, error: Exception) -> None:
    """Add why the page did not do as expected, if that can be told, and take passwords out."""
    message = str(error)
    unmet = isinstance(error, WaitTimeout | NotFoundError | NotActionableError | AssertionError)
    if unmet and not hasattr(error, "explained"):
        error.__dict__["explained"] = True
        reason = None
        # A call that got no answer has named a dead or stopped process already.
        if isinstance(error, WaitTimeout) and not (error.unanswered and tab.session.why_silent()):
            # Playwright's suites catch short timeouts and go on, with the page still at its work.
            reason = await free(tab, only_tell=tab.as_playwright)
        if reason := reason or await _human_check(tab):
            message += f"\n{reason}"
    if (scrubbed := tab.context.journal.secrets.scrub(message)) != str(error):
        error.args = (scrubbed,)


async def _human_check(tab: Tab) -> str | None:
    token = call_seconds.set(_SECONDS_TO_DIAGNOSE)
    try:
        check = await tab.main.document.script.human_check()
    except CDPError:
        return None
    finally:
        call_seconds.reset(token)
    return check and f"The page shows a check for a human ({check}); see page.human_check()."
