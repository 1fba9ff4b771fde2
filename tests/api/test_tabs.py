import struct

import pytest
from support.machine import SHORT

from pytest_cdp import CDPError, NotActionableError, SettingError, TargetClosedError, WaitTimeout
from pytest_cdp.harness.site.server import Response


async def test_tabs_are_listed_opened_and_closed(cdp_browser, cdp_page, web):
    web.pages["/"] = "<button onclick='log(document.hasFocus())'>Go</button>"
    await cdp_page.goto(web.url())
    second = await cdp_browser.new_page()
    assert cdp_browser.pages == [cdp_page, second]
    await second.bring_to_front()
    await cdp_page.get_by_role("button").click()
    assert await cdp_page.evaluate("seen") == [True]
    closed = []
    second.on("close", closed.append)
    await second.close()
    await cdp_page.close()
    assert closed == [second] and second.is_closed() and cdp_browser.pages == []
    assert await (await cdp_browser.new_page()).evaluate("1") == 1


@pytest.mark.parametrize(
    "opener",
    [
        "<a target=_blank href={url}>Open</a>",
        "<a href=# onclick='window.open(`{url}`, ``, `width=400`)'>Open</a>",
        "<form target=_blank action={url}><a href=# onclick='parentNode.submit()'>Open</a></form>",
    ],
)
async def test_a_popup_comes_ready_even_if_it_starts_with_a_dialog(show, web, opener):
    web.pages["/popup"] = web.slow(
        0.2,
        "<title>Pop</title><script>alert('Hi')</script><button onclick='window.close()'>Bye</button>",
    )
    page = await show(opener.format(url=web.other("/popup")))
    async with page.expect_popup() as info:
        await page.get_by_text("Open").click()
    popup = await info.value
    assert popup.url.startswith(web.other("/popup")) and popup.opener is page
    assert await popup.title() == "Pop"
    assert [dialog.message for dialog in popup.dialogs] == ["Hi"]
    await popup.click_ref((await popup.outline()).find("button"))


async def test_a_popup_that_never_comes(cdp_page):
    with pytest.raises(WaitTimeout, match="no popup"):
        async with cdp_page.expect_popup(timeout=SHORT):
            pass


async def test_contexts_share_nothing(cdp_browser, show, web):
    page = await show("<p>")
    await page.evaluate("document.cookie = 'a=1'; localStorage.a = 1")
    context = await cdp_browser.new_context()
    other = await context.new_page()
    await other.goto(web.url())
    assert await other.evaluate("[document.cookie, localStorage.length]") == ["", 0]
    await context.close()
    assert cdp_browser.pages == [page] and other.is_closed()
    with pytest.raises(SettingError, match="whole browser"):
        await cdp_browser.new_context(headed=True)


async def test_window_states_are_reached_from_each_other(cdp_page):
    window = cdp_page.window
    moved = await window.set_bounds(left=20, top=30, width=700, height=500)
    assert moved == await window.bounds() == (20, 30, 700, 500, "normal")
    assert (await window.fullscreen()).state == "fullscreen"
    assert (await window.maximize()).state == "maximized"
    assert (await window.minimize()).state == "minimized"
    with pytest.raises(NotActionableError, match="minimized"):
        await cdp_page.screenshot()
    assert (await window.restore()).state == "normal"


async def test_screenshots(show, tmp_path):
    page = await show("<body style='margin: 0; height: 2000px; overflow: hidden'>")
    assert struct.unpack(">II", (await page.screenshot())[16:24]) == (1366, 768)
    whole = await page.screenshot(path=tmp_path / "a" / "b.png", full_page=True)
    assert struct.unpack(">II", whole[16:24]) == (1366, 2000)
    assert (tmp_path / "a" / "b.png").read_bytes() == whole
    assert (await page.screenshot(path=tmp_path / "c.jpg"))[:2] == b"\xff\xd8"


ASKING = "<button onclick='alert(`A`); log(confirm(`B`)); log(prompt(`C`, `d`))'>Ask</button>"


async def test_dialogs_are_dismissed_and_recorded(show):
    page = await show(ASKING)
    await page.locator("button").click()
    assert await page.evaluate("seen") == [False, None]
    assert [str(dialog) for dialog in page.dialogs] == [
        'alert "A": dismissed',
        'confirm "B": dismissed',
        'prompt "C": dismissed',
    ]


async def test_dialogs_are_answered_by_handlers(show):
    page = await show(ASKING)

    async def answer(dialog):
        await dialog.accept("typed" if dialog.default_value == "d" else None)

    page.on("dialog", answer)
    await page.locator("button").click()
    page.remove_listener("dialog", answer)
    page.on("dialog", lambda dialog: dialog.type == "confirm" and dialog.accept())
    await page.locator("button").click()
    assert await page.evaluate("seen") == [True, "typed", True, None]


