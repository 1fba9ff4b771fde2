"""The date and the timers of pages."""

from datetime import UTC, datetime, timedelta

import pytest

from pytest_cdp import EvaluationError, expect
from pytest_cdp.base.times import duration_in_ms, moment_in_ms

NOON = datetime(2024, 2, 2, 12, tzinfo=UTC)
AT_NOON = NOON.timestamp() * 1000


@pytest.fixture
async def paused(cdp_page, web):
    web.pages["/"] = "<script>window.started = Date.now()</script>"
    await cdp_page.clock.install(time=NOON)
    await cdp_page.clock.pause_at(NOON)
    await cdp_page.goto(web.url())
    return cdp_page


async def test_running_fires_each_timer_at_its_moment_and_a_jump_fires_it_once(paused):
    await paused.evaluate("""() => {
        const note = (what) => log(`${what} ${Date.now() - started}`);
        setInterval(note, 400, "interval");
        setTimeout(() => Promise.resolve().then(() => setTimeout(note, 100, "chained")), 500);
        clearTimeout(setTimeout(note, 1, "cleared"));
        requestAnimationFrame(() => note("frame"));
        AbortSignal.timeout(700).onabort = () => note("signal");
    }""")
    await paused.clock.run_for(0.8)
    assert await paused.evaluate("seen.splice(0)") == [
        "frame 16", "interval 400", "chained 600", "signal 700", "interval 800",
    ]  # fmt: skip
    await paused.clock.fast_forward("01:00")
    assert await paused.evaluate("seen") == ["interval 60800"]
    assert await paused.evaluate("performance.now()") == 60800


async def test_a_timer_that_throws_or_never_ends_does_not_stop_the_others(paused):
    await paused.evaluate("""() => {
        setTimeout(() => { throw new Error("broken") }, 1);
        (function again() { setTimeout(again) })();
        setTimeout(log, 20, "later");
    }""")
    with pytest.raises(EvaluationError, match="broken"):
        await paused.clock.run_for(timedelta(milliseconds=20))
    assert await paused.evaluate("seen") == ["later"]
    with pytest.raises(ValueError, match="to the past"):
        await paused.clock.pause_at(NOON)


async def test_frames_popups_and_later_documents_share_the_time(paused, web):
    web.pages["/framed"] = f"<iframe src={web.url()}></iframe><iframe src={web.other()}></iframe>"
    await paused.add_init_script("window.early = Date.now()")
    await paused.clock.run_for(5)
    await paused.goto(web.url("/framed"))
    async with paused.expect_popup() as opened:
        await paused.evaluate("void open('/')")
    popup = await opened.value
    await popup.wait_for_load_state()
    await paused.context.clock.run_for(1)
    for each in (*paused.frames[1:], popup):
        assert await each.evaluate("[started, Date.now()]") == [AT_NOON + 5000, AT_NOON + 6000]
    assert await paused.evaluate("early") == AT_NOON


async def test_frames_that_run_no_script_do_not_hold_the_clock_up(cdp_page, web):
    web.pages["/"] = """<iframe sandbox srcdoc=a></iframe><iframe></iframe>
        <iframe loading=lazy src=/far style="margin-top: 20000px"></iframe>"""
    await cdp_page.goto(web.url())
    await cdp_page.clock.set_fixed_time(NOON)
    await cdp_page.clock.run_for(1)
    assert await cdp_page.evaluate("frames[1].Date.now()") == AT_NOON


async def test_a_paused_page_can_be_used_and_then_goes_on(paused):
    await paused.set_content(
        "<button onclick=\"setTimeout(() => this.textContent = 'Saved', 1)\">Save</button>"
    )
    await paused.get_by_role("button").click()
    await paused.screenshot()
    assert await paused.get_by_role("button").inner_text() == "Save"
    await paused.clock.resume()
    await expect(paused.get_by_role("button")).to_have_text("Saved")


async def test_a_fixed_date_shows_everywhere_while_timers_run(cdp_page):
    await cdp_page.evaluate("void (window.old = new Date())")
    await cdp_page.clock.set_fixed_time(NOON)
    assert await cdp_page.evaluate("""async () => {
        await new Promise((resolve) => setTimeout(resolve, 20));
        class Mine extends Date {}
        return [
            +new Mine(), +new Date(5), Date.parse(Date()),
            new Intl.DateTimeFormat("en", { year: "numeric" }).format(),
            globalThis.Temporal?.Now.plainDateISO().year ?? 2024,
            old instanceof Date && new Mine() instanceof Mine && old.constructor === Date,
        ];
    }""") == [AT_NOON, 5, AT_NOON, "2024", 2024, True]
    await cdp_page.clock.set_system_time(NOON)
    await cdp_page.wait_for_function("(noon) => Date.now() > noon", arg=AT_NOON)


def test_how_times_are_written():
    spellings = [NOON, NOON.timestamp(), "2024-02-02T13:00+01:00", "Fri, 02 Feb 2024 12:00:00 GMT"]
    assert {moment_in_ms(each) for each in spellings} == {AT_NOON}
    assert moment_in_ms("1970-01-02") == 86_400_000
    assert [duration_in_ms(each) for each in ("08", "01:00", "02:00:01", 0.25)] == [
        8000, 60_000, 7_201_000, 250,
    ]  # fmt: skip
    for wrong in ("soon", 1e15, None):
        with pytest.raises(ValueError, match="Invalid date"):
            moment_in_ms(wrong)
    for wrong in ("1:2:3:4", "01:60", -1, float("inf")):
        with pytest.raises(ValueError, match=r"no duration|forward only"):
            duration_in_ms(wrong)
