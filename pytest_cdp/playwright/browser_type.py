"""Starting browsers, and the object that `sync_playwright()` and `async_playwright()` give."""

import tempfile
from collections.abc import Mapping
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, NoReturn

from pytest_cdp.api.opening import open_browser
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.precedence import resolve
from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher.find import find_browser
from pytest_cdp.playwright import lacking
from pytest_cdp.playwright.browser import Browser
from pytest_cdp.playwright.context import BrowserContext
from pytest_cdp.playwright.context_options import adopt_options, as_settings
from pytest_cdp.playwright.devices import Devices
from pytest_cdp.playwright.errors import unsupported
from pytest_cdp.playwright.launch_options import KEYWORDS, as_launch
from pytest_cdp.playwright.request_context import APIRequest
from pytest_cdp.playwright.selectors import Selectors
from pytest_cdp.playwright.timeouts import Milliseconds, as_seconds
from pytest_cdp.playwright.translation import Translation, engine_of, translated
from pytest_cdp.tab import runner
from pytest_cdp.tab.journal import SlowMotion


class BrowserType(Translation[None]):
    def __init__(self, name: str, browsers: list[Browser]) -> None:
        super().__init__(None)
        self._name = name
        self._browsers = browsers

    def __repr__(self) -> str:
        return f"<BrowserType name={self._name}>"

    @property
    def name(self) -> str:
        return self._name

    @property
    def executable_path(self) -> str:
        self._require_chromium("executable_path")
        return find_browser(_run_settings()[0])[0]

    async def launch(self, **options: Any) -> Browser:
        self._require_chromium("launch")
        for keyword in _given(options).keys() - KEYWORDS:
            raise lacking.error_for(f"BrowserType.launch({keyword}=)")
        return await self._open(_given(options), {})

    async def launch_persistent_context(
        self, user_data_dir: StrPath, **options: Any
    ) -> BrowserContext:
        self._require_chromium("launch_persistent_context")
        of_launch = {name: value for name, value in _given(options).items() if name in KEYWORDS}
        of_context = {name: value for name, value in options.items() if name not in KEYWORDS}
        # An empty path asks for a profile that is thrown away, which any browser of ours has.
        profile = {"user_data_dir": user_data_dir or None}
        browser = await self._open(of_launch, as_settings(of_context, _run_settings()[0]) | profile)
        browser._hidden = []  # noqa: SLF001
        context = browser.contexts[0]
        context._after_close = browser.close  # noqa: SLF001
        await adopt_options(context, of_context)
        await context.new_page()
        return context

    async def connect_over_cdp(
        self,
        endpoint_url: str,
        *,
        timeout: Milliseconds | None = None,
        slow_mo: Milliseconds | None = None,
    ) -> Browser:
        self._require_chromium("connect_over_cdp")
        options = _given({"timeout": timeout, "slow_mo": slow_mo})
        browser = await self._open(options, {"endpoint": endpoint_url}, existing_tabs=True)
        browser._hidden.remove(engine_of(browser).default_context)  # noqa: SLF001
        return browser

    async def connect(self, endpoint: str | None = None, **options: Any) -> NoReturn:
        """It is here, and not just missing, because suites look at its signature."""
        raise lacking.error_for("BrowserType.connect")

    def _require_chromium(self, member: str) -> None:
        if self._name != "chromium":
            raise unsupported(
                f"{self._name}.{member}: it drives only Chromium",
                f"Use --browser chromium, and run the {self._name} tests without --cdp-playwright.",
            )

    async def _open(
        self, options: Mapping[str, Any], more: dict[str, Any], *, existing_tabs: bool = False
    ) -> Browser:
        run, worker = _run_settings()
        given, tweaks = as_launch(options, run)
        self._browsers[:] = [each for each in self._browsers if each.is_connected()]
        if self._browsers:
            given["port"] = 0
        async with AsyncExitStack() as resources:
            # Playwright's downloads are temporary, and the test saves those that it wants.
            given["downloads_path"] = Path(
                options.get("downloads_path")
                or run.downloads_path
                or options.get("artifacts_dir")
                or resources.enter_context(tempfile.TemporaryDirectory(prefix="pytest-cdp-files-"))
            )
            engine = await resources.enter_async_context(
                open_browser(
                    run.updated(given | more),
                    worker=worker,
                    existing_tabs=existing_tabs,
                    as_playwright=True,
                    tweaks=tweaks,
                )
            )
            targets, _, process = state_of(engine)
            if process:
                # It may stay for the whole run, beside tests that start browsers of their own.
                process.lend_port(lambda: None)
            if pause := options.get("slow_mo"):
                targets.events.on("tab", SlowMotion(as_seconds(pause)).follow)
            if runner.current:
                await runner.current.adopt(engine, {})
            browser: Browser = translated(engine)
            browser._type, browser._resources = self, resources.pop_all()  # noqa: SLF001
        self._browsers.append(browser)
        return browser


class Playwright(Translation[None]):
    def __init__(self) -> None:
        super().__init__(None)
        self._browsers: list[Browser] = []
        names = ("chromium", "firefox", "webkit")
        self._types = {name: BrowserType(name, self._browsers) for name in names}
        self._devices = Devices()
        self._selectors = Selectors()
        self._request = APIRequest(lambda: _run_settings()[0])

    def __getitem__(self, name: str) -> BrowserType:
        if name not in self._types:
            raise ValueError(f"Invalid browser {name}. There are: {', '.join(self._types)}.")
        return self._types[name]

    @property
    def chromium(self) -> BrowserType:
        return self["chromium"]

    @property
    def firefox(self) -> BrowserType:
        return self["firefox"]

    @property
    def webkit(self) -> BrowserType:
        return self["webkit"]

    @property
    def devices(self) -> dict[str, dict[str, Any]]:
        return self._devices

    @property
    def selectors(self) -> Selectors:
        return self._selectors

    @property
    def request(self) -> APIRequest:
        return self._request

    async def stop(self) -> None:
        async with AsyncExitStack() as closing:
            closing.push_async_callback(self._request._dispose_all)  # noqa: SLF001
            while self._browsers:
                closing.push_async_callback(self._browsers.pop().close)


class PlaywrightContextManager:
    """What `async_playwright()` gives."""

    async def start(self) -> Playwright:
        self._playwright = Playwright()
        return self._playwright

    async def __aenter__(self) -> Playwright:
        return await self.start()

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, Exception) and runner.current:
            await runner.current.failing(error)
        await self._playwright.stop()


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _run_settings() -> tuple[Settings, int]:
    return runner.current.launch_settings() if runner.current else (resolve(), 0)
