"""Saving and restoring cookies and web storage.

Only a document of an origin can reach that origin's storage. Where the tab is elsewhere, a tab
visits an empty page that we serve ourselves. An init script would be simpler, but it would
run again after a logout.
"""

from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any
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
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.storage import cookies
from pytest_cdp.tab.storage.state_file import AREAS, checked_state, read_state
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
        async with tab.context.targets.hidden_tab(tab.context, tab) as visitor:
            origins += await _read_through_stubs(visitor, others, seconds, indexed_db)
    filled = [each for each in origins if each and any(map(each.get, (*AREAS, "indexedDB")))]
    return {"cookies": kept, "origins": filled}


async def capture_context(context: ContextState, seconds: float, *, indexed_db: bool) -> JSON:
    """Without sessionStorage, which belongs to a tab."""
    shown = {_origin_shown(tab): tab for tab in context.targets.tabs_of(context)}
    read = [await _read(tab, seconds, indexed_db) for origin, tab in shown.items() if origin]
    done = {each["origin"] for each in read if each}
    if others := [each for each in context.origins if each not in done]:
        async with context.targets.hidden_tab(context) as visitor:
            read += await _read_through_stubs(visitor, others, seconds, indexed_db)
    origins = [
        {key: value for key, value in each.items() if key != "sessionStorage"}
        for each in read
        if each and (each["localStorage"] or each.get("indexedDB"))
    ]
    return {"cookies": await cookies.read(context), "origins": origins}


async def replace_in_context(
    context: ContextState, source: StrPath | Mapping[str, Any], seconds: float
) -> None:
    where = "given as a dict" if isinstance(source, Mapping) else f"in {source}"
    state = checked_state(source) if isinstance(source, Mapping) else read_state(source)
    if not context.as_playwright and any(each["sessionStorage"] for each in state.origins):
        notice = "set_storage_state() leaves out sessionStorage; use page.load_storage_state()"
        context.targets.notices[notice] = None
    await cookies.clear(context, {})
    await cookies.write(context, state.cookies, where)
    if context.origins or state.origins:
        async with context.targets.hidden_tab(context) as visitor:
            for origin in list(context.origins):
                doomed = {"origin": origin, "storageTypes": "local_storage,indexeddb"}
                await visitor.session.send("Storage.clearDataForOrigin", doomed)
            with _refusals_named(where):
                await _write_through_stubs(visitor, state.origins, seconds)


async def restore(tab: Tab, path: StrPath, seconds: float) -> None:
    state = read_state(path)
    await cookies.write(tab.context, state.cookies, f"in {path}")
    here, url = _origin_shown(tab), tab.main.url
    others = [each for each in state.origins if each["origin"] != here]
    with _refusals_named(f"in {path}"):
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
            async with tab.context.targets.hidden_tab(tab.context, tab) as visitor:
                await _write_through_stubs(visitor, others, seconds)


@contextmanager
def _refusals_named(where: str) -> Iterator[None]:
    try:
        yield
    except EvaluationError as error:
        problem = str(error).split("\n")[0]
        raise FileFormatError(f"The web storage {where} was refused: {problem}") from None


async def _read_through_stubs(
    tab: Tab, origins: Iterable[str], seconds: float, indexed_db: bool
) -> list[JSON | None]:
    read = []
    async with _serving_stubs(tab):
        for origin in origins:
            await navigation.goto(tab, origin + STUB_PATH, "commit", seconds)
            read.append(await _read(tab, seconds, indexed_db))
    return read


async def _write_through_stubs(tab: Tab, origins: Iterable[JSON], seconds: float) -> None:
    async with _serving_stubs(tab):
        for saved in origins:
            await navigation.goto(tab, saved["origin"] + STUB_PATH, "commit", seconds)
            await _write(tab, saved, seconds)


@asynccontextmanager
async def _serving_stubs(tab: Tab) -> AsyncIterator[None]:
    # Without an icon of its own, full Chromium would ask the real site for one.
    stub = "<link rel=icon href=data:,>"
    rule = Rule(
        lambda url: url.endswith(STUB_PATH),
        lambda route: route.fulfill(body=stub, content_type="text/html"),
    )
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
