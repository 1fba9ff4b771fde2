"""A way to find an element, and what can be done with it."""

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from pytest_cdp import actions
from pytest_cdp.actions import Position, Scrolled
from pytest_cdp.api.finders import Finders
from pytest_cdp.api.input import checked_delay
from pytest_cdp.api.search import Search
from pytest_cdp.base.errors import (
    NeverAppeared,
    NotActionableError,
    NotFoundError,
    StaleRefError,
    WaitTimeout,
)
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.text import TextMatch, describe_match
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.evaluate import evaluate_on
from pytest_cdp.dom.query import ByScript, Nth, script_matcher
from pytest_cdp.input.target import Target
from pytest_cdp.outline.outline import DEFAULT_BUDGET, Outline
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.steps import action, step

_WAIT_STATES = ("attached", "detached", "visible", "hidden")


class Locator(Finders):
    """Lazy and strict: every use searches anew until the timeout, and several matches raise."""

    @property
    def first(self) -> "Locator":
        return self._then(Nth(0), "first")

    @property
    def last(self) -> "Locator":
        return self._then(Nth(-1), "last")

    def nth(self, index: int) -> "Locator":
        return self._then(Nth(index), f"nth({index})")

    def filter(
        self, *, has_text: TextMatch | None = None, has_not_text: TextMatch | None = None
    ) -> "Locator":
        found = self
        for keyword, text in (("has_text", has_text), ("has_not_text", has_not_text)):
            if text is not None:
                keep = ByScript("hasText", (script_matcher(text), keyword == "has_text"), hint=text)
                found = found._then(keep, f"filter({keyword}={describe_match(text)})")
        return found

    async def click(
        self,
        *,
        button: str = "left",
        click_count: int = 1,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        delay: float = 0,
        timeout: float | None = None,
    ) -> None:
        """Scroll to it, wait until it is visible, enabled, still and uncovered, and click it."""
        async with self._acting("double-click" if click_count == 2 else "click", timeout) as target:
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
        timeout: float | None = None,
    ) -> None:
        await self.click(
            button=button, click_count=2, modifiers=modifiers, position=position, timeout=timeout
        )

    async def hover(
        self, *, position: Position | None = None, timeout: float | None = None
    ) -> None:
        async with self._acting("hover", timeout) as target:
            await actions.hover(self._tab.devices, target, position)

    async def drag_to(
        self,
        target: "Locator",
        *,
        source_position: Position | None = None,
        target_position: Position | None = None,
        timeout: float | None = None,
    ) -> None:
        if target._tab is not self._tab:
            raise ValueError("A drag cannot end in another tab.")
        async with self._acting("drag", timeout) as source:
            destination = target._search.target(source.seconds)
            await actions.drag(
                self._tab.devices, source, destination, source_position, target_position
            )

    async def scroll(
        self, dx: float = 0, dy: float = 0, *, timeout: float | None = None
    ) -> Scrolled:
        """Turn the wheel over this scroll box, or the one around it. Says how far it moved."""
        async with self._acting("scroll", timeout) as target:
            return await actions.scroll(self._tab.devices, target, dx, dy)

    async def fill(self, value: str, *, timeout: float | None = None) -> None:
        """Replace the field's content, and read it back."""
        async with self._acting("fill", timeout) as target:
            await actions.fill(self._tab.devices, target, value)

    async def type(
        self, text: str, *, clear: bool = False, delay: float = 0, timeout: float | None = None
    ) -> None:
        """Press a key for each character, after what the field holds or (`clear`) in its place."""
        async with self._acting("type into", timeout) as target:
            caret: actions.Caret = "all" if clear else "end"
            await actions.type_text(self._tab.devices, target, text, caret, checked_delay(delay))

    async def press(self, key: str, *, delay: float = 0, timeout: float | None = None) -> None:
        """Focus it and press a key or a chord, as `Enter` or `Control+a`."""
        async with self._acting("press on", timeout) as target:
            await actions.press(self._tab.devices, target, key, checked_delay(delay))

    async def check(self, *, timeout: float | None = None) -> None:
        async with self._acting("check", timeout) as target:
            await actions.set_checked(self._tab.devices, target, True)

    async def uncheck(self, *, timeout: float | None = None) -> None:
        async with self._acting("uncheck", timeout) as target:
            await actions.set_checked(self._tab.devices, target, False)

    async def select_option(
        self,
        value: str | Sequence[str] | None = None,
        *,
        label: str | Sequence[str] | None = None,
        index: int | Sequence[int] | None = None,
        timeout: float | None = None,
    ) -> list[str]:
        """`value` is an option's value or else its label. Returns the values now selected."""
        if value is None and label is None and index is None:
            raise ValueError("Give select_option a value, a label or an index.")
        wanted = [
            {kind: each}
            for kind, given in (("either", value), ("label", label), ("index", index))
            if given is not None
            for each in ([given] if isinstance(given, str | int) else given)
        ]
        async with self._acting("select in", timeout) as target:
            return await actions.select_options(target, wanted)

    async def set_input_files(
        self, files: StrPath | Sequence[StrPath], *, timeout: float | None = None
    ) -> None:
        """On a file input, its label, or a button that opens a file chooser."""
        listed = [files] if isinstance(files, str | os.PathLike) else files
        async with self._acting("upload to", timeout) as target:
            await actions.set_files(
                target, listed, lambda: actions.click(self._tab.devices, target)
            )

    async def wait_for(self, *, state: str = "visible", timeout: float | None = None) -> None:
        if state not in _WAIT_STATES:
            raise ValueError(f"{state!r} is not a state. There are: {', '.join(_WAIT_STATES)}.")

        async def reached() -> None:
            appearing = state in ("attached", "visible")
            element = await (self._search.one() if appearing else self._present())
            why = await element.why_hidden() if element else "gone"
            if not {"visible": not why, "hidden": why, "detached": not element}.get(state, True):
                raise NotYet(
                    f"{self._description} is not {state}: it is {why or 'visible'}", WaitTimeout
                )

        async with step(
            self._tab, timeout, f"wait until {self._description} is {state}"
        ) as seconds:
            try:
                await retry(reached, seconds)
            except NotFoundError as error:
                raise NeverAppeared(*error.args) from None

    async def count(self) -> int:
        """How many match now. It does not wait."""
        async with step(self._tab) as seconds:
            return len((await retry(self._search.all, seconds)).keys)

    async def all(self) -> list["Locator"]:
        return [self.nth(index) for index in range(await self.count())]

    async def all_inner_texts(self) -> list[str]:
        async with step(self._tab) as seconds:
            return await retry(self._texts, seconds)

    async def is_visible(self) -> bool:
        """Whether a person could see it now. It does not wait."""

        async def look() -> bool:
            element = await self._present()
            return element is not None and not await element.why_hidden()

        async with step(self._tab) as seconds:
            return await retry(look, seconds)

    async def is_hidden(self) -> bool:
        return not await self.is_visible()

    async def is_enabled(self, *, timeout: float | None = None) -> bool:
        return not await self._read(timeout, "isDisabled")

    async def is_checked(self, *, timeout: float | None = None) -> bool:
        state = await self._read(timeout, "checkedState")
        if state is None:
            raise NotActionableError(f"{self._description} is no checkbox, radio or switch.")
        return state is True

    async def input_value(self, *, timeout: float | None = None) -> str:
        value: str | None = await self._read(timeout, "valueOf")
        if value is None:
            raise NotActionableError(
                f"{self._description} is no input, textarea, select or editor."
            )
        return value

    async def inner_text(self, *, timeout: float | None = None) -> str:
        return str(await self._read(timeout, "innerText"))

    async def text_content(self, *, timeout: float | None = None) -> str:
        return str(await self._read(timeout, "textContent"))

    async def inner_html(self, *, timeout: float | None = None) -> str:
        return str(await self._read(timeout, "innerHtml"))

    async def get_attribute(self, name: str, *, timeout: float | None = None) -> str | None:
        value: str | None = await self._read(timeout, "attribute", name)
        return value

    async def evaluate(
        self, expression: str, arg: Any = None, *, timeout: float | None = None
    ) -> Any:
        """Call a function with the element and `arg`, in the page's own world."""
        async with step(self._tab, timeout, f"evaluate on {self._description}") as seconds:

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
        """The part of the page's outline that this element holds."""
        async with step(self._tab, timeout) as seconds:
            whole = await retry(self._outline, seconds)
        return whole.view(max_chars=max_chars, interactive=interactive, depth=depth, urls=urls)

    def __repr__(self) -> str:
        return f"<Locator {self._description}>"

    @property
    def _search(self) -> Search:
        return Search(self._tab, self._steps, self._description)

    @asynccontextmanager
    async def _acting(self, verb: str, timeout: float | None) -> AsyncIterator[Target]:
        async with action(self._tab, f"{verb} {self._description}", timeout) as seconds:
            yield self._search.target(seconds)

    async def _present(self) -> Element | None:
        """For questions about absence, to which a stale ref is an answer."""
        try:
            return await self._search.one_or_none()
        except StaleRefError:
            return None

    async def _outline(self) -> Outline:
        return await take_outline(self._tab, await self._search.one())

    async def _texts(self) -> list[str]:
        found = await self._search.all()
        texts: list[str] = await found.document.call("innerTexts", found.keys)
        return texts

    async def _read(self, timeout: float | None, function: str, *arguments: Any) -> Any:
        async def attempt() -> Any:
            return await (await self._search.one()).call(function, *arguments)

        async with step(self._tab, timeout) as seconds:
            return await retry(attempt, seconds)
