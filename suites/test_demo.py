"""The nine demo checks. Each believes the site's record and data, not what the tool replies.

With --cdp-live the sites keep no record, and the page's own state is all there is to go by.
"""

from collections.abc import Awaitable
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pytest_cdp import Driver, Site
from pytest_cdp.harness.driver import Reply
from pytest_cdp.harness.judging import Policy, is_refused, takes_effect
from pytest_cdp.harness.site import data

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


@needs("navigate", "snapshot", "refs", "click", "evaluate")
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
        assert await cdp_driver.evaluate(PATH) == links[name]


@needs("navigate", "click", "type", "press", "evaluate")
async def test_3_keyboard(cdp_driver: Driver, cdp_site: Site) -> None:
    """Click, type and Enter submit a login form."""
    await cdp_driver.navigate(cdp_site.url("/login"))
    username, password = await cdp_driver.evaluate(ACCOUNT)
    for field, text in (("Username", username), ("Password", password)):
        await cdp_driver.click(await cdp_driver.locate("textbox", field))
        await cdp_driver.type(None, text)
    await leads_to(cdp_driver.press(None, "Enter"), cdp_site, "/secure")

    assert LOGGED_IN in await cdp_driver.evaluate(TEXT)
    if record := cdp_site.record:
        forms = [request.form for request in record.requests("/authenticate", "POST")]
        assert forms == [{"username": data.USERNAME, "password": data.PASSWORD}]
        assert record.keys() == [*data.USERNAME, *data.PASSWORD, "Enter"]


@needs("navigate", "click", "type", "evaluate", "clear_cookies", "save_state", "load_state")
async def test_4_session(cdp_driver: Driver, cdp_site: Site, tmp_path: Path) -> None:
    """A saved session comes back whole, with no second login and nothing of other hosts."""
    state, elsewhere = tmp_path / "state.json", cdp_site.other_host_url("/quotes/login")
    await cdp_driver.navigate(elsewhere)
    await cdp_driver.navigate(cdp_site.url("/login"))
    username, password = await cdp_driver.evaluate(ACCOUNT)
    await cdp_driver.type(await cdp_driver.locate("textbox", "Username"), username)
    await cdp_driver.type(await cdp_driver.locate("textbox", "Password"), password)
    button = await cdp_driver.locate("button", "Login", "#login button")
    await leads_to(cdp_driver.click(button), cdp_site, "/secure")
    assert await cdp_driver.evaluate(PATH) == "/secure"
    await cdp_driver.save_state(state)

    await cdp_driver.clear_cookies()
    await cdp_driver.navigate(cdp_site.url("/secure"))
    assert await cdp_driver.evaluate(PATH) == "/login", "the secure page opened with no session"

    await cdp_driver.load_state(state)
    await cdp_driver.navigate(cdp_site.url("/secure"))
    assert await cdp_driver.evaluate(PATH) == "/secure", "the session was not restored"
    assert "session=" not in await cdp_driver.evaluate("() => document.cookie"), "HttpOnly is lost"
    if record := cdp_site.record:
        assert record.statuses("/secure") == [200, 303, 200]
        assert len(record.requests("/authenticate", "POST")) == 1
    other_host = str(urlsplit(elsewhere).hostname)
    with Policy() as policy, policy.point("other hosts' cookies"):
        assert other_host not in state.read_text("utf-8"), "another host's cookies were saved"


@needs("navigate", "click", "evaluate")
async def test_5_paging(cdp_driver: Driver, cdp_site: Site) -> None:
    """Three pages of a catalogue give exactly sixty unique books."""
    await cdp_driver.navigate(cdp_site.url("/books/"))
    titles = []
    for number in (1, 2, 3):
        if number > 1:
            await cdp_driver.click(await cdp_driver.locate("link", "next", ".pager .next a"))
        assert (await cdp_driver.evaluate(PAGER)).startswith(f"Page {number} of")
        titles += await cdp_driver.evaluate(BOOKS)

    assert len(titles) == len(set(titles)) == 60
    if cdp_site.record:
        assert titles == [book.title for book in data.BOOKS[:60]]


