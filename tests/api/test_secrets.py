"""Credentials stay with their origin and out of our files, and ordinary words stay readable."""

import json

import pytest

from pytest_cdp.harness.site.server import Response

SECRET = "k9-Quartz+Lantern-0417"


async def all_that_is_written(page, tmp_path):
    files = [*(await page.observe("now")).files, await page.save_har(tmp_path / "a.har")]
    texts = [path.read_text() for path in files if path.suffix != ".png"]
    return "\n".join([*texts, *(step.title for step in page.steps), repr(page)])


async def test_http_credentials_go_only_to_their_origin(cdp_browser, web):
    challenge = Response("No", 401, [("WWW-Authenticate", "Basic realm=x")])
    web.pages["/"] = lambda request: "In" if "authorization" in request.headers else challenge
    given = {"username": "u", "password": SECRET, "origin": web.url("/").upper()}
    page = await (await cdp_browser.new_context(http_credentials=given)).new_page()
    assert (await page.goto(web.other())).status == 401
    assert not any("authorization" in request.headers for request in web.requests)
    response = await page.goto(web.url())
    assert response.status == 200 and "www-authenticate" not in response.headers


@pytest.mark.parametrize("padding", [0, 150], ids=["whole", "cut"])
@pytest.mark.parametrize(
    "url",
    [
        "http://{pad}:{secret}@{host}/",
        "http://{host}/?p={pad}&access_token={secret}&b=2",
        "http://{host}/#{pad}&X-Amz-Signature={secret}",
    ],
)
async def test_what_a_url_holds(cdp_page, web, tmp_path, url, padding):
    web.pages["/"] = (
        "<script>console.log(location.href); fetch('/missing' + location.search)</script>"
    )
    await cdp_page.goto(
        url.format(
            pad="x" * (padding + 1 + 25 * ("@" in url)), secret=SECRET, host=f"127.0.0.1:{web.port}"
        )
    )
    written = await all_that_is_written(cdp_page, tmp_path)
    assert "k9-" not in written and "***" in written


async def test_extra_headers(cdp_page, web, tmp_path):
    web.pages["/"] = lambda request: (
        f"<script>console.log('en {request.headers['x-api-key']}')</script>"
    )
    await cdp_page.context.set_extra_http_headers({"X-Api-Key": SECRET, "X-Language": "en"})
    await cdp_page.goto(web.url())
    written = await all_that_is_written(cdp_page, tmp_path)
    assert "Quartz" not in written and "log: en ***" in written


@pytest.mark.cdp(keep_credentials=True, extra_http_headers={"X-Api-Key": SECRET})
async def test_keep_credentials_keeps_them_in_har_files(show, tmp_path):
    page = await show("<script>fetch('/?token=abc')</script>")
    entries = json.loads((await page.save_har(tmp_path / "a.har")).read_text())["log"]["entries"]
    assert {"name": "x-api-key", "value": SECRET} in entries[0]["request"]["headers"]
    assert entries[1]["request"]["url"].endswith("token=abc")


async def test_a_password_that_a_cut_has_gone_through(show, tmp_path):
    page = await show("<input type=password>")
    say = """secret => {
        for (let keep = 3; keep < secret.length; keep += 3) {
            console.log('x'.repeat(3998 - keep) + ' ' + encodeURIComponent(secret));
            alert('x'.repeat(198 - keep) + ' ' + secret);
        }
    }"""
    await page.evaluate(say, SECRET)
    await page.locator("input").fill(SECRET)
    assert "k9" not in await all_that_is_written(page, tmp_path)


@pytest.mark.parametrize("password", ["password", "test", "1234"])
async def test_an_ordinary_word_is_masked_only_in_its_field(show, password):
    page = await show("<input id=p type=password aria-label=Word>")
    await page.locator("#p").fill(password)
    await page.evaluate("p.type = 'text'")
    assert (await page.outline()).find("textbox").value == "***"
    await show(f"<a href=/>Change {password}</a><input aria-label=Title value={password}>")
    outline = await page.outline()
    assert outline.find("link", f"Change {password}") and outline.find("textbox").value == password


async def test_a_password_that_is_typed_while_the_page_shows_it(show, tmp_path):
    page = await show("<input id=p type=password><button onclick=\"p.type = 'text'\">Show</button>")
    await page.get_by_role("button").click()
    await page.locator("#p").fill(SECRET)
    assert "Quartz" not in await all_that_is_written(page, tmp_path)


async def test_a_shown_password_in_a_shadow_root_that_came_after_a_search(show, tmp_path):
    page = await show("<div id=host></div>")
    assert await page.get_by_role("button").count() == 0
    await page.evaluate("""host.attachShadow({mode: "open"}).innerHTML = `<input type=password
        ><button onclick="this.previousSibling.type = 'text'">Show</button>`""")
    await page.get_by_role("button").click()
    await page.locator("input").fill(SECRET)
    assert "Quartz" not in await all_that_is_written(page, tmp_path)


@pytest.mark.parametrize("name", ["password", "p"])
@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252"])
async def test_a_password_that_a_form_puts_in_the_url(show, tmp_path, name, encoding):
    page = await show(f"<form accept-charset={encoding}><input type=password name={name}></form>")
    await page.evaluate("fetch('/', {headers: {'X-Auth-Token': 'Gather3r-too'}}).then(() => {})")
    await page.locator("input").fill("Hünter&ж-Gather3r")
    await page.locator("input").press("Enter")
    await page.wait_for_url("**/*Gather3r")
    har = (await page.save_har(tmp_path / "a.har")).read_text()
    assert f"{name}=***" in repr(page) and "Gather3r" not in repr(page) + har
