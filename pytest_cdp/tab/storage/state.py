"""Saving and restoring cookies and web storage.

Only a document of an origin can reach that origin's storage. Where the tab is elsewhere, a tab
visits an empty page that we serve ourselves. An init script would be simpler, but it would
run again after a logout.
"""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from pytest_cdp.base.errors import CDPError, EvaluationError, FileFormatError
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.retry import retry
from pytest_cdp.base.text import quote
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.log import STUB_PATH
from pytest_cdp.network.routes import Rule
from pytest_cdp.network.urls import origin_of
from pytest_cdp.tab import navigation
from pytest_cdp.tab.storage import cookies
from pytest_cdp.tab.storage.state_file import AREAS, read_state
from pytest_cdp.tab.tab import Tab


async def capture(tab: Tab, seconds: float, *, all_origins: bool, indexed_db: bool) -> JSON:
    here = _origin_shown(tab)
    if here is None and not all_origins:
        raise CDPError(
            f"The tab is at {tab.main.url}, so there is no current site to save. Open the site "
            "first, or pass all_origins=True."
        )
    host = urlsplit(here or "").hostname or ""
    kept = [
        c for c in await cookies.read(tab.context) if all_origins or cookies.is_for_host(c, host)
    ]
    origins = [await _read(tab, seconds, indexed_db)] if here else []
    if all_origins and (others := [each for each in tab.context.origins if each != here]):
        async with tab.context.targets.hidden_tab(tab) as visitor, _serving_stubs(visitor):
            for origin in others:
                await navigation.goto(visitor, origin + STUB_PATH, "commit", seconds)
                origins.append(await _read(visitor, seconds, indexed_db))
    filled = [each for each in origins if each and any(map(each.get, (*AREAS, "indexedDB")))]
    return {"cookies": kept, "origins": filled}


async def restore(tab: Tab, path: StrPath, seconds: float) -> None:
    state = read_state(path)
    await cookies.write(tab.context, state.cookies, f"in {path}")
    here, url = _origin_shown(tab), tab.main.url
    others = [each for each in state.origins if each["origin"] != here]
    try:
        for saved in state.origins:
            if saved["origin"] == here:
                await _write(tab, saved, seconds)
        # sessionStorage belongs to one tab, so no other can write it.
        if others and (url == "about:blank" or any(each["sessionStorage"] for each in others)):
            await _write_through_stubs(tab, others, seconds)
            await navigation.goto(tab, url, "load", seconds)
            await retry(
                lambda: navigation.send_when_attached(tab, "Page.resetNavigationHistory"), seconds
            )
        elif others:
            async with tab.context.targets.hidden_tab(tab) as visitor:
                await _write_through_stubs(visitor, others, seconds)
    except EvaluationError as error:
        problem = str(error).split("\n")[0]
        raise FileFormatError(f"The web storage in {path} was refused: {problem}") from None


async def _write_through_stubs(tab: Tab, origins: Iterable[JSON], seconds: float) -> None:
    async with _serving_stubs(tab):
        for saved in origins:
            await navigation.goto(tab, saved["origin"] + STUB_PATH, "commit", seconds)
            await _write(tab, saved, seconds)


@asynccontextmanager
async def _serving_stubs(tab: Tab) -> AsyncIterator[None]:
    # Without an icon of its own, full Chromium would ask the real site for one.
    stub = "<link rel=icon href=data:,>"
    rule = Rule(lambda url: url.endswith(STUB_PATH), lambda route: route.fulfill(body=stub))
    tab.rules.append(rule)
    try:
        await tab.reconfigure()
        yield
    finally:
        tab.rules.remove(rule)
        await tab.reconfigure()


def _origin_shown(tab: Tab) -> str | None:
    return None if tab.main.failed else origin_of(tab.main.url)


async def _read(tab: Tab, seconds: float, indexed_db: bool) -> JSON | None:
    async def attempt() -> JSON | None:
        script = tab.main.document.script
        if (saved := await script.read_storage()) is None:
            return None
        if indexed_db:
            saved["indexedDB"], left_out = await script.read_databases()
            remedy = "the format cannot hold those"
        else:
            left_out = [f"the database {quote(name)}" for name in await script.database_names()]
            remedy = "to keep it, pass indexed_db=True"
        for what in left_out:
            notice = (
                f"a storage state leaves out {what}, in {saved['origin']}'s IndexedDB; {remedy}"
            )
            tab.context.targets.notices[notice] = None
        return saved

    return await retry(attempt, seconds)


async def _write(tab: Tab, saved: JSON, seconds: float) -> None:
    await retry(lambda: tab.main.document.script.write_storage(saved), seconds)
    if databases := saved["indexedDB"]:
        await retry(lambda: tab.main.document.script.write_databases(databases), seconds)
