"""What locators and element handles can both do to their element."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from pytest_cdp import actions
from pytest_cdp.actions import Position, Scrolled
from pytest_cdp.api.finders import Finders
from pytest_cdp.api.input import checked_delay, ensure_touch
from pytest_cdp.api.js_handle import run_script
from pytest_cdp.api.wrapper import Wrapper, state_of
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.retry import retry
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.evaluate import function_in
from pytest_cdp.dom.script import Script
from pytest_cdp.input.aim import Approach
from pytest_cdp.input.entry import Caret
from pytest_cdp.input.files import Files, Upload
from pytest_cdp.input.target import Target
from pytest_cdp.tab.steps import action, with_ways_out
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.element_handle import ElementHandle

Scroll = Literal["auto", "none"]


class ElementActions(Finders):
    """The methods that `Locator` and `ElementHandle` have for acting."""

    async def click(
        self,
        *,
        button: str = "left",
        click_count: int = 1,
        modifiers: Sequence[str] = (),
        delay: float = 0,
        steps: int = 1,
        no_wait_after: bool = False,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Scroll to the element, wait until it is visible, enabled, still and uncovered, and click.

        `position` has `x` and `y` from the element's top left corner. `delay` is the seconds
        between the press and the release, and `steps` the number of moves on the way there.
        `force=True` clicks where the element is, whatever is there, and checks nothing.
        `trial=True` does all but press. `scroll="none"` refuses what is out of view.
        `no_wait_after=True` waits for no navigation, and so does not check the click afterwards.
        """
        approach = Approach(position, steps, scroll, trial)
        verb = _tried("double-click" if click_count == 2 else "click", trial)
        async with self._acting(verb, timeout, force=force, wait_after=not no_wait_after) as target:
            await actions.click(
                self._tab.devices,
                target,
                approach,
                button=button,
                count=click_count,
                modifiers=modifiers,
                hold=checked_delay(delay),
                checked_after=not no_wait_after,
            )

    async def dblclick(
        self,
        *,
        button: str = "left",
        modifiers: Sequence[str] = (),
        delay: float = 0,
        steps: int = 1,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Like `click`, twice."""
        approach = Approach(position, steps, scroll, trial)
        async with self._acting(_tried("double-click", trial), timeout, force=force) as target:
            await actions.click(
                self._tab.devices,
                target,
                approach,
                button=button,
                count=2,
                modifiers=modifiers,
                hold=checked_delay(delay),
            )

    async def tap(
        self,
        *,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Like `click`, with a finger. It needs the setting `has_touch`."""
        approach = Approach(position, 1, scroll, trial)
        async with self._acting(_tried("tap", trial), timeout, force=force) as target:
            ensure_touch(self._tab)
            await actions.tap(self._tab.devices, target, approach, modifiers)

    async def hover(
        self,
        *,
        modifiers: Sequence[str] = (),
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Move the pointer onto the element, once that is visible, still and uncovered."""
        approach = Approach(position, 1, scroll, trial)
        async with self._acting(_tried("hover", trial), timeout, force=force) as target:
            await actions.hover(self._tab.devices, target, approach, modifiers)

    async def check(
        self,
        *,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Click a checkbox, radio or switch unless it is checked, and wait until it is."""
        await self._set_checked(True, Approach(position, 1, scroll, trial), force, timeout)

    async def uncheck(
        self,
        *,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """Click a checkbox or switch unless it is unchecked, and wait until it is."""
        await self._set_checked(False, Approach(position, 1, scroll, trial), force, timeout)

    async def set_checked(
        self,
        checked: bool,
        *,
        position: Position | None = None,
        force: bool = False,
        trial: bool = False,
        scroll: Scroll = "auto",
        timeout: float | None = None,
    ) -> None:
        """`check` or `uncheck`."""
        await self._set_checked(bool(checked), Approach(position, 1, scroll, trial), force, timeout)

    async def scroll_into_view_if_needed(self, *, timeout: float | None = None) -> None:
        """Wait until the element is still, and scroll to it unless all of it is in view."""
        async with self._acting("scroll into view", timeout) as target:
            await actions.scroll_into_view(target)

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

    async def clear(self, *, force: bool = False, timeout: float | None = None) -> None:
        """Empty the field, as `fill("")` does."""
        await self.fill("", force=force, timeout=timeout)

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

    async def press_sequentially(
        self, text: str, *, delay: float = 0, timeout: float | None = None
    ) -> None:
        """Playwright's newer name for `type`."""
        await self.type(text, delay=delay, timeout=timeout)

    async def press(
        self,
        key: str,
        *,
        delay: float = 0,
        no_wait_after: bool = False,
        timeout: float | None = None,
    ) -> None:
        """Focus the element and press a key or a chord, such as `Enter` or `Control+a`."""
        async with self._acting("press on", timeout, wait_after=not no_wait_after) as target:
            await actions.press(self._tab.devices, target, key, checked_delay(delay))

    async def focus(self, *, timeout: float | None = None) -> None:
        """Give the element the focus, and raise if it does not take it."""
        async with self._acting("focus", timeout) as target:
            await actions.focus(target)

    async def blur(self, *, timeout: float | None = None) -> None:
        """Take the focus from the element, if it has it."""
        async with self._acting("blur", timeout) as target:
            await retry(lambda: self._search.ask(Script.blur), target.seconds)

    async def select_text(self, *, force: bool = False, timeout: float | None = None) -> None:
        """Select all of its text, once it is visible."""
        async with self._acting("select the text of", timeout, force=force) as target:
            await actions.select_text(target)

    async def select_option(
        self,
        value: str | Sequence[str] | None = None,
        *,
        label: str | Sequence[str] | None = None,
        index: int | Sequence[int] | None = None,
        element: "ElementHandle | Sequence[ElementHandle] | None" = None,
        force: bool = False,
        timeout: float | None = None,
    ) -> list[str]:
        """Choose options of a `<select>`, and return the values that are now selected.

        `value` is tried as an option's value first, and then as its label. `element` takes handles
        of options. A hidden select will do if a widget stands for it, and with `force=True` any.
        """
        if (value, label, index, element) == (None,) * 4 and not self._tab.as_playwright:
            raise ValueError("Give select_option a value, a label or an index.")
        wanted: list[JSON] = [
            {kind: each}
            for kind, given in (("either", value), ("label", label), ("index", index))
            if given is not None
            for each in ([given] if isinstance(given, str | int) else given)
        ]
        for ((kind, each),) in (option.items() for option in wanted):
            if kind != "index" and not isinstance(each, str):
                raise ValueError(f"Cannot select {each!r}: expected string, got object.")
        async with self._acting("select in", timeout, force=force) as target:
            for handle in [element] if isinstance(element, Wrapper) else element or ():
                wanted.append({"key": (await state_of(handle).element()).key})
            return await actions.select_options(target, wanted)

    async def set_input_files(self, files: Files, *, timeout: float | None = None) -> None:
        """Give files to a file input, its label, or a button that opens a file chooser.

        A file is a path, or a dict with `name`, `mimeType` and bytes as its `buffer`. An input
        with `webkitdirectory` takes the path of a folder.
        """
        async with self._acting("upload to", timeout) as target:

            async def even_removed() -> Element:
                return await self._search.for_reading()

            # A chooser's input is often made on the spot and never put in the page.
            await actions.set_files(
                self._tab.devices,
                replace(target, find=even_removed) if self._search.is_handle else target,
                Upload.of(files),
                borrowed=self._tab.context.borrowed,
            )

    async def dispatch_event(
        self,
        type: str,
        event_init: Mapping[str, Any] | None = None,
        *,
        timeout: float | None = None,
    ) -> None:
        """Send the element a synthetic event, visible or not. `event_init` may hold handles.

        The event bubbles, can be cancelled and leaves shadow roots, unless `event_init` says no.
        """
        script, given = function_in("dispatch_event.js"), [type, dict(event_init or {})]
        async with self._acting(f"dispatch {type} to", timeout) as target:

            async def attempt() -> None:
                element = await self._search.for_reading()
                await run_script(self._tab, element, script, given, max(target.seconds, 1))

            await retry(attempt, target.seconds)

    async def _set_checked(
        self, checked: bool, approach: Approach, force: bool, timeout: float | None
    ) -> None:
        verb = _tried("check" if checked else "uncheck", approach.trial)
        async with self._acting(verb, timeout, force=force) as target:
            await actions.set_checked(self._tab.devices, target, approach, checked)

    @asynccontextmanager
    async def _acting(
        self,
        verb: str,
        timeout: float | None,
        *,
        force: bool | None = None,
        verify: bool = True,
        wait_after: bool | None = None,
    ) -> AsyncIterator[Target]:
        title = with_ways_out(f"{verb} {self._search.description}", force=force, verify=verify)
        async with action(self._tab, title, timeout, wait_after=wait_after) as seconds:
            try:
                yield self._search.target(seconds, force=force)
            except CDPError as error:
                if error.timed_out and self._tab.as_playwright:
                    error.args = (f"{error}{_end_of_log(error, verb, self._search.description)}",)
                raise


def tab_of(finders: Finders) -> Tab:
    return finders._tab  # noqa: SLF001


def _tried(verb: str, trial: bool) -> str:
    return f"see if it could {verb}" if trial else verb


def _end_of_log(error: CDPError, verb: str, name: str) -> str:
    """Playwright's suites know an action that ran out of time by these lines."""
    if "\nCall log:" in str(error):
        return f"\n  - retrying {verb} action"
    return f"\nCall log:\n  - waiting for {name}"
