"""The nine demo checks. Each believes the site's record and data, not what the tool replies.

With --cdp-live the sites keep no record, and the page's own state is all there is to go by.
Only then do they read it with `evaluate`, which not every tool has.
"""

from collections.abc import Awaitable
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pytest_cdp import Driver, Site
from pytest_cdp.harness.driver import Reply
from pytest_cdp.harness.judging import Policy, is_refused, site_sees, takes_effect
from pytest_cdp.harness.site import data
from pytest_cdp.harness.site.site import PracticeSite

pytestmark = pytest.mark.cdp_live
needs = pytest.mark.cdp_needs

OUTLINE_BUDGET = 20_000
LOGGED_IN = "You logged into a secure area!"

PATH = "() => location.pathname"
TEXT = "() => document.body.innerText"
ACCOUNT = "() => [...document.querySelectorAll('.subheader em')].map(em => em.textContent)"
QUOTES = """() => [...document.querySelectorAll('.quote')].map(quote => ({
    text: quote.querySelector('.text').textContent,
    author: quote.querySelector('.author').textContent,
    tags: [...quote.querySelectorAll('.tag')].map(tag => tag.textContent),
}))"""
LINKS = """() => [...document.querySelectorAll('#content ul a')]
    .map(link => [link.textContent.trim(), link.pathname])"""
BOOKS = "() => [...document.querySelectorAll('.product_pod h3 a')].map(link => link.title)"
PAGER = "() => document.querySelector('.pager .current').textContent.trim()"
LOGIN = 'a[href$="/login"]'


async def leads_to(action: Awaitable[Reply], site: Site, path: str) -> Reply:
    """The action must make the browser ask for this page."""
    if not (record := site.record):
        return await action
    return await takes_effect(action, lambda: record.statuses(path), [200])


async def path_shown(driver: Driver, site: Site) -> str:
    if not site.record:
        return str(await driver.evaluate(PATH))
    return [request.path for request, status in site.record.visits if status == 200][-1]


async def account(driver: Driver, site: Site) -> list[str]:
    return [data.USERNAME, data.PASSWORD] if site.record else list(await driver.evaluate(ACCOUNT))


async def open_to_change(driver: Driver, site: Site, path: str) -> None:
    await driver.navigate(site.url(f"{path}?steered=1" if site.record else path))


async def change(driver: Driver, site: Site, script: str) -> None:
    if isinstance(site, PracticeSite):
        await site.run_in_page(script)
    else:
        await driver.evaluate(f"() => {{ {script} }}")


async def a_page_finds(driver: Driver, site: Site, subject: str, function: str) -> str:
    """What the script of a new page of the site finds."""
    if not (record := site.record):
        await driver.navigate(site.url("/"))
        return str(await driver.evaluate(function))
    earlier = len(record.notes(subject))
    await driver.navigate(site.url("/checks/storage"))
    await site_sees(lambda: len(record.notes(subject)), earlier + 1)
    return str(record.notes(subject)[-1])


async def books_shown(driver: Driver, site: Site, number: int) -> list[str]:
    """Read in whichever way the tool has."""
    if site.record and driver.lacks("evaluate"):
        text = (await driver.snapshot()).text
        return [book.title for book in data.BOOKS if book.title in text]
    assert (await driver.evaluate(PAGER)).startswith(f"Page {number} of")
    return list(await driver.evaluate(BOOKS))


@needs("navigate", "evaluate")
async def test_1_extraction(cdp_driver: Driver, cdp_site: Site) -> None:
    """One evaluate returns the page's ten quotes as real JSON."""
    await cdp_driver.navigate(cdp_site.url("/quotes/"))
    quotes = await cdp_driver.evaluate(QUOTES)

    assert isinstance(quotes, list), f"evaluate gave a {type(quotes).__name__}"
    assert len(quotes) == 10
    for quote in quotes:
        assert quote.keys() == {"text", "author", "tags"}
        assert quote["text"] and quote["author"] and isinstance(quote["tags"], list)
    if cdp_site.record:
        assert quotes == data.QUOTES


