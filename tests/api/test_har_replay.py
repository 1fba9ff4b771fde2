"""Recording requests, and answering them from the recording."""

import json

import pytest

from pytest_cdp import FileFormatError, NavigationError
from pytest_cdp.harness.site.server import Response, redirect

POST = """text => {
    const body = new FormData();
    body.set("text", text);
    return fetch("/echo", {method: "POST", body}).then(r => r.text(), () => "aborted");
}"""


@pytest.mark.parametrize(("name", "content"), [("a.zip", "attach"), ("a.har", "embed")])
async def test_a_recording_replays_without_the_server(cdp_browser, web, tmp_path, name, content):
    web.pages["/"] = redirect("/home", ("Set-Cookie", "session=abcdef123456"))
    web.pages["/home"] = "<title>Café</title>"
    web.pages["/echo"] = lambda got: Response("one" if b"\none" in got.body else "two")
    context = await cdp_browser.new_context()
    await context.route_from_har(tmp_path / name, update=True, update_content=content)
    page = await context.new_page()
    await page.goto(web.url("/"))
    assert [await page.evaluate(POST, text) for text in ("one", "two")] == ["one", "two"]
    await context.close()

    web.requests.clear()
    page = await (await cdp_browser.new_context()).new_page()
    await page.route_from_har(tmp_path / name, url=lambda url: not url.endswith("/home"))
    await page.goto(web.url("/"))
    assert (page.url, await page.title()) == (web.url("/home"), "Café")
    answers = [await page.evaluate(POST, text) for text in ("two", "one", "three")]
    assert answers == ["two", "one", "aborted"]
    assert web.requests == [] and await page.cookies() == []


async def test_files_as_people_save_them(cdp_page, web, tmp_path):
    def saved(content):
        response = {"status": 200, "headers": [], "content": content}
        entry = {"request": {"method": "GET", "url": web.url("/a")}, "response": response}
        text = json.dumps({"log": {"entries": [entry]}}, indent=1)
        (tmp_path / "a.har").write_text(text, encoding="utf-8-sig", newline="\r\n")
        return tmp_path / "a.har"

    with pytest.raises(FileNotFoundError, match="update=True"):
        await cdp_page.route_from_har(tmp_path / "a.har")
    with pytest.raises(FileFormatError, match="outside its folder"):
        await cdp_page.route_from_har(saved({"_file": "../body.txt"}))
    (tmp_path / "b.zip").write_text("{}")
    with pytest.raises(FileFormatError, match="is not a HAR file"):
        await cdp_page.route_from_har(tmp_path / "b.zip")

    (tmp_path / "body.txt").write_text("kept")
    web.pages["/b"] = Response("real")
    await cdp_page.route_from_har(saved({"_file": "body.txt"}), not_found="fallback")
    texts = [await (await cdp_page.goto(web.url(path))).text() for path in ("/a", "/b")]
    assert texts == ["kept", "real"]
    await cdp_page.route_from_har(tmp_path / "a.har")
    with pytest.raises(NavigationError, match="ERR_FAILED"):
        await cdp_page.goto(web.url("/b"))
