"""The same scenarios on us and on Playwright. The outcomes agree, or the manual says how they differ."""

from pathlib import Path

import pytest
import pytest_asyncio
from differential import acting, finding, web_platform
from playwright.async_api import Error, async_playwright
from support.machine import LOOPBACK_ONLY, SHELL

from pytest_cdp import CDPError, launch

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

MANUAL = " ".join((Path(__file__).parents[2] / "docs/from-playwright.md").read_text().split())
SECONDS = 3
USUAL = {"viewport": {"width": 1366, "height": 768}, "locale": "en-US", "timezone_id": "UTC"}

# For each scenario that differs, the words of the manual that say so.
DIFFERENCES = {
    "click at opacity 0": "A transparent element counts as hidden",
    "visibility of a box around a float": "with no size of its own is visible",
    "fill past maxlength": "`fill` and `type` read the text back",
    "typing_with_no_focus": "`keyboard.type` raises when nothing that takes keys has the focus",
    "type": "A character that is not on a US keyboard",
    "press é": "A character that is not on a US keyboard",
    "type into text": "adds to the end",
    "press Shift+a": "`Shift+a` gives `A`",
    "press Numpad1": "NumLock is on",
    "press AltGraph": "`AltGraph` has the code `AltRight`",
    "select none": "`select_option([])`",
    "evaluate new Set([1])": "A `Set` becomes a list and a `Map` a dict",
    "evaluate new Map([['a', 1]])": "A `Set` becomes a list and a `Map` a dict",
    "evaluate new URL('http://a.test/b')": "A `URL` becomes a string",
    "evaluate document.body": "An element or a function becomes a label",
    "evaluate ({toJSON: () => 1, a: 2})": "An element or a function becomes a label",
    "forward_to_nowhere": "`go_back()` and `go_forward()` raise",
    "going_to_no_content": "a download or a 204 returns the response",
    "fulfill with json": "`fulfill(json=)` adds `; charset=utf-8`",
    "fulfill with text": "with no type is `text/html`",
    "a_route_and_a_redirect": "every hop of a redirect",
    "the_path_of_a_cookie": "has the path `/`",
    "an_accepted_prompt": "sends a prompt's default value",
    "a_page_error": "starts with its class",
    "scrollbars": "Scrollbars take 15 px",
}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browsers(tmp_path_factory):
    output = tmp_path_factory.mktemp("output")
    async with (
        launch(chromium=SHELL, arg=[LOOPBACK_ONLY], port=0, timeout=SECONDS, output=output) as ours,
        async_playwright() as playwright,
    ):
        yield ours, await playwright.chromium.launch(executable_path=SHELL, args=[LOOPBACK_ONLY])


@pytest.mark.parametrize(
    "scenario", acting.SCENARIOS + web_platform.SCENARIOS, ids=lambda each: each.name
)
async def test_scenario(browsers, web, scenario):
    contexts = [await each.new_context(**USUAL | scenario.settings) for each in browsers]
    contexts[1].set_default_timeout(1000 * SECONDS)
    ours, theirs = [
        await scenario.outcome(await context.new_page(), web, (CDPError, ValueError, Error))
        for context in contexts
    ]
    for context in contexts:
        await context.close()
    if scenario.name in DIFFERENCES:
        assert ours != theirs and DIFFERENCES[scenario.name] in MANUAL
    else:
        assert ours == theirs


