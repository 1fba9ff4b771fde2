"""A way to find an element, and what can be done with it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pytest_cdp.actions import Position
from pytest_cdp.api import locator as ours
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.text import TextMatch
from pytest_cdp.playwright.aria_snapshots import AriaSnapshots
from pytest_cdp.playwright.element_actions import ElementActions
from pytest_cdp.playwright.finders import ChainedFinders
from pytest_cdp.playwright.input import given
from pytest_cdp.playwright.screenshots import ElementScreenshots
from pytest_cdp.playwright.timeouts import NO_LIMIT, Milliseconds
from pytest_cdp.playwright.translation import translated, untranslated


class Locator(ElementActions, ElementScreenshots, AriaSnapshots, ChainedFinders, of=ours.Locator):
    _engine: ours.Locator

    @property
    def page(self) -> Any:
        return translated(state_of(self._engine).tab.public)

    @property
    def first(self) -> Any:
        return translated(self._engine.first)

    @property
    def last(self) -> Any:
        return translated(self._engine.last)

    @property
    def visible(self) -> Any:
        return self.filter(visible=True)

    @property
    def content_frame(self) -> Any:
        return translated(self._engine.content_frame)

    async def outline(
        self,
        *,
        max_chars: int | None = None,
        interactive: bool | None = None,
        depth: int | None = None,
        urls: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> Any:
        options = given(max_chars=max_chars, interactive=interactive, depth=depth, urls=urls)
        return await self._engine.outline(**options, **self._options(timeout))

    def nth(self, index: int) -> Any:
        return translated(self._engine.nth(index))

    def filter(
        self,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: "Locator | None" = None,
        has_not: "Locator | None" = None,
        visible: bool | None = None,
    ) -> Any:
        return translated(
            self._engine.filter(
                has_text=has_text,
                has_not_text=has_not_text,
                has=untranslated(has),
                has_not=untranslated(has_not),
                visible=visible,
            )
        )

    def and_(self, locator: "Locator") -> Any:
        return translated(self._engine.and_(untranslated(locator)))

    def or_(self, locator: "Locator") -> Any:
        return translated(self._engine.or_(untranslated(locator)))

    def within(self, locator: "Locator") -> Any:
        return translated(self._engine.within(untranslated(locator)))

    def describe(self, description: str) -> Any:
        return translated(self._engine.describe(description))

    @property
    def description(self) -> str | None:
        return self._engine.description

    async def all_text_contents(self) -> list[str]:
        return await self._engine.all_text_contents()

    async def all(self) -> Any:
        return translated(await self._engine.all())

    async def count(self) -> int:
        return await self._engine.count()

    async def all_inner_texts(self) -> list[str]:
        return await self._engine.all_inner_texts()

    async def clear(self, **options: Any) -> None:
        await self.fill("", **options)

    async def press_sequentially(self, text: str, **options: Any) -> None:
        await self.type(text, **options)

    async def drag_to(
        self,
        target: "Locator",
        *,
        force: bool | None = None,
        no_wait_after: bool | None = None,
        scroll: str | None = None,
        source_position: Position | None = None,
        steps: int | None = None,
        target_position: Position | None = None,
        timeout: Milliseconds | None = None,
        trial: bool | None = None,
    ) -> None:
        options = self._options(
            timeout,
            force=force,
            scroll=scroll,
            source_position=source_position,
            steps=steps,
            target_position=target_position,
            trial=trial,
        )
        await self._engine.drag_to(untranslated(target), **options)

    async def drop(
        self, payload: Any, *, position: Position | None = None, timeout: Milliseconds | None = None
    ) -> None:
        await self._engine.drop(payload, **self._options(timeout, position=position))

    async def blur(self, *, timeout: Milliseconds | None = None) -> None:
        await self._engine.blur(**self._options(timeout))

    async def evaluate(
        self, expression: str, arg: Any = None, *, timeout: Milliseconds | None = None
    ) -> Any:
        options = self._options(timeout)
        return translated(await self._engine.evaluate(expression, untranslated(arg), **options))

    async def evaluate_handle(
        self, expression: str, arg: Any = None, *, timeout: Milliseconds | None = None
    ) -> Any:
        given, options = untranslated(arg), self._options(timeout)
        return translated(await self._engine.evaluate_handle(expression, given, **options))

    async def evaluate_all(self, expression: str, arg: Any = None) -> Any:
        given = untranslated(arg)
        return translated(await self._engine.evaluate_all(expression, given, timeout=NO_LIMIT))

    async def element_handle(self, *, timeout: Milliseconds | None = None) -> Any:
        with waiting_for(self._engine, "attached"):
            return translated(await self._engine.element_handle(**self._options(timeout)))

    async def element_handles(self) -> Any:
        return translated(await self._engine.element_handles())

    async def wait_for(
        self, *, state: str | None = None, timeout: Milliseconds | None = None
    ) -> None:
        with waiting_for(self._engine, state or "visible"):
            await self._engine.wait_for(**self._options(timeout, state=state))

    async def wait_for_function(
        self, expression: str, *, arg: Any = None, timeout: Milliseconds | None = None
    ) -> None:
        options = self._options(timeout)
        await self._engine.wait_for_function(expression, untranslated(arg), **options)

    async def highlight(self, *, style: str | None = None) -> Any:
        return translated(await self._engine.highlight(style=style or ""))

    async def hide_highlight(self) -> None:
        await self._engine.hide_highlight()

    async def normalize(self) -> Any:
        return translated(await self._engine.normalize(**self._options(None)))

    def __repr__(self) -> str:
        return self._repr_of(self._engine)


@contextmanager
def waiting_for(locator: ours.Locator, state: str) -> Iterator[None]:
    """Suites know a wait that ran out by Playwright's last line."""
    try:
        yield
    except CDPError as error:
        if error.timed_out:
            wanted = f" to be {state}" * (state != "attached")
            log = f"waiting for {state_of(locator).description}{wanted}"
            error.args = (f"{error}\nCall log:\n  - {log}",)
        raise
