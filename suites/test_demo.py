"""The nine demo checks. Each believes the site's record and data, not what the tool replies.

With --cdp-live the sites keep no record, and the page's own state is all there is to go by.
"""

from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pytest_cdp import Driver, Refused, Site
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
LOGIN_LINK = """document.querySelector('a[href$="/login"]')"""


async def log_in_by_keyboard(driver: Driver, site: Site) -> None:
    await driver.navigate(site.url("/login"))
    username, password = await driver.evaluate(ACCOUNT)
    for field, text in (("Username", username), ("Password", password)):
        await driver.click((await driver.snapshot()).ref("textbox", field))
        await driver.type(None, text)
    await driver.press(None, "Enter")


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


@needs("navigate", "snapshot", "click", "evaluate")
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
        await cdp_driver.click((await cdp_driver.snapshot()).ref("link", name))
        assert await cdp_driver.evaluate(PATH) == links[name]
        if cdp_site.record:
            assert cdp_site.record.statuses(links[name]) == [200]


@needs("navigate", "snapshot", "click", "type", "press", "evaluate")
async def test_3_keyboard(cdp_driver: Driver, cdp_site: Site) -> None:
    """Click, type and Enter submit a login form."""
    await log_in_by_keyboard(cdp_driver, cdp_site)

    assert LOGGED_IN in await cdp_driver.evaluate(TEXT)
    if record := cdp_site.record:
        forms = [request.form for request in record.requests("/authenticate", "POST")]
        assert forms == [{"username": data.USERNAME, "password": data.PASSWORD}]
        keys = [event.key for event in record.events_of("keydown") if event.trusted]
        assert [key for key in keys if key != "Shift"] == [*data.USERNAME, *data.PASSWORD, "Enter"]


@needs(
    "navigate", "snapshot", "click", "type", "evaluate", "clear_cookies", "save_state", "load_state"
)
async def test_4_session(cdp_driver: Driver, cdp_site: Site, tmp_path: Path) -> None:
    """A saved session comes back whole, with no second login and nothing of other hosts."""
    state, elsewhere = tmp_path / "state.json", cdp_site.other_host_url("/quotes/login")
    await cdp_driver.navigate(elsewhere)
    await cdp_driver.navigate(cdp_site.url("/login"))
    username, password = await cdp_driver.evaluate(ACCOUNT)
    form = await cdp_driver.snapshot()
    await cdp_driver.type(form.ref("textbox", "Username"), username)
    await cdp_driver.type(form.ref("textbox", "Password"), password)
    await cdp_driver.click(form.ref("button", "Login"))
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
    assert other_host not in state.read_text("utf-8"), "another host's cookies were saved"


@needs("navigate", "snapshot", "click", "evaluate")
async def test_5_paging(cdp_driver: Driver, cdp_site: Site) -> None:
    """Three pages of a catalogue give exactly sixty unique books."""
    await cdp_driver.navigate(cdp_site.url("/books/"))
    titles = []
    for number in (1, 2, 3):
        if number > 1:
            await cdp_driver.click((await cdp_driver.snapshot()).ref("link", "next"))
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
    with pytest.raises(Refused):
        await cdp_driver.find_text("No such words stand on this page")


@needs("navigate", "snapshot", "click", "type", "evaluate")
async def test_8_verified_actions(cdp_driver: Driver, cdp_site: Site) -> None:
    """A click on a hidden element and typing with no field focused are refused, unsent."""
    await cdp_driver.navigate(cdp_site.url("/quotes/"))
    start = await cdp_driver.evaluate(PATH)
    link = (await cdp_driver.snapshot()).ref("link", "Login")

    for style in ("display: none", "opacity: 0"):
        await cdp_driver.evaluate(f"() => {{ {LOGIN_LINK}.style = '{style}' }}")
        with pytest.raises(Refused):
            await cdp_driver.click(link)
    with pytest.raises(Refused):
        await cdp_driver.type(None, "lost words")
    assert await cdp_driver.evaluate(PATH) == start
    if cdp_site.record:
        assert cdp_site.record.events == []

    await cdp_driver.evaluate(f"() => {{ {LOGIN_LINK}.style = '' }}")
    await cdp_driver.click((await cdp_driver.snapshot()).ref("link", "Login"))
    await cdp_driver.click((await cdp_driver.snapshot()).ref("textbox", "Username"))
    await cdp_driver.type(None, "kept")
    assert await cdp_driver.evaluate("() => document.querySelector('#username').value") == "kept"
    if record := cdp_site.record:
        assert [event.target for event in record.events_of("click")] == ["to-login", "username"]
        assert [event.key for event in record.events_of("keydown")] == list("kept")


@needs("navigate", "snapshot", "click", "type", "evaluate")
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
