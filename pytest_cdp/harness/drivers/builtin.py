"""Our own page object, behind the driver contract."""

import os
import signal
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from pytest_cdp.api.browser import Browser
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.opening import open_browser
from pytest_cdp.api.page import Page
from pytest_cdp.base.errors import BrowserCrashed, CDPError, CommandError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.driver import Driver, ProtocolError, Refused, Reply, Snapshot, SnapshotNode
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab.dialogs import Dialog

# The suite's pages are quick, and its refusals are meant.
_SECONDS_FOR_A_TARGET = 1.5


@contextmanager
def _as_contract_errors() -> Iterator[None]:
    try:
        yield
    except (BrowserCrashed, CommandError) as error:
        raise ProtocolError(str(error)) from error
    except CDPError as error:
        raise Refused(str(error)) from error


def _snapshot(outline: Outline) -> Snapshot:
    return Snapshot(str(outline), [SnapshotNode(n.role, n.name, n.ref) for n in outline])


class PageDriver(Driver):
    """`patience` is the seconds that a target has to appear or become usable."""

    name = "pytest-cdp"

    def __init__(self, page: Page, patience: float | None = _SECONDS_FOR_A_TARGET) -> None:
        self.page = page
        self._patience = patience

    async def navigate(self, url: str) -> Reply:
        return await self._then_show(self.page.goto(url))

    async def back(self) -> Reply:
        return await self._then_show(self.page.go_back())

    async def snapshot(self) -> Snapshot:
        with _as_contract_errors():
            return _snapshot(await self.page.outline())

    async def click(self, ref: str) -> Reply:
        return await self._act(ref, lambda target: target.click(timeout=self._patience))

    async def hover(self, ref: str) -> Reply:
        return await self._act(ref, lambda target: target.hover(timeout=self._patience))

    async def fill(self, ref: str, text: str) -> Reply:
        return await self._act(ref, lambda target: target.fill(text, timeout=self._patience))

    async def type(self, ref: str | None, text: str) -> Reply:
        if ref is None:
            return await self._act(None, lambda _: self.page.keyboard.type(text))
        return await self._act(ref, lambda target: target.type(text, timeout=self._patience))

    async def press(self, ref: str | None, key: str) -> Reply:
        if ref is None:
            return await self._act(None, lambda _: self.page.keyboard.press(key))
        return await self._act(ref, lambda target: target.press(key, timeout=self._patience))

    async def select(self, ref: str, option: str) -> Reply:
        return await self._act(ref, lambda it: it.select_option(option, timeout=self._patience))

    async def drag(self, ref: str, onto: str) -> Reply:
        return await self._act(
            ref, lambda it: it.drag_to(self.page.ref(onto), timeout=self._patience)
        )

    async def upload(self, ref: str, paths: Sequence[Path]) -> Reply:
        return await self._act(ref, lambda it: it.set_input_files(paths, timeout=self._patience))

    async def download(self, ref: str, path: Path) -> None:
        with _as_contract_errors():
            async with self.page.expect_download() as expected:
                await self.page.ref(ref).click(timeout=self._patience)
            await (await expected.value).save_as(path)

    async def scroll(self, ref: str | None, dy: int) -> Reply:
        return await self._act(ref, lambda target: (target if ref else self.page).scroll(dy=dy))

    async def evaluate(self, function: str) -> Any:
        with _as_contract_errors():
            return await self.page.evaluate(function)

    async def find_text(self, text: str) -> str:
        with _as_contract_errors():
            return str(await self.page.find_by_text(text, timeout=self._patience))

    async def wait_for_text(self, text: str) -> Reply:
        seconds = self._patience and 2 * self._patience
        return await self._then_show(self.page.find_by_text(text, timeout=seconds))

    async def answer_dialog(self, ref: str, accept: bool, text: str | None = None) -> Reply:
        async def answer(dialog: Dialog) -> None:
            await (dialog.accept(text) if accept else dialog.dismiss())

        self.page.on("dialog", answer)
        try:
            return await self.click(ref)
        finally:
            self.page.remove_listener("dialog", answer)

    async def tabs(self) -> list[str]:
        return [page.url for page in self.page.context.pages]

    async def open_tab(self, url: str) -> Reply:
        with _as_contract_errors():
            self.page = await self.page.context.new_page()
        return await self.navigate(url)

    async def select_tab(self, index: int) -> Reply:
        self.page = self._tab(index)
        return await self._then_show(self.page.bring_to_front())

    async def close_tab(self, index: int) -> Reply:
        with _as_contract_errors():
            await self._tab(index).close()
        if self.page.is_closed() and self.page.context.pages:
            self.page = self.page.context.pages[-1]
        return Reply()

    async def cookies(self) -> dict[str, str]:
        with _as_contract_errors():
            return {cookie["name"]: cookie["value"] for cookie in await self.page.cookies()}

    async def clear_cookies(self) -> None:
        with _as_contract_errors():
            await self.page.clear_cookies()

    async def save_state(self, path: Path) -> None:
        with _as_contract_errors():
            await self.page.save_storage_state(path)

    async def load_state(self, path: Path) -> None:
        with _as_contract_errors():
            await self.page.load_storage_state(path)

    async def requests(self) -> str:
        return "\n".join(map(str, self.page.requests()))

    async def block(self, glob: str) -> None:
        with _as_contract_errors():
            await self.page.context.route(glob, lambda route: route.abort())

    async def console(self) -> str:
        return str(self.page.diagnostics)

    async def screenshot(self, path: Path) -> str | None:
        with _as_contract_errors():
            await self.page.screenshot(path=path)
        return None

    def _tab(self, index: int) -> Page:
        pages = self.page.context.pages
        if not 0 <= index < len(pages):
            raise Refused(f"There is no tab {index}; there are {len(pages)}.")
        return pages[index]

    async def _act(self, ref: str | None, act: Callable[[Locator], Awaitable[object]]) -> Reply:
        with _as_contract_errors():
            return Reply(_snapshot(await self.page.act_on(ref, act)))

    async def _then_show(self, call: Awaitable[object]) -> Reply:
        with _as_contract_errors():
            await call
        return Reply(await self.snapshot())


class LaunchingDriver(PageDriver):
    """Our library with no fixture. It calls `launch()` when it is to navigate with no browser."""

    has_own_browser = True

    def __init__(self, settings: Settings) -> None:
        self._patience = _SECONDS_FOR_A_TARGET
        self._settings = replace(settings, port=0, endpoint=None, user_data_dir=None)
        self._browser: Browser | None = None
        self._closing = AsyncExitStack()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._closing.aclose()

    async def navigate(self, url: str) -> Reply:
        if not (self._browser and self._browser.is_connected()):
            await self._closing.aclose()
            self._browser = await self._closing.enter_async_context(open_browser(self._settings))
            self.page = await self._browser.new_page()
        return await super().navigate(url)

    async def restart_browser(self) -> None:
        if not ((browser := self._browser) and browser.pid):
            raise ProtocolError("There is no browser to restart yet. Navigate first.")

        async def gone() -> None:
            if browser.is_connected():
                raise NotYet("The browser was killed, but is still connected", ProtocolError)

        os.kill(browser.pid, signal.SIGKILL)
        await retry(gone, self._settings.timeout)
