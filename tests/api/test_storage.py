import codecs
import json
import stat

import pytest

from pytest_cdp import CDPError, FileFormatError

AT_START = "<script>log([localStorage.getItem('l'), sessionStorage.getItem('s'), document.cookie])</script>"
FILL = "v => { localStorage.l = v; sessionStorage.s = v; document.cookie = 'c=' + v }"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "state.json"


@pytest.fixture
async def visited(cdp_page, web):
    """A page with state on two sites, which is at the second."""
    web.pages["/"] = AT_START
    for url, value in ((web.other(), "a"), (web.url(), "b")):
        await cdp_page.goto(url)
        await cdp_page.evaluate(FILL, value)
    return cdp_page


async def found_at(page, url):
    await page.goto(url)
    return (await page.evaluate("seen"))[0]


async def test_the_current_site_is_saved_in_playwrights_format(visited, web, path):
    path.write_text("old")
    await visited.save_storage_state(path)
    cookie = {"name": "c", "value": "b", "domain": "127.0.0.1", "path": "/", "expires": -1}
    assert json.loads(path.read_text()) == {
        "cookies": [cookie | {"httpOnly": False, "secure": False, "sameSite": "Lax"}],
        "origins": [
            {
                "origin": web.url(""),
                "localStorage": [{"name": "l", "value": "b"}],
                "sessionStorage": [{"name": "s", "value": "b"}],
            }
        ],
    }
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert [each.name for each in path.parent.iterdir()] == ["state.json"]


@pytest.mark.parametrize("start", ["blank", "on a site", "setting"])
async def test_all_origins_are_in_force_before_the_first_script(
    cdp_browser, visited, web, path, start
):
    before = len(web.requests)
    await visited.save_storage_state(path, all_origins=True)
    assert (
        len(web.requests) == before and cdp_browser.pages == [visited] and visited.url == web.url()
    )
    context = await cdp_browser.new_context(storage_state=path if start == "setting" else None)
    page = await context.new_page()
    if start == "on a site":
        await page.goto(web.url())
    url = page.url
    if start != "setting":
        await page.load_storage_state(path)
    assert page.url == url
    assert await found_at(page, web.other()) == ["a", "a", "c=a"]
    assert await found_at(page, web.url()) == ["b", "b", "c=b"]
    assert set(web.paths()) == {"/"} and {r.url for r in page.requests()} == {
        web.url(),
        web.other(),
    }


async def test_a_state_is_not_applied_again_after_a_logout(cdp_browser, visited, web, path):
    await visited.save_storage_state(path)
    context = await cdp_browser.new_context(storage_state=path)
    page = await context.new_page()
    await page.goto(web.url())
    await page.evaluate("localStorage.clear(); sessionStorage.clear()")
    await page.clear_cookies()
    assert await found_at(page, web.url()) == [None, None, ""]
    assert await found_at(await context.new_page(), web.url()) == [None, None, ""]


async def test_another_sites_local_storage_loads_without_disturbing_the_page(show, web, path):
    page = await show(AT_START)
    await page.evaluate("window.kept = 1")
    items = [{"name": "l", "value": "é\ud800"}]
    path.write_text(json.dumps({"origins": [{"origin": web.other(), "localStorage": items}]}))
    await page.load_storage_state(path)
    assert await page.evaluate("kept") == 1
    assert await found_at(page, web.other()) == ["é\ud800", None, ""]


async def test_every_kind_of_cookie_survives(cdp_browser, show, web, path):
    page = await show("<p>")
    await page.add_cookies(
        [
            {
                "name": "http",
                "value": "1",
                "url": web.url(),
                "httpOnly": True,
                "sameSite": "Strict",
            },
            {"name": "__Host-x", "value": "2", "url": "https://a.test/", "secure": True},
            {
                "name": "wide",
                "value": "3",
                "domain": ".a.test",
                "path": "/p",
                "expires": 1.8e9 + 2e7,
            },
            {"name": "part", "value": "4", "url": "https://b.test/", "secure": True}
            | {"sameSite": "None", "partitionKey": "https://a.test"},
        ]
    )
    await page.save_storage_state(path, all_origins=True)
    fresh = await (await cdp_browser.new_context(storage_state=path)).new_page()
    assert sorted(await fresh.cookies(), key=str) == sorted(await page.cookies(), key=str)
    assert len(await fresh.cookies()) == 4
    assert [each["name"] for each in await fresh.cookies("http://www.a.test/p/q")] == ["wide"]
    await fresh.clear_cookies(name="wide")
    assert {each["name"] for each in await fresh.cookies()} == {"http", "__Host-x", "part"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_file_as_windows_saves_it(show, web, path, encoding):
    page = await show(AT_START)
    state = {"origins": [{"origin": web.url(), "localStorage": [{"name": "l", "value": "café"}]}]}
    text = json.dumps(state, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    path.write_bytes(codecs.encode(text, encoding))
    await page.load_storage_state(path)
    assert await page.evaluate("localStorage.l") == "café"


GOOD = {"name": "good", "value": "1", "domain": "a.test"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"cookies": [', "line 1, column 14"),
        ([], 'expected an object with "cookies"'),
        ({"cookies": [GOOD, {"name": "bad", "value": "1"}]}, "Cookie 'bad' .* a url or a domain"),
        (
            {"cookies": [GOOD, GOOD | {"name": "b", "expires": 1.7e12}]},
            "Cookie 'b' .* seconds since",
        ),
        ({"cookies": [GOOD, 7]}, "Cookie number 2"),
        ({"cookies": [GOOD], "origins": [{"origin": "a.test"}]}, "not 'a.test'"),
        ({"origins": [{"origin": "http://a.test", "localStorage": {"a": 1}}]}, "must be a list"),
    ],
)
async def test_a_bad_file_is_named_and_none_of_it_applied(cdp_page, path, content, message):
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    with pytest.raises(FileFormatError, match=message) as error:
        await cdp_page.load_storage_state(path)
    assert str(path) in str(error.value) and await cdp_page.cookies() == []


@pytest.mark.parametrize(
    "bad", [{"name": "a;b"}, {"name": "__Host-x"}, {"name": "n", "sameSite": "None"}]
)
async def test_a_cookie_that_chromium_refuses_is_named(cdp_page, bad):
    with pytest.raises(FileFormatError, match=f"Cookie '{bad['name']}'"):
        await cdp_page.add_cookies([GOOD, GOOD | bad | {"domain": ".a.test"}])


async def test_no_file_and_no_site(cdp_page, path):
    with pytest.raises(FileNotFoundError, match="save_storage_state"):
        await cdp_page.load_storage_state(path)
    with pytest.raises(CDPError, match="no current site"):
        await cdp_page.save_storage_state(path)
