import asyncio
import os
import signal

import pytest
from support.machine import SHORT

from pytest_cdp import (
    BrowserCrashed,
    NavigationError,
    NotActionableError,
    NotFoundError,
    StaleRefError,
    expect,
)
from pytest_cdp.harness.site.server import Response

FORM = """<div style='height: 900px'></div><label>Card <input></label>
<button onclick='this.textContent = event.isTrusted ? `Paid` : `Faked`'>Pay</button>"""
SPACER = "<div style='height: 2000px'></div>"


@pytest.fixture(params=["same-origin", "cross-site"])
def inner(request, web):
    web.pages["/inner"] = FORM
    return (web.url if request.param == "same-origin" else web.other)("/inner")


@pytest.mark.parametrize(
    "style",
    ["border: 20px solid; padding: 15px", "transform: scale(.5) rotate(20deg)", "zoom: 1.5"],
)
async def test_acting_in_a_frame_far_down_the_page(show, inner, style):
    page = await show(f"{SPACER}<iframe src='{inner}' style='{style}'></iframe>{SPACER}")
    frame = page.frame_locator("iframe")
    await frame.get_by_role("button", name="Pay").click()
    await frame.get_by_label("Card").fill("42")
    await page.keyboard.type("43")
    assert await frame.locator("button").inner_text() == "Paid"
    assert await frame.locator("input").evaluate("input => input.value") == "4243"


async def test_nested_frames_are_in_the_outline_with_working_refs(show, web):
    web.pages["/inner"] = FORM
    web.pages["/middle"] = (
        f"<button>Middle</button><iframe title=In src='{web.url('/inner')}'></iframe>"
    )
    page = await show(
        f"<iframe title=Out width=500 height=300 src='{web.other('/middle')}'></iframe><p>End"
    )
    outline = await page.outline()
    after = await page.click_ref(outline.find("button", "Pay"))
    after = await page.type_ref(after.find("textbox", "Card"), "7")
    assert str(after.stored()).split("\n") == [
        "document",
        '  iframe "Out"',
        '    button "Middle"',
        '    iframe "In"',
        '      textbox "Card" value="7"',
        '      button "Paid"',
        '  text "End"',
    ]
    await expect(
        page.frame_locator("iframe").frame_locator("iframe").locator("input")
    ).to_have_value("7")


@pytest.mark.parametrize(
    "frame",
    [
        "<iframe srcdoc='<input type=checkbox>'></iframe>",
        "<iframe sandbox=allow-scripts src=/box></iframe>",
        "<iframe sandbox src=/box></iframe>",
        "<iframe src='data:text/html,<input type=checkbox>'></iframe>",
        "<object data=/box></object>",
        "<iframe id=f></iframe><script>f.contentDocument.write('<input type=checkbox>'); "
        "f.contentDocument.close()</script>",
    ],
)
async def test_frames_of_every_kind(show, web, frame):
    web.pages["/box"] = "<input type=checkbox>"
    page = await show(frame)
    after = await page.click_ref((await page.outline()).find("checkbox"))
    assert after.find("iframe").children[0].states == ("checked",)


async def test_a_cover_over_the_frame_is_named(show, inner):
    page = await show(
        f"<iframe src='{inner}'></iframe><div id=veil style='position: fixed; inset: 0' onclick='log(1)'>"
    )
    with pytest.raises(NotActionableError, match='covered by <div id="veil">'):
        await page.frame_locator("iframe").locator("button").click(timeout=SHORT)
    assert await page.evaluate("seen") == []


async def test_a_hidden_frame_hides_its_content(show, inner):
    page = await show(f"<iframe src='{inner}' style='opacity: 0'></iframe>")
    frame = page.frame_locator("iframe")
    assert not await frame.locator("button").is_visible()
    with pytest.raises(NotActionableError, match="in a frame that is hidden"):
        await frame.locator("button").click(timeout=SHORT)
    with pytest.raises(NotActionableError, match="in a frame that is hidden"):
        await frame.locator("input").fill("x", timeout=SHORT)


async def test_a_frame_is_followed_from_site_to_site(show, web):
    web.pages["/a"] = f"<a href='{web.other('/b')}'>To B</a>"
    web.pages["/b"] = f"<a href='{web.url('/a')}'>To A</a>"
    page = await show("<iframe src=/a></iframe>")
    outline = await page.outline()
    first = outline.find("link")
    for name in ("To B", "To A", "To B"):
        outline = await page.click_ref(outline.find("link", name))
    assert outline.find("link").name == "To A"
    with pytest.raises(StaleRefError):
        await page.click_ref(first)
    await page.evaluate("document.querySelector('iframe').remove()")
    with pytest.raises(StaleRefError):
        await page.click_ref(outline.find("link"))


