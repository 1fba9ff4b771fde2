"""The trace's page, opened offline."""

import base64
import io
import re

import pytest
from PIL import Image

from pytest_cdp import expect, launch

TESTS = '''
import io, pytest
from PIL import Image

Image.new("RGB", (40, 30), "green").save(PNG := io.BytesIO(), "PNG")
FILES = {
    "/page": """<!doctype html><link rel=stylesheet href=/a.css><style id=late></style><h1>Sign in</h1>
        <img src=/dot.png onload="document.title += 'ran'"><input id=name><input type=password id=pw>
        <input type=password value=Zq9!x><input type=hidden value=csrf-value><p id=host></p>
        <iframe srcdoc="<b>In a frame</b>"></iframe><p>&lt;/script&gt;&lt;img src=x&gt;</p>
        <button onclick="fetch('/api', {method: 'POST', body: JSON.stringify({pw: pw.value, note: 'hi'})})
            .then(answer => answer.text()).then(() => this.textContent = 'Sent')">Send</button>
        <script>late.sheet.insertRule('button { color: rgb(1, 2, 3) }');
        host.attachShadow({mode: 'open'}).innerHTML = '<i>In a shadow</i>'</script>""",
    "/a.css": "@import 'b.css';",
    "/b.css": "h1 { color: rgb(200, 0, 0); background: url(dot.png) }",
    "/dot.png": PNG.getvalue(),
    "/api": '{"error": "<b>No stock</b>", "access_token": "tok-123456"}',
}
TYPES = {"css": "text/css", "png": "image/png"}

def serve(route):
    path = "/" + route.request.url.rpartition("/")[2]
    route.fulfill(body=FILES[path], content_type=TYPES.get(path[-3:], "text/html"))

def test_assert(cdp_page_sync):
    page = cdp_page_sync
    page.route("**/*", serve)
    page.goto("http://localhost/page")
    page.locator("#name").fill("Ann")
    page.locator("#pw").fill("hunter2-typed")
    with pytest.raises(Exception):
        page.get_by_text("Absent").click(timeout=0.05)
    page.get_by_role("button").click()
    page.get_by_text("Sent").wait_for()
    assert page.title() == "Welcome"

async def buy(page):
    await page.get_by_text("Buy").click(timeout=0.05)

async def test_step(cdp_page):
    await cdp_page.set_content("<h1>Empty</h1>")
    await buy(cdp_page)
'''


async def test_it_opens_on_the_failure_and_holds_the_page(project, cdp_page):
    project.makepyfile(test_it=TESTS)
    result = project.runpytest_subprocess("--cdp-trace=retain-on-failure", "--html=report.html")
    result.assert_outcomes(failed=2)
    by_assert, by_step = sorted(project.path.glob("cdp-results/*/trace.html"))
    for secret in ("hunter2", "Zq9!x", "tok-123456"):
        assert secret not in by_assert.read_text()

    page = cdp_page
    await page.goto(by_assert.as_uri())
    shown = page.get_by_role("region")
    await expect(shown).to_contain_text(
        re.compile(
            r"7\. Failure in call AssertionError: assert 'ran' == 'Welcome'.*"
            r'test_it.py:\d+ assert page.title\(\) == "Welcome"'
        )
    )
    assert await page.evaluate("document.documentElement.scrollHeight") == 768
    await shown.get_by_label("Full size").check()
    assert (
        await shown.get_by_role("img").evaluate("it => [it.width, it.naturalWidth]") == [1366] * 2
    )

    await shown.get_by_role("button", name="DOM").click()
    looks = await page.wait_for_function("""() => {
        const copy = document.querySelector('iframe').contentDocument;
        const [h1, button] = ['h1', 'button'].map(tag => getComputedStyle(copy.querySelector(tag)));
        return h1.backgroundImage != 'none' && copy.images[0].naturalWidth && [h1.color, button.color,
            h1.backgroundImage.slice(0, 19), copy.title, copy.querySelectorAll('script, [onclick]').length]
    }""")
    assert looks == ["rgb(200, 0, 0)", "rgb(1, 2, 3)", 'url("data:image/png', "ran", 0]
    # Our own script, once it is in a frame that may run none, makes Chromium complain.
    assert page.diagnostics.console == []
    copy = shown.frame_locator("iframe")
    await expect(copy.locator("#name")).to_have_value("Ann")
    for field in ("#pw", "[type=hidden]"):
        assert await copy.locator(field).input_value() == "***"
    await expect(copy.get_by_text("In a shadow")).to_be_visible()
    await expect(copy.get_by_text("</script><img src=x>")).to_be_visible()
    await expect(copy.frame_locator("iframe").get_by_text("In a frame")).to_be_visible()
    await copy.get_by_role("heading").click()
    await expect(shown.locator(".inspected")).to_have_text("<h1>Sign in</h1>")

    await page.get_by_role("link", name="5. click").click()
    await expect(shown).to_contain_text('page.get_by_role("button").click()')
    await shown.get_by_text("POST http://localhost/api 200").click()
    await expect(shown.locator(".request pre")).to_have_text(
        ['{"pw":"***","note":"hi"}', '{"error": "<b>No stock</b>", "access_token": "***"}']
    )
    await page.keyboard.press("ArrowUp")
    await expect(shown.locator(".error")).to_contain_text("NotFoundError")
    assert not [each.url for each in page.requests() if not each.url.startswith(("file", "blob"))]
    assert page.diagnostics.errors == []

    await page.goto(by_step.as_uri())
    await expect(page.get_by_role("link")).to_have_count(2)
    await expect(shown.locator(".error")).to_contain_text('heading "Empty"')
    await expect(shown.locator(".source")).to_have_text(
        re.compile(r"await buy\(cdp_page\) test_it.py:\d+ await page.get_by_text")
    )

    await page.goto((project.path / "report.html").as_uri())
    row = page.locator(".results-table-row", has_text="test_assert")
    await expect(row.locator(".extraHTML > *, .logwrapper").first).to_contain_text(
        re.compile("^AssertionError: assert 'ran'")
    )


@pytest.mark.asyncio
async def test_a_browser_of_ones_own_has_the_failure_too(tmp_path):
    with pytest.raises(KeyError):
        async with launch(port=0, trace="retain-on-failure", output=tmp_path) as browser:
            await (await browser.new_page()).set_content("<body bgcolor=red>")
            raise KeyError("the real one")
    failure = (tmp_path / "trace.html").read_text().partition('id="step-2"')[2]
    assert "KeyError: &#39;the real one" in failure and "raise KeyError(" in failure
    picture = base64.b64decode(re.search(r'base64,([^"]+)', failure)[1])
    assert Image.open(io.BytesIO(picture)).getpixel((9, 9))[:2] > (250, 0)


def test_a_timeout_shows_the_step_that_it_cut_short(project):
    project.makepyfile(
        test_it="""
        import signal, pytest

        @pytest.mark.timeout(60)
        async def test_it(cdp_page):
            cdp_page.on("console", lambda _: signal.setitimer(signal.ITIMER_REAL, 0.05))
            await cdp_page.wait_for_function("void (window.said ??= [console.log('waiting')])", timeout=60)
        """
    )
    project.runpytest_subprocess("--cdp-trace=retain-on-failure").assert_outcomes(failed=1)
    (trace,) = project.path.glob("cdp-results/*/trace.html")
    cut_short, failure = trace.read_text().split("<section id")[1:]
    assert "Failed: Timeout" in failure
    assert "test_it.py:6" in cut_short and "test_it.py:6" in failure
