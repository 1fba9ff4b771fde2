"""A way to find an element, and what can be done with it."""

import operator
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, TypeVar

from pytest_cdp import actions
from pytest_cdp.actions import Position, Scrolled
from pytest_cdp.api.finders import Finders, search_of
from pytest_cdp.api.frame_locator import FrameLocator
from pytest_cdp.api.input import checked_delay, ensure_touch
from pytest_cdp.api.wrapper import Wrapper, state_of
from pytest_cdp.base.errors import (
    NeverAppeared,
    NotActionableError,
    NotFoundError,
    WaitTimeout,
)
from pytest_cdp.base.files import StrPath, write_atomically
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import TextMatch, describe_match
from pytest_cdp.dom.evaluate import evaluate_on
from pytest_cdp.dom.script import Script
from pytest_cdp.dom.steps import by_index, by_text, by_visibility
from pytest_cdp.input.entry import Caret
from pytest_cdp.input.target import Target
from pytest_cdp.outline.outline import DEFAULT_BUDGET, Outline
from pytest_cdp.tab.screenshot import format_for, screenshot
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.steps import action, step, with_ways_out
from pytest_cdp.tab.tab import Tab

T = TypeVar("T")

_WAIT_STATES = ("attached", "detached", "visible", "hidden")


class Locator(Finders, Wrapper[Search]):
    """A way to find an element, and all that can be done with it.

    Every use searches anew, and goes on searching until the timeout. No match then raises
    `NotFoundError`; several raise `AmbiguousError` at once.
    """

    def __init__(self, search: Search) -> None:
        Finders.__init__(self, search)
        Wrapper.__init__(self, search)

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

    async def click(
        self,
        *,
        button: str = "left",
        click_count: int = 1,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        delay: float = 0,
        force: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Scroll to the element, wait until it is visible, enabled, still and uncovered, and click.

        `position` has `x` and `y` from the element's top left corner. `delay` is the seconds
        between the press and the release. `force=True` clicks where the element is, whatever is
        there, and checks nothing.
        """
        verb = "double-click" if click_count == 2 else "click"
        async with self._acting(verb, timeout, force=force) as target:
            await actions.click(
                self._tab.devices,
                target,
                button=button,
                count=click_count,
                modifiers=modifiers,
                position=position,
                hold=checked_delay(delay),
            )

    async def dblclick(
        self,
        *,
        button: str = "left",
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        force: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Like `click`, twice."""
        await self.click(
            button=button,
            click_count=2,
            modifiers=modifiers,
            position=position,
            force=force,
            timeout=timeout,
        )

    async def tap(
        self,
        *,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        force: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Like `click`, with a finger. It needs the setting `has_touch`."""
        async with self._acting("tap", timeout, force=force) as target:
            ensure_touch(self._tab)
            await actions.tap(self._tab.devices, target, modifiers, position)

    async def hover(
        self, *, position: Position | None = None, force: bool = False, timeout: float | None = None
    ) -> None:
        """Move the pointer onto the element, once that is visible, still and uncovered."""
        async with self._acting("hover", timeout, force=force) as target:
            await actions.hover(self._tab.devices, target, position)

    async def drag_to(
        self,
        target: "Locator",
        *,
        source_position: Position | None = None,
        target_position: Position | None = None,
        steps: int = 1,
        hold: float = 0,
        force: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Drag the element onto `target`. Raises if an HTML5 drop is not accepted.

        `hold` is the seconds between the press and the first move, and `steps` the number of moves
        on the way to `target`.
        """
        onto = state_of(target)
        if onto.tab is not self._tab:
            raise ValueError("A drag cannot end in another tab.")
        async with self._acting("drag", timeout, force=force) as source:
            destination = replace(onto.target(source.seconds), force=force)
            await actions.drag(
                self._tab.devices,
                source,
                destination,
                source_position,
                target_position,
                steps=steps,
                hold=checked_delay(hold, "hold"),
            )

    async def scroll(
        self, dx: float = 0, dy: float = 0, *, timeout: float | None = None
    ) -> Scrolled:
        """Turn the wheel over this scroll box or the one around it; return how far it moved."""
        async with self._acting("scroll", timeout) as target:
            return await actions.scroll(self._tab.devices, target, dx, dy)

    async def fill(
        self, value: str, *, verify: bool = True, force: bool = False, timeout: float | None = None
    ) -> None:
        """Replace the field's content at once, and raise if the field does not keep the text.

        `verify=False` accepts whatever the field makes of the text. `force=True` does not ask that
        the field can be seen.
        """
        async with self._acting("fill", timeout, force=force, verify=verify) as target:
            await actions.fill(self._tab.devices, target, value, verify=verify)

    async def type(
        self,
        text: str,
        *,
        clear: bool = False,
        delay: float = 0,
        verify: bool = True,
        force: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Press a key for each character, `delay` seconds apart, and read the text back.

        The text goes after what the field holds, or with `clear=True` in its place. `verify` and
        `force` are as for `fill`.
        """
        async with self._acting("type into", timeout, force=force, verify=verify) as target:
            caret: Caret = "all" if clear else "end"
            await actions.type_text(
                self._tab.devices, target, text, caret, checked_delay(delay), verify=verify
            )

    async def press(self, key: str, *, delay: float = 0, timeout: float | None = None) -> None:
        """Focus the element and press a key or a chord, such as `Enter` or `Control+a`."""
        async with self._acting("press on", timeout) as target:
            await actions.press(self._tab.devices, target, key, checked_delay(delay))

    async def check(self, *, force: bool = False, timeout: float | None = None) -> None:
        """Click a checkbox, radio or switch unless it is checked, and wait until it is."""
        async with self._acting("check", timeout, force=force) as target:
            await actions.set_checked(self._tab.devices, target, True)

    async def uncheck(self, *, force: bool = False, timeout: float | None = None) -> None:
        """Click a checkbox or switch unless it is unchecked, and wait until it is."""
        async with self._acting("uncheck", timeout, force=force) as target:
            await actions.set_checked(self._tab.devices, target, False)

    async def select_option(
        self,
        value: str | Sequence[str] | None = None,
        *,
        label: str | Sequence[str] | None = None,
        index: int | Sequence[int] | None = None,
        force: bool = False,
        timeout: float | None = None,
    ) -> list[str]:
        """Choose options of a `<select>`, and return the values that are now selected.

        `value` is tried as an option's value first, and then as its label. A hidden select will do
        if a widget stands for it, and with `force=True` any.
        """
        if value is None and label is None and index is None:
            raise ValueError("Give select_option a value, a label or an index.")
        wanted = [
            {kind: each}
            for kind, given in (("either", value), ("label", label), ("index", index))
            if given is not None
            for each in ([given] if isinstance(given, str | int) else given)
        ]
        async with self._acting("select in", timeout, force=force) as target:
            return await actions.select_options(target, wanted)

    async def set_input_files(
        self, files: StrPath | Sequence[StrPath], *, timeout: float | None = None
    ) -> None:
        """Give files to a file input, its label, or a button that opens a file chooser."""
        listed = [files] if isinstance(files, str | os.PathLike) else files
        async with self._acting("upload to", timeout) as target:
            await actions.set_files(
                self._tab.devices, target, listed, borrowed=self._tab.context.borrowed
            )

    async def wait_for(self, *, state: str = "visible", timeout: float | None = None) -> None:
        """Wait until the element is `visible`, `hidden`, `attached` or `detached`."""
        if state not in _WAIT_STATES:
            raise ValueError(f"{state!r} is not a state. There are: {', '.join(_WAIT_STATES)}.")

        async def reached() -> None:
            appearing = state in ("attached", "visible")
            element = await (self._search.one() if appearing else self._search.present())
            why = await element.why_hidden() if element else "gone"
            if not {"visible": not why, "hidden": why, "detached": not element}.get(state, True):
                now = why or "visible"
                raise NotYet(f"{self._search.description} is not {state}: it is {now}", WaitTimeout)

        async with step(
            self._tab, timeout, f"wait until {self._search.description} is {state}"
        ) as seconds:
            try:
                await retry(reached, seconds)
            except NotFoundError as error:
                raise NeverAppeared(*error.args) from None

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

    async def is_visible(self) -> bool:
        """Whether a person could see the element now, given some scrolling. It does not wait."""

        async def look() -> bool:
            element = await self._search.present()
            return element is not None and not await element.why_hidden()

        async with step(self._tab) as seconds:
            return await retry(look, seconds)

    async def is_hidden(self) -> bool:
        """The opposite of `is_visible`, so also true if nothing matches."""
        return not await self.is_visible()

    async def is_enabled(self, *, timeout: float | None = None) -> bool:
        """False if it or an ancestor is `disabled`, or the nearest `aria-disabled` is true."""
        return not await self._read(timeout, Script.is_disabled)

    async def is_checked(self, *, timeout: float | None = None) -> bool:
        """Whether a checkbox, radio or switch is checked. Any other element raises."""
        state = await self._read(timeout, Script.checked_state)
        if state is None:
            raise NotActionableError(f"{self._search.description} is no checkbox, radio or switch.")
        return state is True

    async def input_value(self, *, timeout: float | None = None) -> str:
        """The value of an input, textarea or select, or the text of an editor."""
        value = await self._read(timeout, Script.value)
        if value is None:
            raise NotActionableError(
                f"{self._search.description} is no input, textarea, select or editor."
            )
        return value

    async def inner_text(self, *, timeout: float | None = None) -> str:
        """The text as it is rendered."""
        return await self._read(timeout, Script.inner_text)

    async def text_content(self, *, timeout: float | None = None) -> str:
        """The text of all nodes inside, hidden ones too."""
        return await self._read(timeout, Script.text_content)

    async def inner_html(self, *, timeout: float | None = None) -> str:
        """The HTML inside the element."""
        return await self._read(timeout, Script.inner_html)

    async def get_attribute(self, name: str, *, timeout: float | None = None) -> str | None:
        """The attribute's value, or None if the element does not have it."""
        return await self._read(timeout, lambda script: script.attribute(name))

    async def evaluate(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Call a JavaScript function with the element and `arg`, and return its value."""
        async with step(self._tab, timeout, f"evaluate on {self._search.description}") as seconds:

            async def attempt() -> Any:
                return await evaluate_on(await self._search.one(), expression, arg, seconds)

            return await retry(attempt, seconds)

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

    async def screenshot(
        self, *, path: StrPath | None = None, timeout: float | None = None
    ) -> bytes:
        """Scroll to the element once it is visible, and take a picture of it alone.

        See `Page.screenshot`.
        """
        async with step(self._tab, timeout) as seconds:
            image = await screenshot(
                self._tab.main, seconds, format=format_for(path), of=self._search.visible
            )
        if path is not None:
            write_atomically(path, image)
        return image

    def __repr__(self) -> str:
        return f"<Locator {self._search.description}>"

    @asynccontextmanager
    async def _acting(
        self, verb: str, timeout: float | None, *, force: bool | None = None, verify: bool = True
    ) -> AsyncIterator[Target]:
        title = with_ways_out(f"{verb} {self._search.description}", force=force, verify=verify)
        async with action(self._tab, title, timeout) as seconds:
            yield replace(self._search.target(seconds), force=force)

    async def _read(self, timeout: float | None, question: Callable[[Script], Awaitable[T]]) -> T:
        async with step(self._tab, timeout) as seconds:
            return await retry(lambda: self._search.ask(question), seconds)


def searches_for(given: object, tab: Tab, argument: str) -> list[Search]:
    """For an argument that takes locators and CSS selectors, in a list or one alone."""
    searches = []
    for each in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        found = Finders(Search(tab)).locator(each) if isinstance(each, str) else each
        if not isinstance(found, Locator):
            raise TypeError(
                f"{argument} takes locators and CSS selectors, not {type(each).__name__}."
            )
        if state_of(found).tab is not tab:
            raise ValueError(f"{argument} has {found!r}, which belongs to another tab.")
        searches.append(state_of(found))
    return searches
