"""`page.request`, and request contexts that have cookies of their own."""

import asyncio
import base64
import json
import shlex
import shutil
import ssl
import subprocess

import pytest
from support.machine import SHORT

from pytest_cdp import SettingError, TargetClosedError, WaitTimeout, expect
from pytest_cdp.api.request_context import APIRequest
from pytest_cdp.base.settings import Settings
from pytest_cdp.harness.site.server import Response, redirect
from pytest_cdp.network.api_response import RequestError

pytestmark = pytest.mark.asyncio

new_context = APIRequest(Settings()).new_context


async def test_cookies_and_settings_are_the_contexts(cdp_browser, web):
    context = await cdp_browser.new_context(
        base_url=web.url(), extra_http_headers={"X-A": "1"}, allow_host=["127.0.0.1"]
    )
    page = await context.new_page()
    web.pages["/"] = "<script>document.cookie = 'page=1'</script>"
    web.pages["/login"] = redirect("/home", ("Set-Cookie", "api=2; Priority=High; Max-Age=99"))
    web.pages["/home"] = Response("hi")
    web.pages["/out"] = redirect(web.other("/home"), ("Set-Cookie", "page=; Max-Age=0"))
    await page.goto("/")
    response = await page.request.post("/login", form={"a": "é", "b": True})
    login, home = web.requests[-2:]
    assert (response.url, await response.text()) == (web.url("/home"), "hi")
    assert (login.body, login.headers["cookie"]) == (b"a=%C3%A9&b=true", "page=1")
    assert (home.method, home.headers["x-a"]) == ("GET", "1")
    assert set(home.headers["cookie"].split("; ")) == {"page=1", "api=2"}
    assert home.headers["user-agent"] == await page.evaluate("navigator.userAgent")

    with pytest.raises(RequestError, match="localhost is not allowed"):
        await page.request.get("/out")
    assert await page.evaluate("document.cookie") == "api=2"
    assert web.paths()[-1] == "/out" and context.blocked_hosts == ["localhost"]
    await context.set_offline(True)
    with pytest.raises(RequestError, match="offline"):
        await context.request.get("/home")
    await context.close()
    with pytest.raises(TargetClosedError):
        await context.request.get("/home")


async def test_bodies(web, tmp_path):
    request, file = await new_context(base_url=web.url()), tmp_path / "é.csv"
    file.write_text("a,b")
    await request.put("/?a=1", params={"b": "2 3"}, data={"n": None})
    await request.post("/", multipart=[("f", file), ("n", 1), ("n", 2)])
    as_json, parts = web.requests
    assert (as_json.body, as_json.headers["content-type"]) == (b'{"n": null}', "application/json")
    assert 'filename="é.csv"\r\nContent-Type: text/csv\r\n\r\na,b'.encode() in parts.body
    assert parts.body.count(b'name="n"') == 2
    for options, problem in [
        ({"form": {"f": file}}, "Use 'multipart'"),
        ({"form": {}, "data": ""}, "only one of"),
        ({"data": object()}, "Unsupported 'data'"),
        ({"headers": {"a": "secret\nb"}}, "that HTTP does not allow.$"),
    ]:
        with pytest.raises(ValueError, match=problem):
            await request.post("/", **options)


async def test_credentials_and_cookies_stay_with_their_origin(web, tmp_path):
    basic = "Basic " + base64.b64encode(b"ann:pw").decode()
    challenge = Response("", status=401, headers=[("WWW-Authenticate", "Basic realm=x")])
    cookies = ("own=1; HttpOnly", "foreign=1; Domain=shop.invalid", "deep=1; Path=/deep")
    welcome = Response("", headers=[("Set-Cookie", each) for each in cookies])
    web.pages["/"] = lambda got: welcome if got.headers.get("authorization") == basic else challenge
    web.pages["/away"] = redirect(web.other("/"))
    request = await new_context(
        http_credentials={"username": "ann", "password": "pw", "origin": web.url("")}
    )
    assert (await request.get(web.url("/"))).ok
    assert (await request.get(web.url("/away"), headers={"Authorization": basic})).status == 401
    assert [each.headers.get("cookie") for each in web.requests[-2:]] == ["own=1", None]

    state = await request.storage_state(path=tmp_path / "state.json")
    assert [(c["name"], c["httpOnly"]) for c in state["cookies"]] == [("own", 1), ("deep", 0)]
    assert json.loads((tmp_path / "state.json").read_text()) == state
    again = await new_context(storage_state=tmp_path / "state.json")
    await again.clear_cookies(name="own")
    assert await again.cookies() == state["cookies"][1:]


