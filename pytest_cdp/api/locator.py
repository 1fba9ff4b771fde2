"""A way to find an element, and what can be done with it."""

import operator
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pytest_cdp import actions
from pytest_cdp.actions import Position
from pytest_cdp.api.aria_snapshots import AriaSnapshots
from pytest_cdp.api.disposable import Disposable
from pytest_cdp.api.element_actions import ElementActions, Scroll
from pytest_cdp.api.element_handle import ElementHandle
from pytest_cdp.api.element_reading import ElementReading
from pytest_cdp.api.finders import Finders, search_of
from pytest_cdp.api.frame_locator import FrameLocator
from pytest_cdp.api.input import checked_delay
from pytest_cdp.api.js_handle import JSHandle, element_handles, gist, run_script, without_handles
from pytest_cdp.api.screenshots import ElementScreenshots
from pytest_cdp.api.wrapper import Wrapper, behind, state_of
from pytest_cdp.base import clock
from pytest_cdp.base.errors import NeverAppeared, NotFoundError, WaitTimeout
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.rules import NO_LIMIT
from pytest_cdp.base.text import TextMatch, describe_match, quote
from pytest_cdp.dom.evaluate import evaluate
from pytest_cdp.dom.realm import Interrupted, Realm
from pytest_cdp.dom.steps import by_index, by_text, by_visibility
from pytest_cdp.input.aim import Approach
from pytest_cdp.input.files import Upload
from pytest_cdp.outline.outline import DEFAULT_BUDGET, Outline
from pytest_cdp.tab.locator_handlers import clear_the_way
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab

_WAIT_STATES = ("attached", "detached", "visible", "hidden")


