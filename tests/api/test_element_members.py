import pytest
from support.machine import SHORT

from pytest_cdp import NotActionableError, WaitTimeout, expect

NOTE = {"name": "note.txt", "mimeType": "text/plain", "buffer": "é".encode()}
COVERED = """<button id=go onclick="document.title += 'go'">Go</button>
    <div id=cover style="position: fixed; inset: 0"><button onclick="cover.hidden = true">Close"""


async def test_a_handle_keeps_to_its_element(cdp_page):
    await cdp_page.set_content("<p><button onclick='disabled = true'>Old</button></p>")
    paragraph = await cdp_page.locator("p").element_handle()
    [button] = await paragraph.get_by_role("button").element_handles()
    assert await button.owner_frame() is cdp_page.main_frame
    await button.click()
    await button.wait_for_element_state("disabled")
    await paragraph.evaluate("p => p.innerHTML = '<button>New</button>'")
    assert await button.text_content() == "Old"
    assert await button.is_hidden()
    assert await button.bounding_box() is None
    with pytest.raises(NotActionableError, match="has left the page"):
        await button.click()
    assert await cdp_page.locator("a").element_handle_or_none() is None


async def test_a_box_in_a_frame_counts_from_the_tab(cdp_page):
    await cdp_page.set_content(
        """<iframe style="position: absolute; left: 100px; top: 50px; border: 2px solid"
        srcdoc="<div style='width: 30px; height: 20px'></div>"></iframe>"""
    )
    frame = await (await cdp_page.locator("iframe").element_handle()).content_frame()
    box = await frame.locator("div").bounding_box()
    assert box == {"x": 110, "y": 60, "width": 30, "height": 20}


async def test_focus_selection_and_states(cdp_page):
    await cdp_page.set_content("<input value=abc><input readonly><p>One</p><p hidden>Two</p>")
    field, text = cdp_page.locator("input").first, cdp_page.locator("p")
    await field.focus()
    await expect(field).to_be_focused()
    await field.blur()
    await expect(field).not_to_be_focused()
    await text.first.select_text()
    assert await cdp_page.evaluate("String(getSelection())") == "One"
    await field.clear()
    await field.press_sequentially("x")
    await field.wait_for_function("(field, value) => field.value === value", "x")
    assert [await each.is_editable() for each in await cdp_page.locator("input").all()] == [
        True,
        False,
    ]
    assert await text.all_text_contents() == ["One", "Two"]
    assert await text.evaluate_all("all => all.map(p => p.hidden)") == [False, True]
    with pytest.raises(NotActionableError, match="not taking the focus"):
        await text.first.focus(timeout=SHORT)
    with pytest.raises(WaitTimeout, match="did not become true"):
        await field.wait_for_function("field => field.disabled", timeout=SHORT)


async def test_trials_and_scrolling(cdp_page):
    await cdp_page.set_content("<div style='height: 3000px'></div><input type=checkbox>")
    box = cdp_page.get_by_role("checkbox").describe("Terms")
    with pytest.raises(NotActionableError, match=r"Terms.*outside the viewport"):
        await box.click(scroll="none", timeout=SHORT)
    await box.scroll_into_view_if_needed()
    await box.check(trial=True, scroll="none")
    assert not await box.is_checked()
    await box.set_checked(True)
    assert await box.is_checked()


async def test_a_dispatched_event_has_its_class_and_takes_handles(cdp_page):
    await cdp_page.set_content(
        "<p hidden ondrop='document.title = [event.constructor.name, event.dataTransfer.types]'>"
    )
    data = await cdp_page.evaluate_handle("new DataTransfer()")
    await data.evaluate("data => data.setData('text/csv', 'a')")
    await cdp_page.locator("p").dispatch_event("drop", {"dataTransfer": data})
    assert await cdp_page.title() == "DragEvent,text/csv"


async def test_files_come_from_memory_from_a_folder_and_by_a_drop(cdp_page, tmp_path):
    await cdp_page.set_content(
        """<input id=one type=file><input id=all type=file webkitdirectory>
        <p ondragover="return false" ondrop="window.dropped = event.dataTransfer.files[0]">Here"""
    )
    await cdp_page.locator("#one").set_input_files(NOTE)
    assert await cdp_page.evaluate("one.files[0].text()") == "é"
    (tmp_path / "a.txt").write_text("a")
    await cdp_page.locator("#all").set_input_files(tmp_path)
    assert await cdp_page.evaluate("all.files[0].webkitRelativePath") == f"{tmp_path.name}/a.txt"
    await cdp_page.locator("p").drop({"files": NOTE})
    assert await cdp_page.evaluate("dropped.name") == "note.txt"
    with pytest.raises(NotActionableError, match="did not accept the drop"):
        await cdp_page.locator("#one").drop({"data": {"text/plain": "a"}})
    loose = await cdp_page.evaluate_handle("one.cloneNode()")
    await loose.set_input_files(tmp_path / ".." / tmp_path.name / "a.txt")
    assert await loose.evaluate("input => input.files[0].text()") == "a"


async def test_a_highlight_comes_and_goes_and_takes_no_click(cdp_page):
    await cdp_page.set_content("<div><button>Go</button></div>")
    button = await cdp_page.locator("div > *").normalize()
    assert repr(button) == '<Locator get_by_role("button", name="Go")>'
    plain = await cdp_page.screenshot()
    async with await button.highlight():
        assert await cdp_page.screenshot() != plain
        await cdp_page.evaluate("document.elementFromPoint(15, 15).id = 'hit'")
    assert await cdp_page.screenshot() == plain
    assert await button.get_attribute("id") == "hit"


async def test_a_locator_handler_clears_the_way_until_it_is_removed(cdp_page):
    await cdp_page.set_content(COVERED)
    await cdp_page.add_locator_handler(cdp_page.get_by_text("Close"), lambda close: close.click())
    await cdp_page.locator("#go").click()
    assert await cdp_page.title() == "go"
    await cdp_page.evaluate("cover.hidden = false")
    await expect(cdp_page.locator("#cover")).to_be_hidden()
    await cdp_page.evaluate("cover.hidden = false")
    await cdp_page.remove_locator_handler(cdp_page.get_by_text("Close"))
    with pytest.raises(NotActionableError, match="covered by"):
        await cdp_page.locator("#go").click(timeout=SHORT)


async def test_a_locator_handler_that_fails_fails_the_action(cdp_page):
    await cdp_page.set_content(COVERED)
    cover, go = cdp_page.locator("#cover"), cdp_page.locator("#go")
    await cdp_page.add_locator_handler(cover, lambda _: 1 / 0, times=1)
    with pytest.raises(ZeroDivisionError):
        await go.click()
    await cdp_page.add_locator_handler(cover, lambda _: None)
    with pytest.raises(NotActionableError, match="to be hidden"):
        await go.click(timeout=1)