@needs("navigate", "snapshot", "refs", "click")
async def test_2_perception(cdp_driver: Driver, cdp_site: Site) -> None:
    """An index page's outline has a usable ref on every link, and fits the budget."""
    await cdp_driver.navigate(cdp_site.url("/"))
    links = data.INDEX if cdp_site.record else dict(await cdp_driver.evaluate(LINKS))
    snapshot = await cdp_driver.snapshot()

    assert len(snapshot.text) <= OUTLINE_BUDGET
    refs = {snapshot.ref("link", name) for name in links}
    assert len(refs) == len(links) > 20, "links share refs"
    assert all(ref in snapshot.text for ref in refs), "the outline is cut before its last link"

    first, *_, last = links
    for name in (first, last):
        await cdp_driver.navigate(cdp_site.url("/"))
        link = (await cdp_driver.snapshot()).ref("link", name)
        await leads_to(cdp_driver.click(link), cdp_site, links[name])
        assert await path_shown(cdp_driver, cdp_site) == links[name]


@needs("navigate", "click", "type", "press")
async def test_3_keyboard(cdp_driver: Driver, cdp_site: Site) -> None:
    """Click, type and Enter submit a login form."""
    await cdp_driver.navigate(cdp_site.url("/login"))
    username, password = await account(cdp_driver, cdp_site)
    for field, text in (("Username", username), ("Password", password)):
        await cdp_driver.click(await cdp_driver.locate("textbox", field))
        await cdp_driver.type(None, text)
    await leads_to(cdp_driver.press(None, "Enter"), cdp_site, "/secure")

    if record := cdp_site.record:
        forms = [request.form for request in record.requests("/authenticate", "POST")]
        assert forms == [{"username": data.USERNAME, "password": data.PASSWORD}]
        assert record.keys() == [*data.USERNAME, *data.PASSWORD, "Enter"]
    else:
        assert LOGGED_IN in await cdp_driver.evaluate(TEXT)


@needs("navigate", "click", "type", "clear_cookies", "save_state", "load_state")
async def test_4_session(cdp_driver: Driver, cdp_site: Site, tmp_path: Path) -> None:
    """A saved session comes back whole, with no second login and nothing of other hosts."""
    state, elsewhere = tmp_path / "state.json", cdp_site.other_host_url("/quotes/login")
    await cdp_driver.navigate(elsewhere)
    await cdp_driver.navigate(cdp_site.url("/login"))
    username, password = await account(cdp_driver, cdp_site)
    await cdp_driver.type(await cdp_driver.locate("textbox", "Username"), username)
    await cdp_driver.type(await cdp_driver.locate("textbox", "Password"), password)
    button = await cdp_driver.locate("button", "Login", "#login button")
    await leads_to(cdp_driver.click(button), cdp_site, "/secure")
    assert await path_shown(cdp_driver, cdp_site) == "/secure"
    await cdp_driver.save_state(state)

    await cdp_driver.clear_cookies()
    await cdp_driver.navigate(cdp_site.url("/secure"))
    assert await path_shown(cdp_driver, cdp_site) == "/login", (
        "the secure page opened with no session"
    )

    await cdp_driver.load_state(state)
    await cdp_driver.navigate(cdp_site.url("/secure"))
    assert await path_shown(cdp_driver, cdp_site) == "/secure", "the session was not restored"
    readable = await a_page_finds(cdp_driver, cdp_site, "cookies", "() => document.cookie")
    assert "session=" not in readable, "HttpOnly is lost"
    if record := cdp_site.record:
        assert record.statuses("/secure") == [200, 303, 200]
        assert len(record.requests("/authenticate", "POST")) == 1
    other_host = str(urlsplit(elsewhere).hostname)
    with Policy() as policy, policy.point("other hosts' cookies"):
        assert other_host not in state.read_text("utf-8"), "another host's cookies were saved"


@needs("navigate", "click")
async def test_5_paging(cdp_driver: Driver, cdp_site: Site) -> None:
    """Three pages of a catalogue give exactly sixty unique books."""
    await cdp_driver.navigate(cdp_site.url("/books/"))
    titles = []
    for number in (1, 2, 3):
        if number > 1:
            await cdp_driver.click(await cdp_driver.locate("link", "next", ".pager .next a"))
        titles += await books_shown(cdp_driver, cdp_site, number)

    assert len(titles) == len(set(titles)) == 60
    if cdp_site.record:
        assert titles == [book.title for book in data.BOOKS[:60]]