@needs("navigate", "evaluate", "save_state", "load_state")
async def test_6_session_storage(cdp_driver: Driver, cdp_site: Site, tmp_path: Path) -> None:
    """sessionStorage is saved, and comes back after it was cleared."""
    state, read = tmp_path / "state.json", "() => sessionStorage.getItem('basket')"
    await cdp_driver.navigate(cdp_site.url("/"))
    await cdp_driver.evaluate("() => sessionStorage.setItem('basket', 'three pears')")
    await cdp_driver.save_state(state)

    await cdp_driver.evaluate("() => sessionStorage.clear()")
    assert await cdp_driver.evaluate(read) is None

    await cdp_driver.load_state(state)
    await cdp_driver.navigate(cdp_site.url("/"))
    assert await cdp_driver.evaluate(read) == "three pears"


@needs("navigate", "evaluate", "find_text")
async def test_7_honest_search(cdp_driver: Driver, cdp_site: Site) -> None:
    """Text that is there is found; text that is not is an error, not an empty result."""
    await cdp_driver.navigate(cdp_site.url("/quotes/"))
    author = await cdp_driver.evaluate("() => document.querySelector('.author').textContent")
    if cdp_site.record:
        assert author == data.QUOTES[0]["author"]

    assert author in await cdp_driver.find_text(author)
    await is_refused(cdp_driver.find_text("No such words stand on this page"))


@needs("navigate", "click", "type", "evaluate")
async def test_8_verified_actions(cdp_driver: Driver, cdp_site: Site) -> None:
    """A click on a hidden element and typing with no field focused are refused, unsent."""

    def events() -> list[object]:
        return [(e.type, e.target) for e in cdp_site.record.events] if cdp_site.record else []

    async def click_with_style(style: str) -> None:
        await cdp_driver.navigate(cdp_site.url("/quotes/"))
        start = await cdp_driver.evaluate(PATH)
        link = await cdp_driver.locate("link", "Login", LOGIN)
        await cdp_driver.evaluate(
            f"() => {{ document.querySelector('{LOGIN}').style = '{style}' }}"
        )
        await is_refused(cdp_driver.click(link), events)
        assert await cdp_driver.evaluate(PATH) == start

    await click_with_style("display: none")

    await cdp_driver.navigate(cdp_site.url("/quotes/"))
    link = await cdp_driver.locate("link", "Login", LOGIN)
    await leads_to(cdp_driver.click(link), cdp_site, "/quotes/login")
    await cdp_driver.click(await cdp_driver.locate("textbox", "Username"))
    await cdp_driver.type(None, "kept")
    assert await cdp_driver.evaluate("() => document.querySelector('#username').value") == "kept"
    if record := cdp_site.record:
        assert record.clicks() == ["to-login", "username"]
        assert record.keys() == list("kept")

    with Policy() as policy:
        with policy.point("typing with no focus"):
            await cdp_driver.navigate(cdp_site.url("/quotes/"))
            await is_refused(cdp_driver.type(None, "lost"), events)
        with policy.point("opacity 0"):
            await click_with_style("opacity: 0")


@needs("navigate", "snapshot", "refs", "click", "type", "evaluate")
async def test_9_perceive_and_act(cdp_driver: Driver, cdp_site: Site) -> None:
    """A whole login by ref alone, each action's reply showing the page as it now is."""
    await cdp_driver.navigate(cdp_site.url("/login"))
    username, password = await cdp_driver.evaluate(ACCOUNT)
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
    assert await cdp_driver.evaluate(PATH) == "/login"
    if record := cdp_site.record:
        assert len(record.requests("/authenticate", "POST")) == len(record.requests("/logout")) == 1
