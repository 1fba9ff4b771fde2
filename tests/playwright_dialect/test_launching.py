"""Starting browsers, and what belongs to a whole browser: traces, videos and protocol sessions."""

import zipfile

import pytest
from support.machine import LOOPBACK_ONLY, SHELL

from pytest_cdp.playwright.async_api import Error, async_playwright
from pytest_cdp.playwright.sync_api import sync_playwright


@pytest.mark.asyncio
async def test_a_profile_outlives_its_browser(tmp_path, web):
    web.pages["/"] = "<h1>Home</h1>"
    async with async_playwright() as playwright:
        for visits in ("1", "11"):
            context = await playwright.chromium.launch_persistent_context(
                tmp_path / "profile", args=[LOOPBACK_ONLY], locale="de-DE"
            )
            (page,) = context.pages
            await page.goto(web.url())
            seen = "[localStorage.n = (localStorage.n ?? '') + 1, navigator.language]"
            assert await page.evaluate(seen) == [visits, "de-DE"]
            await context.close()
            assert not context.browser.is_connected()


async def test_connecting_shows_the_tabs_and_leaves_them_open(cdp_browser, cdp_page):
    await cdp_page.set_content("<title>Theirs</title>")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.connect_over_cdp(cdp_browser.endpoint)
        page = await browser.new_page()
        assert await page.evaluate("1 + 1") == 2
        ended = []
        browser.on("disconnected", ended.append)
        await browser.close()
    assert ended == [browser]
    assert await cdp_page.title() == "Theirs"


@pytest.mark.asyncio
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"executable_path": "/no/chromium"}, "executable doesn't exist at /no/chromium"),
        ({"channel": "netscape"}, "the channel 'netscape'.*--cdp-chromium"),
        ({"traces_dir": "x"}, r"launch\(traces_dir=\).*give tracing.stop a path"),
        ({"args": ["about:blank"]}, r"page.goto\(\)"),
    ],
)
async def test_a_launch_that_cannot_work_says_why(options, message):
    async with async_playwright() as playwright:
        with pytest.raises(Error, match=message):
            await playwright.chromium.launch(**options)


@pytest.mark.asyncio
async def test_a_missing_branded_browser_is_not_blamed_on_chromium(monkeypatch):
    monkeypatch.setattr("pytest_cdp.playwright.launch_options.find_named", lambda names: None)
    async with async_playwright() as playwright:
        with pytest.raises(Error, match=r"'msedge' was not found\. Install it, or name a program"):
            await playwright.chromium.launch(channel="msedge")


async def test_a_trace_has_the_steps_between_its_start_and_its_stop(context, page, tmp_path):
    await page.evaluate("'too early'")
    await context.tracing.start(screenshots=True, snapshots=True)
    await page.set_content("<button>Pay</button>")
    await page.get_by_role("button", name="Pay").click()
    await context.tracing.stop(path=tmp_path / "trace.zip")
    with zipfile.ZipFile(tmp_path / "trace.zip") as archive:
        trace = archive.read("trace.html").decode()
    assert "Pay" in trace and "evaluate &#39;too early" not in trace


async def test_a_video_of_each_page(browser, tmp_path):
    av = pytest.importorskip("av")
    size = {"width": 320, "height": 200}
    page = await browser.new_page(record_video_dir=tmp_path, record_video_size=size)
    await page.set_content("<body bgcolor=red>")
    await page.screenshot()
    await page.close()
    with av.open(await page.video.path()) as video:
        last = list(video.decode(video=0))[-1].to_image()
    red, green, _ = last.getpixel((100, 100))
    assert last.size == (320, 200) and red > 200 > 60 > green


def test_a_plain_call_does_not_wait_for_a_video_that_only_it_could_end(tmp_path):
    pytest.importorskip("av")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(args=[LOOPBACK_ONLY])
        page = browser.new_page(record_video_dir=tmp_path / "videos")
        page.screenshot()
        with pytest.raises(Error, match=r"Close it before you call save_as\(\)"):
            page.video.save_as(tmp_path / "kept.webm")
        with pytest.raises(Error, match=r"Close it before you call delete\(\)"):
            page.video.delete()
        page.close()
        page.video.save_as(tmp_path / "kept.webm")
        page.video.delete()
    assert [file.name for file in tmp_path.rglob("*.webm")] == ["kept.webm"]


async def test_a_protocol_session(context, page):
    session = await context.new_cdp_session(page)
    heard = []
    session.on("Runtime.consoleAPICalled", heard.append)
    await session.send("Runtime.enable")
    await session.send("Runtime.evaluate", {"expression": "console.log(7)"})
    assert [each["args"][0]["value"] for each in heard] == [7]
    await session.detach()
    with pytest.raises(Error):
        await session.send("Runtime.enable")
    assert await page.evaluate("1") == 1


@pytest.mark.asyncio
async def test_text_is_as_wide_as_on_playwright():
    from playwright.async_api import async_playwright as real

    async def seen(start):
        async with start() as playwright:
            browser = await playwright.chromium.launch(executable_path=SHELL, args=[LOOPBACK_ONLY])
            page = await browser.new_page()
            await page.set_content("<span>Illicit minimum wage</span>")
            return await page.locator("span").bounding_box()

    assert await seen(async_playwright) == await seen(real)


async def test_a_member_that_we_lack_says_what_to_do_instead(page):
    with pytest.raises(Error, match=r"Frame.on.*Listen on the page"):
        page.main_frame.on("navigated", print)
    with pytest.raises(Error, match=r"Page.clik.*Check the spelling"):
        page.clik("a")


def test_a_smooth_scroll_takes_its_time_and_a_click_still_arrives():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(args=[LOOPBACK_ONLY]).new_page()
        page.set_content("""<html style="scroll-behavior: smooth"><p style="height: 5000px">
            </p><button onclick="this.textContent = 'Done'">Go</button>""")
        assert page.evaluate("() => { scrollTo(0, 1000); return scrollY }") == 0
        page.wait_for_function("scrollY === 1000")
        page.click("button")
        assert page.inner_text("button") == "Done"


def test_a_new_document_has_no_pointer_over_it(web):
    web.pages["/"] = web.pages["/next"] = """<a href=/next style="position: fixed; inset: 0"
        onmouseover="document.title = 'Hovered'">Next</a>"""
    # Chromium hovers what has come to lie under a resting pointer as it begins a frame.
    title_after_frames = """async () => {
        for (let n = 0; n < 10; n++) await new Promise(requestAnimationFrame);
        return document.title;
    }"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(args=[LOOPBACK_ONLY]).new_page()
        page.goto(web.url())
        page.hover("a")
        assert page.evaluate(title_after_frames) == "Hovered"
        page.click("a")
        page.wait_for_url("**/next")
        assert page.evaluate(title_after_frames) == ""
