"""The older forms that find by a selector, such as `query_selector`, which handles have too."""

from dataclasses import replace
from typing import Any

from pytest_cdp.api.element_actions import tab_of
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.playwright.errors import Error
from pytest_cdp.playwright.locator import waiting_for
from pytest_cdp.playwright.timeouts import NO_LIMIT, Milliseconds
from pytest_cdp.playwright.translation import Translation, timeouts_of, translated, untranslated


class SelectorQueries(Translation[Any]):
    async def query_selector(self, selector: str, *, strict: bool | None = None) -> Any:
        return translated(await self._located(selector, strict).element_handle_or_none())

    async def query_selector_all(self, selector: str) -> Any:
        return translated(await self._engine.locator(selector).element_handles())

    async def eval_on_selector(
        self, selector: str, expression: str, arg: Any = None, *, strict: bool | None = None
    ) -> Any:
        handle = await self._located(selector, strict).element_handle_or_none()
        if handle is None:
            raise Error(f'Failed to find element matching selector "{selector}"')
        try:
            value = await handle.evaluate(expression, untranslated(arg), timeout=NO_LIMIT)
        finally:
            await handle.dispose()
        return translated(value)

    async def eval_on_selector_all(self, selector: str, expression: str, arg: Any = None) -> Any:
        return await translated(self._engine.locator(selector)).evaluate_all(expression, arg)

    async def wait_for_selector(
        self,
        selector: str,
        *,
        state: str | None = None,
        strict: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> Any:
        locator, state = self._located(selector, strict), state or "visible"
        seconds = timeouts_of(tab_of(locator)).seconds(timeout)
        with waiting_for(locator, state):
            if state in ("attached", "visible"):
                return translated(await locator.element_handle(state=state, timeout=seconds))
            await locator.wait_for(state=state, timeout=seconds)
            return None

    def _located(self, selector: str, strict: bool | None) -> Locator:
        """Unless it is strict, a selector stands for the first of its matches."""
        found: Locator = self._engine.locator(selector)
        if strict is None:
            strict = translated(tab_of(found).public).context._strict_selectors  # noqa: SLF001
        if strict:
            return found
        return Locator(replace(state_of(found.first), description=state_of(found).description))