async def test_a_failing_handler_fails_the_step_and_hangs_nothing(show):
    page = await show(ASKING)
    page.once("dialog", lambda dialog: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await page.locator("button").click()
    assert await page.evaluate("seen") == [False, None]
    with pytest.raises(ValueError, match="not an event"):
        page.on("dialogue", print)


@pytest.mark.cdp(timeout=120)
async def test_leaving_a_page_that_asks_first(show, web):
    web.pages["/next"] = "Next"
    page = await show("<a href=/next>Leave</a><script>onbeforeunload = () => true</script>")
    page.once("dialog", lambda dialog: dialog.dismiss())
    await page.locator("a").click()
    assert page.url == web.url()
    page.once("dialog", lambda dialog: dialog.dismiss())
    with pytest.raises(CDPError, match=r"ERR_ABORTED|cancelled"):
        await page.goto(web.url("/next"))
    page.once("dialog", lambda dialog: dialog.dismiss())
    with pytest.raises(CDPError, match="cancelled"):
        await page.reload()
    await page.locator("a").click()
    assert page.url == web.url("/next")


def attachment(name, body=b"a,b"):
    return Response(body, headers=[("Content-Disposition", f'attachment; filename="{name}"')])


@pytest.mark.parametrize("target", ["_self", "_blank"])
async def test_downloads_go_to_the_tests_folder(show, web, tmp_path, target):
    web.pages["/file"] = attachment("../report.csv")
    page = await show(f"<a href=/file target={target}>Get</a>")
    paths = []
    for _ in range(2):
        async with page.expect_download() as info:
            await page.locator("a").click()
        paths.append(await (await info.value).path())
    (folder,) = (tmp_path / "out").glob("*test_downloads*/downloads")
    assert sorted(folder.iterdir()) == sorted(paths) and paths[0] != paths[1]
    assert paths[0].name.endswith("report.csv") and paths[0].read_bytes() == b"a,b"
    assert (await page.downloads[1].save_as(tmp_path / "x" / "y")).read_bytes() == b"a,b"


async def test_a_download_that_is_cut_off_is_an_error(show, web):
    web.pages["/file"] = attachment("big.bin", iter([b"x" * 5000]))
    web.pages["/file"].headers.append(("Content-Length", "99999"))
    page = await show("<a href=/file>Get</a>")
    async with page.expect_download() as info:
        await page.locator("a").click()
    with pytest.raises(CDPError, match=r"big\.bin.* failed"):
        await (await info.value).path()


ENVIRONMENT = """[innerWidth, innerHeight, devicePixelRatio, navigator.language,
    (1234.5).toLocaleString(), new Date(0).getHours(),
    matchMedia('(prefers-color-scheme: dark)').matches, navigator.maxTouchPoints > 0]"""


@pytest.fixture
def foreign_machine(monkeypatch):
    for name, value in {"TZ": "Asia/Tokyo", "LANG": "fr_FR.UTF-8", "LANGUAGE": "fr"}.items():
        monkeypatch.setenv(name, value)


async def test_the_defaults_do_not_depend_on_the_machine(foreign_machine, show):
    page = await show("<p>")
    assert await page.evaluate(ENVIRONMENT) == [1366, 768, 1, "en-US", "1,234.5", 0, False, False]


@pytest.mark.cdp(
    viewport={"width": 400, "height": 700},
    device_scale_factor=2,
    locale="de-DE",
    timezone_id="Europe/Berlin",
    color_scheme="dark",
    has_touch=True,
    user_agent="Probe/1",
    geolocation={"latitude": 48.5, "longitude": 2.25},
    permissions=["geolocation"],
)
async def test_emulation(show, web):
    web.pages["/frame"] = "<body>"
    page = await show(
        f"<button onclick='log(1)'>Go</button><iframe src={web.other('/frame')}></iframe>"
    )
    expected = [2, "de-DE", "1.234,5", 1, True, True]
    assert await page.evaluate(ENVIRONMENT) == [400, 700, *expected]
    in_frame = await page.frame_locator("iframe").locator("body").evaluate(ENVIRONMENT)
    assert in_frame[3:] == expected[1:]
    assert {(r.headers["user-agent"], r.headers["accept-language"][:5]) for r in web.requests} == {
        ("Probe/1", "de-DE")
    }
    latitude = (
        "new Promise(r => navigator.geolocation.getCurrentPosition(p => r(p.coords.latitude)))"
    )
    assert await page.evaluate(latitude) == 48.5
    await page.context.set_geolocation({"latitude": 1, "longitude": 2})
    await page.set_viewport_size({"width": 500, "height": 300})
    assert await page.evaluate(latitude) == 1
    assert await page.evaluate("innerWidth") == page.viewport_size["width"] == 500
    await page.locator("button").click()
    assert await page.evaluate("seen") == [1]


@pytest.mark.cdp(viewport="400x700", is_mobile=True, has_touch=True)
async def test_a_click_lands_on_a_desktop_page_shrunk_to_a_phone(show):
    page = await show("<button style='margin: 2500px 0 0 800px' onclick='log(1)'>Go</button>")
    await page.locator("button").click()
    assert await page.evaluate("seen") == [1]


async def test_bad_emulation_is_named(cdp_browser):
    with pytest.raises(SettingError, match="timezone_id"):
        await (await cdp_browser.new_context(timezone_id="Mars/Base")).new_page()
    with pytest.raises(SettingError, match="'telepathy' for permissions"):
        await cdp_browser.new_context(permissions=["telepathy"])


async def test_diagnostics_are_kept_bounded_and_cleared(show, web):
    page = await show("""<img src=/gone><script>console.warn('low', 1, {a: 2}, [3], null, true);
        throw new TypeError('broken')</script>""")
    found = page.diagnostics
    assert [str(message) for message in found.console] == ["warning: low 1 {a: 2} [3] null true"]
    assert [error.message for error in found.errors] == ["TypeError: broken"]
    assert [str(request) for request in found.failed_requests] == [f"GET {web.url('/gone')} 404"]
    found.clear()
    assert str(found) == ""
    await page.evaluate("for (let i = 0; i < 1500; i++) console.log(i)")
    assert (len(found.console), found.console[-1].text, found.dropped) == (1000, "1499", 500)


async def test_a_protocol_session_to_the_browser_lasts_until_it_is_detached(cdp_browser):
    session = await cdp_browser.new_browser_cdp_session()
    await cdp_browser.new_page()
    assert cdp_browser.version in (await session.send("Browser.getVersion"))["product"]
    await session.detach()
    with pytest.raises(TargetClosedError):
        await session.send("Browser.getVersion")