async def test_a_proxy_gets_all_but_what_bypasses_it(web):
    proxy = {"server": web.url(""), "username": "a", "password": "b", "bypass": "localhost"}
    request = await new_context(proxy=proxy)
    await request.get(web.url("/"))
    await request.get(web.other("/"))
    assert ["proxy-authorization" in each.headers for each in web.requests] == [True, False]


async def test_failures(web):
    web.pages |= {"/loop": redirect("/loop"), "/never": web.slow(None)}
    request = await new_context(base_url=web.url(), max_redirects=2)
    with pytest.raises(RequestError, match="Max redirect count"):
        await request.get("/loop")
    assert web.paths() == ["/loop"] * 3
    kept = await request.get("/loop", max_redirects=0)
    assert kept.headers["location"] == "/loop"
    with pytest.raises(RequestError, match="404 Not Found"):
        await request.get("/missing", fail_on_status_code=True)
    with pytest.raises(WaitTimeout):
        await request.get("/never", timeout=SHORT)
    with pytest.raises(SettingError, match="has no viewport"):
        await new_context(viewport=(1, 1))

    waiting = asyncio.create_task(request.get("/never"))
    await request.get("/missing")
    await request.dispose(reason="Enough.")
    with pytest.raises(TargetClosedError, match="Enough"):
        await waiting
    with pytest.raises(RequestError, match="disposed"):
        await kept.body()


async def test_a_cut_connection_is_retried_if_asked():
    calls = []

    async def hang_up(reader, writer):
        calls.append(await reader.readuntil(b"\r\n\r\n"))
        writer.close()

    request = await new_context()
    async with await asyncio.start_server(hang_up, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        with pytest.raises(RequestError, match="socket hang up"):
            await request.get(url, max_retries=1)
    assert len(calls) == 2


async def test_each_origin_gets_its_own_password(cdp_browser, web):
    challenge = Response("", status=401, headers=[("WWW-Authenticate", "Basic realm=x")])
    web.pages["/"] = lambda got: "In" if "authorization" in got.headers else challenge
    given = [
        {"username": "ann", "password": "first", "origin": web.other("")},
        {"username": "bob", "password": "second"},
    ]
    page = await (await cdp_browser.new_context(http_credentials=given)).new_page()
    for send in (page.goto, page.request.get):
        for url, pair in ((web.url(), b"bob:second"), (web.other(), b"ann:first")):
            assert (await send(url)).ok
            assert base64.b64decode(web.requests[-1].headers["authorization"][6:]) == pair


async def test_a_failure_shows_the_body_without_the_password(cdp_browser, web):
    web.pages["/"] = Response("No such password:\nhunter2-hunter2", status=403)
    request = await cdp_browser.request.new_context(http_credentials="ann:hunter2-hunter2")
    with pytest.raises(AssertionError, match=r"403 Forbidden\n.*\nNo such password") as unmet:
        await expect(await request.get(web.url())).to_be_ok()
    with pytest.raises(RequestError, match="No such password") as refused:
        await request.get(web.url(), fail_on_status_code=True)
    assert "hunter2" not in f"{unmet.value}{refused.value}"


@pytest.mark.skipif(not shutil.which("openssl"), reason="makes its certificate with openssl")
async def test_a_client_certificate_goes_only_to_its_origin(tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    make = shlex.split("openssl req -x509 -newkey ed25519 -subj /CN=Ann -passout pass:open")
    subprocess.run([*make, "-keyout", key, "-out", cert], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(cert, key, "open")
    tls.load_verify_locations(cert)
    tls.verify_mode = ssl.CERT_OPTIONAL

    async def admit(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        status = 200 if writer.get_extra_info("peercert") else 403
        writer.write(b"HTTP/1.1 %d Said\r\nContent-Length: 0\r\n\r\n" % status)
        writer.close()

    async with await asyncio.start_server(admit, "127.0.0.1", 0, ssl=tls) as server:
        port = server.sockets[0].getsockname()[1]
        origin = f"https://127.0.0.1:{port}"
        given = {"origin": origin, "certPath": cert, "key": key.read_bytes(), "passphrase": "open"}
        request = await new_context(ignore_https_errors=True, client_certificates=[given])
        assert (await request.get(origin)).status == 200
        assert (await request.get(f"https://localhost:{port}")).status == 403
    for change, problem in [
        ({"passphrase": None}, "cannot be loaded"),
        ({"key": None}, "either key"),
        ({"origin": "127.0.0.1"}, "needs an origin"),
        ({"pfx": b""}, "has no pfx"),
    ]:
        with pytest.raises(SettingError, match=problem):
            await new_context(client_certificates=[given | change])
