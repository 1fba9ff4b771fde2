"""What locators and element handles can both do."""

from collections.abc import Sequence
from typing import Any

from pytest_cdp.actions import Position
from pytest_cdp.api.element_actions import tab_of
from pytest_cdp.playwright.errors import require_text
from pytest_cdp.playwright.input import given
from pytest_cdp.playwright.timeouts import Milliseconds
from pytest_cdp.playwright.translation import Translation, timeouts_of, untranslated


class ElementActions(Translation[Any]):
    """Playwright documents `no_wait_after` as having no effect, except in `click` and `press`."""

    async def click(
        self,
        *,
        button: str | None = None,
        click_count: int | None = None,
        delay: Milliseconds | None = None,
        force: bool | None = None,
        modifiers: Sequence[str] | None = None,
        no_wait_after: bool | None = None,
        position: Position | None = None,
        scroll: str | None = None,
        steps: int | None = None,
        timeout: Milliseconds | None = None,
        trial: bool | None = None,
    ) -> None:
        await self._engine.click(
            **self._options(
                timeout,
                button=button,
                click_count=click_count,
                no_wait_after=no_wait_after,
                delay=delay,
                force=force,
                modifiers=modifiers,
                position=position,
                scroll=scroll,
                steps=steps,
                trial=trial,
            )
        )

    async def dblclick(
        self,
        *,
        button: str | None = None,
        delay: Milliseconds | None = None,
        force: bool | None = None,
        modifiers: Sequence[str] | None = None,
        no_wait_after: bool | None = None,
        position: Position | None = None,
        scroll: str | None = None,
        steps: int | None = None,
        timeout: Milliseconds | None = None,
        trial: bool | None = None,
    ) -> None:
        await self._engine.dblclick(
            **self._options(
                timeout,
                button=button,
                delay=delay,
                force=force,
                modifiers=modifiers,
                position=position,
                scroll=scroll,
                steps=steps,
                trial=trial,
            )
        )

    async def tap(
        self,
        *,
        force: bool | None = None,
        modifiers: Sequence[str] | None = None,
        no_wait_after: bool | None = None,
        position: Position | None = None,
        scroll: str | None = None,
        timeout: Milliseconds | None = None,
        trial: bool | None = None,
    ) -> None:
        await self._engine.tap(
            **self._options(
                timeout,
                force=force,
                modifiers=modifiers,
                position=position,
                scroll=scroll,
                trial=trial,
            )
        )

    async def hover(
        self,
        *,
        force: bool | None = None,
        modifiers: Sequence[str] | None = None,
        no_wait_after: bool | None = None,
        position: Position | None = None,
        scroll: str | None = None,
        timeout: Milliseconds | None = None,
        trial: bool | None = None,
    ) -> None:
        await self._engine.hover(
            **self._options(
                timeout,
                force=force,
                modifiers=modifiers,
                position=position,
                scroll=scroll,
                trial=trial,
            )
        )

    async def check(
        self,
        *,
        force: bool | None = None,
        no_wait_after: bool | None = None,
        position: Position | None = None,
        scroll: str | None = None,
        timeout: Milliseconds | None = None,
        trial: bool | None = None,
    ) -> None:
        await self._engine.check(
            **self._options(timeout, force=force, position=position, scroll=scroll, trial=trial)
        )

    async def uncheck(
        self,
        *,
        force: bool | None = None,
        no_wait_after: bool | None = None,
        position: Position | None = None,
        scroll: str | None = None,
        timeout: Milliseconds | None = None,
        trial: bool | None = None,
    ) -> None:
        await self._engine.uncheck(
            **self._options(timeout, force=force, position=position, scroll=scroll, trial=trial)
        )

    async def set_checked(self, checked: bool, **options: Any) -> None:
        await (self.check if checked else self.uncheck)(**options)

    async def fill(
        self,
        value: str,
        *,
        force: bool | None = None,
        no_wait_after: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        require_text("value", value)
        await self._engine.fill(value, **self._options(timeout, force=force))

    async def type(
        self,
        text: str,
        *,
        delay: Milliseconds | None = None,
        no_wait_after: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        require_text("text", text)
        await self._engine.type(text, **self._options(timeout, delay=delay))

    async def press(
        self,
        key: str,
        *,
        delay: Milliseconds | None = None,
        no_wait_after: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        options = self._options(timeout, delay=delay, no_wait_after=no_wait_after)
        await self._engine.press(key, **options)

    async def set_input_files(
        self, files: Any, *, no_wait_after: bool | None = None, timeout: Milliseconds | None = None
    ) -> None:
        try:
            await self._engine.set_input_files(files, **self._options(timeout))
        except FileNotFoundError as error:
            # Ours is also a CDPError, which would become Playwright's Error.
            raise FileNotFoundError(*error.args) from None

    async def select_option(
        self,
        value: str | Sequence[str] | None = None,
        *,
        index: int | Sequence[int] | None = None,
        label: str | Sequence[str] | None = None,
        element: Any = None,
        force: bool | None = None,
        no_wait_after: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> Any:
        options = self._options(
            timeout, index=index, label=label, element=untranslated(element), force=force
        )
        return await self._engine.select_option(value, **options)

    async def focus(self, *, timeout: Milliseconds | None = None) -> None:
        await self._engine.focus(**self._options(timeout))

    async def select_text(
        self, *, force: bool | None = None, timeout: Milliseconds | None = None
    ) -> None:
        await self._engine.select_text(**self._options(timeout, force=force))

    async def scroll_into_view_if_needed(self, *, timeout: Milliseconds | None = None) -> None:
        await self._engine.scroll_into_view_if_needed(**self._options(timeout))

    async def dispatch_event(
        self, type: str, event_init: Any = None, *, timeout: Milliseconds | None = None
    ) -> None:
        await self._engine.dispatch_event(type, untranslated(event_init), **self._options(timeout))

    async def bounding_box(self, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.bounding_box(**self._options(timeout))

    async def is_editable(self, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.is_editable(**self._options(timeout))

    async def is_enabled(self, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.is_enabled(**self._options(timeout))

    async def is_checked(self, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.is_checked(**self._options(timeout))

    async def input_value(self, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.input_value(**self._options(timeout))

    async def inner_text(self, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.inner_text(**self._options(timeout))

    async def text_content(self, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.text_content(**self._options(timeout))

    async def inner_html(self, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.inner_html(**self._options(timeout))

    async def get_attribute(self, name: str, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.get_attribute(name, **self._options(timeout))

    async def is_disabled(self, *, timeout: Milliseconds | None = None) -> Any:
        return await self._engine.is_disabled(**self._options(timeout))

    async def is_visible(self, *, timeout: Milliseconds | None = None) -> Any:
        """Playwright documents this `timeout` as having no effect."""
        return await self._engine.is_visible()

    async def is_hidden(self, *, timeout: Milliseconds | None = None) -> bool:
        return not await self.is_visible()

    def _options(self, timeout: Milliseconds | None, **others: Any) -> dict[str, Any]:
        return given(timeout=timeouts_of(tab_of(self._engine)).seconds(timeout), **others)
