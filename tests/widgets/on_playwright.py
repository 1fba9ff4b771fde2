"""The gallery's cases on Playwright, with the same Chromium. Prints those that go wrong, and a count."""

import asyncio
from importlib.metadata import version

from playwright.async_api import Error, async_playwright
from support.machine import LOOPBACK_ONLY, SHELL
from widgets.cases import CASES
from widgets.gallery import SECONDS, ByLocator, answer, fault

from pytest_cdp.harness.site.server import Server


class ByPlaywright(ByLocator):
    async def drag(self, source, target, hold=0):
        """Its drag_to cannot hold, so such a drag is made with the mouse."""
        if not hold:
            await source.drag_to(target)
            return
        await source.hover()
        await self.page.mouse.down()
        await asyncio.sleep(hold)
        for _ in range(2):
            await target.hover(force=True)
        await self.page.mouse.up()


async def main(port):
    right = 0
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=SHELL, args=[LOOPBACK_ONLY])
        for case in CASES:
            page = await browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(1000 * SECONDS)
            if wrong := await fault(case, ByPlaywright(page), port, Error):
                print(f"{case.name}: {wrong.splitlines()[0][:120]}")
            right += not wrong
            await page.close()
        await browser.close()
    libraries = len({case.library for case in CASES})
    print(
        f"Playwright {version('playwright')}: {right} of {len(CASES)} cases, on {libraries} libraries"
    )


if __name__ == "__main__":
    server = Server(answer)
    try:
        asyncio.run(main(server.port))
    finally:
        server.stop()