IN_PAGE_ORDER = "Matches are in the order of the page"
LOCATOR_DIFFERENCES = {
    "page.locator('text=/Desk lamp/')": "A pattern is matched against collapsed white space",
    r'page.get_by_text(re.compile(r"^Caf\w"))': "know every alphabet",
    "page.locator('b >> ../..')": IN_PAGE_ORDER,
    "page.locator('.card > p')": IN_PAGE_ORDER,
    "page.locator('.card > *')": IN_PAGE_ORDER,
    "page.locator('p')": IN_PAGE_ORDER,
    """page.locator('id="city"')""": "may be in quotes",
    """page.locator('data-testid="rug"')""": "may be in quotes",
    "page.locator('*css=article >> text=Rug')": "works with `nth()`",
    "page.locator('section >> *css=article >> button')": "works with `nth()`",
    "page.locator('h3:below(h1)')": "the other layout selectors raise",
    'page.get_by_role("menuitem")': "What is inert or behind a modal dialog",
    "page.locator('nth=first')": "`nth=` with no number raises",
    """page.locator('h2:has-text("Rug")')""": "includes what its slots show",
    "page.locator('button >> ..')": "leads to the host",
    "page.locator('role=heading[level=4]')": "`aria-level` counts on `h1` to `h6`",
    'page.get_by_role("form")': "A form needs no name",
    'page.get_by_role("checkbox", checked=False)': "`checked=False` matches a mixed box",
    'page.get_by_role("listitem", name="One")': "`name=` matches the text of a list item",
    'page.frame_locator("#two").locator("p").or_(page.locator("a"))': "a locator of another frame",
}


@pytest.mark.timeout(300)
@pytest.mark.parametrize("name", finding.PAGES)
async def test_locators_find_the_same_elements(browsers, web, name):
    web.pages["/"], locators = finding.PAGES[name]
    pages = [await each.new_page() for each in browsers]
    for page in pages:
        await page.goto(web.url())
    for written in locators:
        errors = (CDPError, ValueError, Error)
        ours, theirs = [await finding.matches(page, written, errors) for page in pages]
        if written in LOCATOR_DIFFERENCES:
            assert ours != theirs and LOCATOR_DIFFERENCES[written] in MANUAL, written
        else:
            assert ours == theirs, written
    for page in pages:
        await page.close()


STORE = """async () => {
    const opening = indexedDB.open('shop', 3);
    opening.onupgradeneeded = () => {
        const items = opening.result.createObjectStore('items', {keyPath: 'id', autoIncrement: true});
        items.createIndex('by name', 'name', {unique: true});
        items.put({name: 'é', at: new Date(5), bytes: new Uint8Array([1]), none: undefined, big: 2n});
        const twice = {a: [1]};
        items.put({name: 'shared', twice, again: twice, at: new Date(1)});
        items.put({name: 'sets', map: new Map([[1, [2]]]), set: new Set([3])});
        opening.result.createObjectStore('loose').put('value', [new Date(7), 'key']);
    };
    await new Promise(resolve => opening.onsuccess = resolve);
    opening.result.close();
    localStorage.a = '1';
    document.cookie = 'b=2';
}"""
READ = """async () => {
    const result = (request) => new Promise(resolve => request.onsuccess = () => resolve(request.result));
    const database = await result(indexedDB.open('shop'));
    const store = (name) => database.transaction(name).objectStore(name);
    const item = await result(store('items').index('by name').get('é'));
    const shared = await result(store('items').get(2));
    const {map, set} = await result(store('items').get(3));
    return [
        shared.twice === shared.again, [...map], [...set],
        database.version, item.id, item.at.getTime(), item.bytes instanceof Uint8Array, 'none' in item,
        typeof item.big, await result(store('loose').get([new Date(7), 'key'])), localStorage.a, document.cookie,
    ];
}"""


@pytest.mark.parametrize("saver", ["ours", "theirs"])
async def test_a_storage_state_of_one_opens_in_the_other(browsers, web, tmp_path, saver):
    first, second = browsers if saver == "ours" else reversed(browsers)
    web.pages["/"], file = "", tmp_path / "state.json"
    page = await (await first.new_context()).new_page()
    await page.goto(web.url())
    await page.evaluate(STORE)
    save = page.save_storage_state if saver == "ours" else page.context.storage_state
    await save(path=file, indexed_db=True)
    page = await (await second.new_context(storage_state=file)).new_page()
    await page.goto(web.url())
    assert await page.evaluate(READ) == [
        True,
        [[1, [2]]],
        [3],
        3,
        1,
        5,
        True,
        True,
        "bigint",
        "value",
        "1",
        "b=2",
    ]
