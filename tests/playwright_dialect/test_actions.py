import asyncio
from dataclasses import replace

import pytest

from pytest_cdp.api.wrapper import state_of
from pytest_cdp.playwright.async_api import Error, TimeoutError
from pytest_cdp.playwright.translation import engine_of

QUICK = 150


def listed(page):
    return [each.reason for each in state_of(engine_of(page)).context.journal.ineffective]


LOST = {
    "click": (
        "<button id=it onmousedown='disabled = true'>Go</button>",
        lambda it: it.click(),
        "was disabled between the press and the release",
    ),
    "fill": (
        "<input id=it oninput='value = 0'>",
        lambda it: it.fill("abc"),
        "did not keep the text",
    ),
    "type": ("<input id=it disabled>", lambda it: it.press_sequentially("a"), "is disabled"),
    "select": (
        "<select id=it onchange='selectedIndex = 0'><option>a<option>b</select>",
        lambda it: it.select_option("b"),
        "did not keep the choice",
    ),
    "focus": ("<p id=it>Text</p>", lambda it: it.focus(), "not taking the focus"),
}


async def test_an_action_without_effect_is_listed_and_the_test_goes_on(page):
    for count, (html, act, reason) in enumerate(LOST.values(), 1):
        await page.set_content(html)
        await act(page.locator("#it"))
        assert len(listed(page)) == count
        assert reason in listed(page)[-1]
    place = state_of(engine_of(page)).context.journal.ineffective[0].place
    assert place[0] == __file__


async def test_strict_actions_make_it_a_failure(page):
    context = state_of(engine_of(page)).context
    context.settings = replace(context.settings, strict_actions=True)
    html, act, reason = LOST["fill"]
    await page.set_content(html)
    with pytest.raises(Error, match=reason):
        await act(page.locator("#it"))


async def test_what_our_own_rules_refuse_is_done(page):
    await page.set_content(
        """<button style="opacity: 0" onclick="document.title += 'a'">Clear</button>
        <div id=thin style="width: .5px; height: 50px" onclick="document.title += 'b'"></div>
        <iframe style="opacity: 0" srcdoc="<p onclick='top.document.title += `c`'>In"></iframe>
        <input value=old><input id=short maxlength=2>
        <select><option>a<option>b</select>"""
    )
    await page.click("button")
    await page.click("#thin", trial=True, timeout=2000)
    await page.frame_locator("iframe").locator("p").click()
    assert await page.title() == "ac"
    await page.type("input", "new ")
    assert await page.input_value("input") == "new old"
    await page.fill("#short", "abc")
    assert await page.input_value("#short") == "ab"
    assert await page.select_option("select", []) == []
    await page.locator("#short").blur()
    await page.keyboard.type("shortcut")
    assert len(listed(page)) == 1


async def test_keys_follow_playwrights_keyboard(page):
    await page.set_content("<input><button onclick='document.title = event.shiftKey'>Go</button>")
    for key in ("Shift+a", "Shift+KeyA", "Numpad7", "1"):
        await page.press("input", key)
    assert await page.input_value("input") == "1aA"
    await page.keyboard.down("Shift")
    await page.click("button", modifiers=[])
    assert await page.title() == "false"
    await page.click("button")
    assert await page.title() == "true"
    with pytest.raises(Error, match='Unknown key: "é"'):
        await page.keyboard.press("é")


async def test_a_drag_begins_on_a_grip_that_hovering_shows(page):
    await page.set_content(
        """<p id=source onmouseover="grip.hidden = false">From</p><p id=goal>To</p>
        <div id=grip hidden style="position: fixed; inset: 0 0 auto; height: 40px"></div>
        <script>onmousedown = onmouseup = (e) => document.title += ` ${e.target.id}`</script>"""
    )
    await page.drag_and_drop("#source", "#goal", timeout=2000)
    assert await page.title() == "grip goal"


async def test_a_click_waits_only_until_its_navigation_commits(page, web):
    web.pages["/"] = "<a href=/next>Next</a>"
    web.pages["/next"] = "<script src=/held.js></script>"
    held = asyncio.Queue()
    await page.route("**/held.js", held.put_nowait)
    await page.goto(web.url())
    await page.click("a", timeout=3000)
    assert page.url == web.url("/next")
    await (await held.get()).abort()


async def test_selectors_stand_for_their_first_match_unless_strict(page):
    await page.set_content("<ul><li>a</li><li hidden>b</li></ul>")
    assert await page.text_content("li") == "a"
    with pytest.raises(Error, match="strict mode violation"):
        await page.query_selector("li", strict=True)
    assert await page.query_selector("p") is None
    around = await page.wait_for_selector("ul")
    assert [await each.is_visible() for each in await around.query_selector_all("li")] == [
        True,
        False,
    ]
    assert await around.eval_on_selector("li", "(li, end) => li.textContent + end", "!") == "a!"
    assert await page.eval_on_selector_all("li", "all => all.length") == 2
    assert await page.wait_for_selector("[hidden]", state="hidden") is None
    with pytest.raises(Error, match='Failed to find element matching selector "p"'):
        await page.eval_on_selector("p", "p => p")


async def test_odd_elements_are_read_as_playwright_does(page):
    await page.set_content(
        """<input id=box type=checkbox><script>box.checked = box.indeterminate = true</script>
        <svg><path d="M0 0L100 50" stroke=red stroke-width=8 /></svg><p><b>Gone</b></p>"""
    )
    assert await page.is_checked("#box")
    assert (await page.locator("path").bounding_box())["width"] > 100
    removed = await page.query_selector("p")
    await removed.evaluate("p => p.remove()")
    assert await (await removed.query_selector("b")).text_content() == "Gone"


async def test_refusals_have_the_words_that_suites_look_for(page):
    await page.set_content("<button disabled>Go</button><svg></svg>")
    with pytest.raises(TimeoutError, match=r"element is not enabled\n  - retrying click action"):
        await page.click("button", timeout=QUICK)
    with pytest.raises(TimeoutError, match=r'waiting for locator\("p"\)$'):
        await page.hover("p", timeout=QUICK)
    with pytest.raises(TimeoutError, match=r'waiting for locator\("p"\) to be visible'):
        await page.wait_for_selector("p", timeout=QUICK)
    with pytest.raises(Error, match="expected string, got number"):
        await page.fill("button", 1)
    with pytest.raises(FileNotFoundError):
        await page.set_input_files("button", "no-such-file")
    with pytest.raises(Error, match="Node is not an HTMLElement"):
        await page.inner_text("svg")
    button = await page.query_selector("button")
    await button.evaluate("button => button.remove()")
    with pytest.raises(Error, match="Element is not attached to the DOM"):
        await button.click()


@pytest.mark.parametrize("way", ["mouse", "hover", "drag_to"])
async def test_a_drag_does_not_overtake_the_timers_of_a_busy_page(page, way):
    await page.set_content("""<p id=source>From</p><p id=goal>To</p><script>
        const log = [];
        const work = () => { for (const end = performance.now() + 30; performance.now() < end; ); };
        onpointermove = (event) => {
            if (!event.buttons) return;
            log.push("move");
            for (let n = 0; n < 6; n++) setTimeout(work);
            setTimeout(() => log.push("timer"));
        };
        onpointerup = () => log.push("up");
    </script>""")
    if way == "drag_to":
        await page.drag_and_drop("#source", "#goal")
    else:
        await page.hover("#source")
        await page.mouse.down()
        await (page.hover("#goal") if way == "hover" else page.mouse.move(50, 90))
        await page.mouse.up()
    assert await page.evaluate("log") == ["move", "timer", "up"]