class Locator(ElementActions, ElementReading, ElementScreenshots, AriaSnapshots, Wrapper[Search]):
    """A way to find an element, and all that can be done with it.

    Every use searches anew, and goes on searching until the timeout. No match then raises
    `NotFoundError`; several raise `AmbiguousError` at once.
    """

    def __init__(self, search: Search, description: str | None = None) -> None:
        Finders.__init__(self, search)
        Wrapper.__init__(self, search)
        self._description = description

    @property
    def first(self) -> "Locator":
        """The first match."""
        return self._then("first", by_index(0))

    @property
    def last(self) -> "Locator":
        """The last match."""
        return self._then("last", by_index(-1))

    def nth(self, index: int) -> "Locator":
        """The match at this index, counted from 0, or from the end if it is negative."""
        return self._then(f"nth({index})", by_index(operator.index(index)))

    def filter(
        self,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: "Locator | None" = None,
        has_not: "Locator | None" = None,
        visible: bool | None = None,
    ) -> "Locator":
        """Only the matches that hold a text or do not, in which another locator finds something or
        nothing, or that are visible or hidden.

        `has` and `has_not` search from each match, not from the top of the page.
        """
        search = self._search
        for keyword, text in (("has_text", has_text), ("has_not_text", has_not_text)):
            if text is not None:
                keep = by_text("hasText", text, wanted=keyword == "has_text")
                search = search.then(f"filter({keyword}={describe_match(text)})", keep)
        for keyword, other in (("has", has), ("has_not", has_not)):
            if other is not None:
                written = f"filter({keyword}={{}})"
                search = search.with_other(
                    written, "has", search_of(other), wanted=keyword == "has"
                )
        if visible is not None:
            search = search.then(f"filter(visible={visible})", by_visibility(bool(visible)))
        return Locator(search)

    def and_(self, locator: "Locator") -> "Locator":
        """Only the matches that the other locator has too."""
        return Locator(self._search.with_other("and_({})", "and", search_of(locator)))

    def or_(self, locator: "Locator") -> "Locator":
        """The matches of both locators, in the order of the page."""
        return Locator(self._search.with_other("or_({})", "or", search_of(locator)))

    @property
    def content_frame(self) -> FrameLocator:
        """The document inside this iframe, to go on searching in."""
        return FrameLocator(self._search, self._search.described("content_frame"))

    def within(self, locator: "Locator") -> "Locator":
        """This search, made inside the other locator's matches."""
        return Finders(search_of(locator)).locator(self)

    def describe(self, description: str) -> "Locator":
        """The same locator, with words that steps and errors show beside it."""
        written = self._search.described(f"describe({quote(description)})")
        return Locator(replace(self._search, description=written), description)

    @property
    def description(self) -> str | None:
        """What `describe` was given, if that made this locator."""
        return self._description

    async def normalize(self, *, timeout: float | None = None) -> "Locator":
        """The locator that a person would write for the element, by role or text if it can."""
        from pytest_cdp.api.suggesting import best_locator  # That module imports this one.

        async def attempt() -> Locator:
            return await best_locator(self._tab, await self._search.one())

        async with step(self._tab, timeout) as seconds:
            return await retry(attempt, seconds)

    async def drag_to(
        self,
        target: "Locator",
        *,
        source_position: Position | None = None,
        target_position: Position | None = None,
        steps: int = 1,
        hold: float = 0,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Drag the element onto `target`. Raises if an HTML5 drop is not accepted.

        `hold` is the seconds between the press and the first move, and `steps` the number of moves
        on the way to `target`.
        """
        onto = search_of(target)
        if onto.tab is not self._tab:
            raise ValueError("A drag cannot end in another tab.")
        async with self._acting("drag", timeout, force=force) as source:
            await actions.drag(
                self._tab.devices,
                source,
                onto.target(source.seconds, force=force),
                Approach(source_position, 1, scroll, trial),
                Approach(target_position, steps, scroll, trial),
                checked_delay(hold, "hold"),
            )

    async def drop(
        self,
        payload: Mapping[str, Any],
        *,
        position: Position | None = None,
        timeout: float | None = None,
    ) -> None:
        """Drop things on the element as if from outside the browser. Raises if it refuses them.

        `payload` has `files`, as `set_input_files` takes them, or `data`, with a text for each
        MIME type, or both.
        """
        if unknown := payload.keys() - {"files", "data"}:
            raise ValueError(f"A payload has 'files' and 'data', not {min(unknown)!r}.")
        async with self._acting("drop on", timeout) as target:
            upload = Upload.of(payload.get("files") or [])
            await actions.drop(target, Approach(position), upload, payload.get("data") or {})

    async def wait_for(self, *, state: str = "visible", timeout: float | None = None) -> None:
        """Wait until the element is `visible`, `hidden`, `attached` or `detached`."""
        if state not in _WAIT_STATES:
            raise ValueError(f"{state!r} is not a state. There are: {', '.join(_WAIT_STATES)}.")
        await self._once(state, timeout, held=False)

    async def wait_for_function(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> None:
        """Call a JavaScript function with the element and `arg` until its value is truthy."""
        tab, title = self._tab, f"wait until {gist(expression)} on {self._search.description}"
        async with step(tab, timeout, title) as seconds:

            async def attempt() -> None:
                element = await self._search.one()
                realm = Realm.of(element.document.frame, as_playwright=tab.as_playwright)
                given = [element, without_handles(arg)]
                with suppress(Interrupted):
                    if await evaluate(realm, expression, given, seconds, truth=True) is not None:
                        return
                raise NotYet(f"{gist(expression)!r} did not become true", WaitTimeout)

            await retry(attempt, seconds)

    async def element_handle(
        self, *, state: str = "attached", timeout: float | None = None
    ) -> ElementHandle:
        """Wait until the element is `attached` or `visible`, and hold on to that very element."""
        if state not in ("attached", "visible"):
            raise ValueError(f"state is {state!r}; give 'attached' or 'visible'.")
        return (await self._once(state, timeout, held=True))[0]

    async def element_handle_or_none(self) -> ElementHandle | None:
        """A handle of the element that matches now, if one does. It does not wait."""

        async def attempt() -> ElementHandle | None:
            element = await self._search.one_or_none()
            return (await element_handles(self._tab, [element]))[0] if element else None

        async with step(self._tab) as seconds:
            return await retry(attempt, seconds)

    async def element_handles(self) -> list[ElementHandle]:
        """A handle for each element that matches now."""

        async def attempt() -> list[ElementHandle]:
            return await element_handles(self._tab, (await self._search.all()).elements)

        async with step(self._tab) as seconds:
            return await retry(attempt, seconds)

    async def count(self) -> int:
        """How many elements match now. It does not wait for any."""
        async with step(self._tab) as seconds:
            return len((await retry(self._search.all, seconds)).keys)

    async def all(self) -> list["Locator"]:
        """A locator for each element that matches now."""
        return [self.nth(index) for index in range(await self.count())]

    async def all_inner_texts(self) -> list[str]:
        """The `innerText` of each element that matches now."""
        async with step(self._tab) as seconds:
            return await retry(self._search.texts, seconds)

    async def all_text_contents(self) -> list[str]:
        """The `textContent` of each element that matches now."""

        async def attempt() -> list[str]:
            found = await self._search.all()
            return await found.document.script.text_contents(found.keys)

        async with step(self._tab) as seconds:
            return await retry(attempt, seconds)

    async def evaluate(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Call a JavaScript function with the element and `arg`, and return its value."""
        return await self._evaluate(expression, arg, timeout, as_handle=False)

    async def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> JSHandle:
        """Like `evaluate`, but the value stays in the page."""
        handle: JSHandle = await self._evaluate(expression, arg, timeout, as_handle=True)
        return handle

    async def evaluate_all(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Call a JavaScript function with an array of all that matches now, and `arg`."""
        async with step(self._tab, timeout, f"evaluate on {self._search.description}") as seconds:

            async def attempt() -> Any:
                found = await self._search.all_for_script()
                frame = found.document.frame
                return await run_script(
                    self._tab, found.elements, expression, arg, seconds, frame=frame
                )

            return await retry(attempt, seconds)

    async def highlight(self, *, style: str = "") -> Disposable:
        """Tint what matches now, to see it in a headed browser. `style` is more CSS for that."""

        async def attempt() -> None:
            found = await self._search.all()
            await found.document.script.highlight(self._search.description, found.keys, style)

        async with step(self._tab) as seconds:
            await retry(attempt, seconds)
        return Disposable(self.hide_highlight)

    async def hide_highlight(self) -> None:
        """Take away the tint of `highlight`."""
        await hide_highlights(self._tab, self._search.description)

    async def outline(
        self,
        *,
        max_chars: int = DEFAULT_BUDGET,
        interactive: bool = False,
        depth: int | None = None,
        urls: bool = False,
        timeout: float | None = None,
    ) -> Outline:
        """The part of the page's outline that this element holds. See `Page.outline`."""
        async with step(self._tab, timeout) as seconds:
            whole = await retry(self._search.outline, seconds)
        return whole.view(max_chars=max_chars, interactive=interactive, depth=depth, urls=urls)

    def __repr__(self) -> str:
        return f"<Locator {self._search.description}>"

    async def _evaluate(
        self, expression: str, arg: Any, timeout: float | None, *, as_handle: bool
    ) -> Any:
        async with step(self._tab, timeout, f"evaluate on {self._search.description}") as seconds:
            # Playwright's timeout is only for finding the element.
            limit = NO_LIMIT if self._tab.as_playwright else seconds

            async def attempt() -> Any:
                element = await self._search.one()
                return await run_script(
                    self._tab, element, expression, arg, limit, as_handle=as_handle
                )

            return await retry(attempt, seconds)

    async def _once(self, state: str, timeout: float | None, *, held: bool) -> list[ElementHandle]:
        """Wait for the state. With `held`, it gives a handle of the element that had it."""
        search = self._search

        async def reached() -> list[ElementHandle]:
            await clear_the_way(self._tab, deadline)
            appearing = state in ("attached", "visible")
            element = await (search.one() if appearing else search.present())
            why = await element.why_hidden() if element else "gone"
            if not {"visible": not why, "hidden": why, "detached": not element}.get(state, True):
                now = why or "visible"
                raise NotYet(f"{search.description} is not {state}: it is {now}", WaitTimeout)
            return await element_handles(self._tab, [element] if held and element else [])

        title = f"wait until {search.description} is {state}"
        async with step(self._tab, timeout, title) as seconds:
            deadline = clock.now() + seconds
            try:
                return await retry(reached, seconds)
            except NotFoundError as error:
                never = NeverAppeared(*error.args)
                never.timed_out = error.timed_out
                raise never from None


async def hide_highlights(tab: Tab, name: str | None = None) -> None:
    """The one of this name, or all."""
    async with step(tab):
        for frame in tab.main.with_descendants():
            with suppress(NotYet):
                await frame.document.script.hide_highlights(name)


def searches_for(given: object, tab: Tab, argument: str) -> list[Search]:
    """For an argument that takes locators and CSS selectors, in a list or one alone."""
    searches = []
    for each in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        found = Finders(Search(tab)).locator(each) if isinstance(each, str) else behind(each)
        if not isinstance(found, Locator):
            raise TypeError(
                f"{argument} takes locators and CSS selectors, not {type(each).__name__}."
            )
        if state_of(found).tab is not tab:
            raise ValueError(f"{argument} has {found!r}, which belongs to another tab.")
        searches.append(state_of(found))
    return searches
