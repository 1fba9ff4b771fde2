"""Faults of waiting for what never comes: a dialog's answer, a load event, a quiet page."""

import asyncio

from suite.faults.table import NO_EFFECT, fails, fault

from pytest_cdp.harness.driver import Reply
from pytest_cdp.harness.drivers.builtin import PageDriver

SHORT = 1
"""The deadline that a driver sets for its next operation, when that is the one that hangs."""

LOADED = "() => new Promise(done => document.readyState === 'complete' ? done() : onload = done)"
ANOTHER_DOCUMENT = "started => new Promise(done => performance.timeOrigin !== started && done())"
QUIET = """() => new Promise(done => {
    let timer = setTimeout(done, 300);
    new MutationObserver(() => { clearTimeout(timer); timer = setTimeout(done, 300) })
        .observe(document, {childList: true, subtree: true});
})"""
FRAMES_LOADED = """() => Promise.all([...document.querySelectorAll('[loading=lazy]')]
    .map(frame => new Promise(done => frame.onload = done)))"""


def hangs(operation):
    return fails(f"did not answer {operation}")


@fault(
    {
        "dialogs.while_loading": fails("'true' not in"),
        "dialogs.late_and_unexpected": fails("'true' not in"),
    }
)
class AcceptsDialogsFromTheStart(PageDriver):
    async def navigate(self, url):
        self.page.on("dialog", lambda dialog: dialog.accept())
        return await super().navigate(url)


@fault({"dialogs.before_unload": NO_EFFECT})
class StaysAndSaysItLeft(PageDriver):
    async def navigate(self, url):
        if self.page.url == "about:blank":
            self.page.on("dialog", lambda dialog: dialog.dismiss())
            return await super().navigate(url)
        await self.page.evaluate("url => { location = url }", url)
        return Reply()


@fault({"dialogs.from_a_script": hangs("evaluate")})
class LeavesADialogOpen(PageDriver):
    async def navigate(self, url):
        self.timeout = SHORT
        return await super().navigate(url)

    async def evaluate(self, function):
        answer = asyncio.Event()
        self.page.on("dialog", lambda dialog: answer.wait())
        try:
            return await super().evaluate(function)
        finally:
            answer.set()


@fault({"navigation.same_fragment_twice": hangs("navigate")})
class WaitsForALoadAfterEachNavigation(PageDriver):
    async def navigate(self, url):
        started, self.timeout = await self.page.evaluate("performance.timeOrigin"), SHORT
        await self.page.goto(url)
        await self.page.evaluate(ANOTHER_DOCUMENT, started)
        return Reply()


@fault({"navigation.link_to_no_content": hangs("click")})
class WaitsForAPageAfterEachLink(PageDriver):
    async def snapshot(self):
        self.timeout = SHORT
        return await super().snapshot()

    async def click(self, ref):
        started = await self.page.evaluate("performance.timeOrigin")
        await self.page.ref(ref).click()
        await self.page.evaluate(ANOTHER_DOCUMENT, started)


def waiting_before_a_snapshot(name, wait, *checks):
    """The suite's restless pages are reached by a navigation, or by a link on /checks/links."""

    class Waits(PageDriver):
        async def navigate(self, url):
            await self.page.goto(url)
            self.timeout = None if url.endswith("/links") else SHORT
            return Reply()

        async def click(self, ref):
            await self.page.ref(ref).evaluate("link => { link.click() }")
            await self.page.wait_for_url(
                lambda url: not url.endswith("/links"), wait_until="commit"
            )
            self.timeout = SHORT
            return Reply()

        async def snapshot(self):
            await wait(self.page)
            return await super().snapshot()

    Waits.__name__ = name
    fault(dict.fromkeys(checks, hangs("snapshot")))(Waits)


async def requests_ended(page):
    await page.wait_for_load_state("load")
    while any(request.duration is None for request in page.requests()):
        await asyncio.sleep(0.05)


waiting_before_a_snapshot(
    "WaitsForTheLoadEvent",
    lambda page: page.evaluate(LOADED),
    "loading.endless_frameset",
    "loading.endless_frame",
)
waiting_before_a_snapshot("WaitsForEveryRequest", requests_ended, "loading.endless_request")
waiting_before_a_snapshot(
    "WaitsForLazyFrames", lambda page: page.evaluate(FRAMES_LOADED), "loading.lazy_frame"
)
waiting_before_a_snapshot(
    "WaitsForAQuietPage", lambda page: page.evaluate(QUIET), "loading.never_still"
)
