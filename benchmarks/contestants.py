"""Each single operation, as a user of each library would write it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import zendriver
from playwright.async_api import async_playwright

import pytest_cdp
from benchmarks.pages import LOOPBACK_ONLY

# As it stops, zendriver closes a socket that its listener still reads, and asyncio reports that.
logging.getLogger("asyncio").addFilter(lambda entry: "listener_loop()" not in entry.getMessage())


class Playwright:
    def __init__(self, page: Any) -> None:
        self.page = page

    async def goto(self, url: str) -> None:
        await self.page.goto(url)

    async def come_to_rest(self) -> None:
        """This runs in the page's own world, so the tool's script is still to be installed."""
        await self.page.evaluate(
            "new Promise((r) => requestAnimationFrame(() => requestIdleCallback(r)))"
        )

    async def click(self, css: str) -> None:
        await self.page.locator(css).click()

    async def fill(self, css: str, text: str) -> None:
        await self.page.locator(css).fill(text)

    async def add_one(self, number: int) -> object:
        return await self.page.evaluate("n => n + 1", number)

    async def value(self, css: str) -> object:
        return await self.page.evaluate("css => document.querySelector(css).value", css)

    async def act_by_role(self, role: str, name: str) -> None:
        found = self.page.get_by_role(role, name=name).first
        await (found.fill("Note") if role == "textbox" else found.click())

    async def outline(self) -> str:
        return str(await self.page.aria_snapshot(mode="ai"))


class Ours(Playwright):
    """The rest is spelt as Playwright spells it."""

    async def outline(self) -> str:
        return str(await self.page.outline(max_chars=0))

    async def outline_of(self, css: str) -> str:
        return str(await self.page.locator(css).outline())


class Bare(Playwright):
    """The three calls that a `fill` with real input and a read-back cannot do without."""

    def __init__(self, page: Any, session: Any) -> None:
        super().__init__(page)
        self.session = session

    async def fill(self, css: str, text: str) -> None:
        field = f"document.querySelector({css!r})"
        await self.session.send(
            "Runtime.evaluate", {"expression": f"{field}.focus(); {field}.select()"}
        )
        await self.session.send("Input.insertText", {"text": text})
        # After the page's next task, in which a framework may put the old value back.
        later = f"new Promise((resolve) => setTimeout(resolve)).then(() => {field}.value)"
        held = await self.session.send(
            "Runtime.evaluate", {"expression": later, "awaitPromise": True}
        )
        assert held["result"]["value"] == text


class Zendriver:
    """With real input, as the others; it makes no checks before or after."""

    def __init__(self, tab: Any) -> None:
        self.tab = tab

    async def goto(self, url: str) -> None:
        await self.tab.get(url)
        await self.tab.select("output")

    async def click(self, css: str) -> None:
        # Element.mouse_click() would also draw a marker, which the others do not.
        place = await (await self.tab.select(css)).get_position()
        await self.tab.mouse_click(*place.center)

    async def fill(self, css: str, text: str) -> None:
        field = await self.tab.select(css)
        await field.clear_input()
        await field.send_keys(text)

    async def add_one(self, number: int) -> object:
        return await self.tab.evaluate(f"(n => n + 1)({number})")

    async def value(self, css: str) -> object:
        return await self.tab.evaluate(f"document.querySelector({css!r}).value")


@asynccontextmanager
async def all_three(binary: str) -> AsyncIterator[dict[str, Any]]:
    async with (
        pytest_cdp.launch(chromium=binary, port=0, arg=[LOOPBACK_ONLY], timeout=120) as ours,
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=binary, args=[LOOPBACK_ONLY]) as theirs,
    ):
        zen = await zendriver.start(
            browser_executable_path=binary,
            headless=True,
            browser_args=[LOOPBACK_ONLY, "--disable-background-networking"],
        )
        try:
            yield {
                "ours": Ours(await ours.new_page()),
                "playwright": Playwright(
                    await theirs.new_page(viewport={"width": 1366, "height": 768})
                ),
                "zendriver": Zendriver(zen.main_tab),
            }
        finally:
            await zen.stop()