async def test_a_frame_that_refuses_to_be_shown_is_marked(show, web):
    web.pages["/no"] = Response("<p>Secret", headers=[("X-Frame-Options", "DENY")])
    page = await show(f"<iframe title=Ad src='{web.other('/no')}'></iframe>")
    assert str((await page.outline()).find("iframe")) == 'iframe "Ad" unreadable'


async def test_a_hung_frame_does_not_cost_the_page_its_outline(show, web):
    web.pages["/hang"] = (
        "<script>onmessage = () => { const r = new XMLHttpRequest(); r.open('GET', '/hung', false); "
        "r.send() }</script>"
    )
    web.pages["/hung"] = web.slow(None)
    page = await show(f"<button>Go</button><iframe src='{web.other('/hang')}'></iframe>")
    async with page.expect_request("**/hung"):
        await page.evaluate("frames[0].postMessage(1, '*')")
    outline = await page.outline()
    assert outline.find("button", "Go") and outline.find("iframe").states == ("unreadable",)


async def test_a_miss_points_to_frame_locator(show, inner):
    page = await show(f"<iframe src='{inner}'></iframe>")
    with pytest.raises(NotFoundError, match=r"through frame_locator\(\)"):
        await page.get_by_role("button", name="Pay").click(timeout=SHORT)


@pytest.mark.parametrize(
    "editor", ["<body contenteditable>Old", "<p>Old</p><script>document.designMode = 'on'</script>"]
)
async def test_a_frame_that_is_an_editor_takes_the_focus_from_the_page(show, web, editor):
    web.pages["/editor"] = editor
    page = await show("<input aria-label=Title><iframe src=/editor></iframe>")
    title, body = (await page.outline()).find_all("textbox")
    assert body.value == "Old"
    for text in ("one", "two"):
        await page.type_ref(title, "Title")
        after = await page.type_ref(body, text)
        assert [node.value for node in after.find_all("textbox")] == ["Title", text]


async def test_a_frame_whose_process_died_says_so(show, web):
    web.pages["/inner"] = "<button>Go</button>"
    page = await show(f"<h1>Outer</h1><iframe src='{web.other('/inner')}'></iframe>")
    button = page.frame_locator("iframe").locator("button")
    await button.click()
    with pytest.raises(BrowserCrashed):
        await page._state.main.children[0].session.send("Page.crash")
    with pytest.raises(BrowserCrashed, match="frame's process crashed or was killed"):
        await button.click()
    assert (await page.outline()).find("iframe").states == ("unreadable",)


async def test_a_frame_whose_session_ends_with_no_successor_says_so(show, web):
    """What Chromium reports when a frame's process dies while it starts."""
    web.pages["/inner"] = "<button>Go</button>"
    page = await show(f"<iframe src='{web.other('/inner')}'></iframe>")
    await page.send(
        "Target.detachFromTarget", {"sessionId": page._state.main.children[0].session.id}
    )
    with pytest.raises(NavigationError, match="frame's process crashed or was killed before"):
        await page.frame_locator("iframe").locator("button").click(timeout=SHORT)


@pytest.mark.cdp(timeout=5)
@pytest.mark.parametrize("device", ["mouse", "keyboard"])
async def test_input_that_a_dying_frame_never_answers_names_the_crash(
    cdp_browser, show, web, device
):
    async def renderers():
        running = (await cdp_browser.send("SystemInfo.getProcessInfo"))["processInfo"]
        return {each["id"] for each in running if each["type"] == "renderer"}

    web.pages["/inner"] = "<input>"
    page = await show("<p>")
    before = await renderers()
    await page.set_content(f"<iframe src='{web.other('/inner')}'></iframe>")
    await page.frame_locator("iframe").locator("input").click()
    (frame_process,) = await renderers() - before
    os.kill(frame_process, signal.SIGSTOP)
    sending = asyncio.create_task(
        page.mouse.down() if device == "mouse" else page.keyboard.down("a")
    )
    # The tab's own process answers this after Chromium has passed the input on.
    await page.evaluate("new Promise(requestAnimationFrame)")
    os.kill(frame_process, signal.SIGKILL)
    with pytest.raises(BrowserCrashed, match="frame's process crashed or was killed"):
        await sending