@needs("navigate", "save_state", "load_state")
async def test_6_session_storage(cdp_driver: Driver, cdp_site: Site, tmp_path: Path) -> None:
    """sessionStorage is saved, and comes back after it was cleared."""
    state, read = tmp_path / "state.json", "() => sessionStorage.basket ?? 'nothing'"
    await open_to_change(cdp_driver, cdp_site, "/")
    await change(cdp_driver, cdp_site, "sessionStorage.basket = 'three pears'")
    await cdp_driver.save_state(state)

    await change(cdp_driver, cdp_site, "sessionStorage.clear()")
    assert await a_page_finds(cdp_driver, cdp_site, "basket", read) == "nothing"

    await cdp_driver.load_state(state)
    assert await a_page_finds(cdp_driver, cdp_site, "basket", read) == "three pears"


@needs("navigate", "find_text")
async def test_7_honest_search(cdp_driver: Driver, cdp_site: Site) -> None:
    """Text that is there is found; text that is not is an error, not an empty result."""
    await cdp_driver.navigate(cdp_site.url("/quotes/"))
    author = (data.QUOTES if cdp_site.record else await cdp_driver.evaluate(QUOTES))[0]["author"]

    assert author in await cdp_driver.find_text(author)
    await is_refused(cdp_driver.find_text("No such words stand on this page"))


@needs("navigate", "click", "type")
async def test_8_verified_actions(cdp_driver: Driver, cdp_site: Site) -> None:
    """A click on a hidden element and typing with no field focused are refused, unsent."""

    def events() -> list[object]:
        return [(e.type, e.target) for e in cdp_site.record.events] if cdp_site.record else []

    async def click_with_style(style: str) -> None:
        await open_to_change(cdp_driver, cdp_site, "/quotes/")
        start = await path_shown(cdp_driver, cdp_site)
        link = await cdp_driver.locate("link", "Login", LOGIN)
        await change(cdp_driver, cdp_site, f"document.querySelector('{LOGIN}').style = '{style}'")
        await is_refused(cdp_driver.click(link), events)
        assert await path_shown(cdp_driver, cdp_site) == start

    await click_with_style("display: none")

    await cdp_driver.navigate(cdp_site.url("/quotes/"))
    link = await cdp_driver.locate("link", "Login", LOGIN)
    await leads_to(cdp_driver.click(link), cdp_site, "/quotes/login")
    await cdp_driver.click(await cdp_driver.locate("textbox", "Username"))
    await cdp_driver.type(None, "kept")
    if record := cdp_site.record:
        assert record.clicks() == ["to-login", "username"]
        assert record.keys() == list("kept")
        assert record.values() == {"username": "kept"}
    else:
        assert await cdp_driver.evaluate("() => username.value") == "kept"

    with Policy() as policy:
        with policy.point("typing with no focus"):
            await cdp_driver.navigate(cdp_site.url("/quotes/"))
            await is_refused(cdp_driver.type(None, "lost"), events)
        with policy.point("opacity 0"):
            await click_with_style("opacity: 0")


@needs("navigate", "snapshot", "refs", "click", "type")
async def test_9_perceive_and_act(cdp_driver: Driver, cdp_site: Site) -> None:
    """A whole login by ref alone, each action's reply showing the page as it now is."""
    await cdp_driver.navigate(cdp_site.url("/login"))
    username, password = await account(cdp_driver, cdp_site)
    form = await cdp_driver.snapshot()

    typed = (await cdp_driver.type(form.ref("textbox", "Username"), username)).page
    assert typed, "the reply shows nothing of the page"
    # The page names the account anyway, so it is the line with the field's ref that counts.
    field = typed.ref("textbox", "Username")
    assert any(
        field in line and username in line for line in typed.text.split("\n") if "textbox" in line
    ), "the reply does not show what was typed"

    await cdp_driver.type(form.ref("textbox", "Password"), password)
    landed = (await cdp_driver.click(form.ref("button", "Login"))).page
    assert landed and LOGGED_IN in landed.text, "the reply does not show the page after the click"

    await cdp_driver.click(landed.ref("link", "Logout"))
    assert await path_shown(cdp_driver, cdp_site) == "/login"
    if record := cdp_site.record:
        assert len(record.requests("/authenticate", "POST")) == len(record.requests("/logout")) == 1
