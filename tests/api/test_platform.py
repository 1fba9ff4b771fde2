"""What pages get from the web platform. It must be the same on both binaries."""

import gc
import json
import weakref

import pytest
from support.machine import SHORT

from pytest_cdp import WaitTimeout
from pytest_cdp.harness.site.server import Response

# Each kind of worker answers a message with what it sees, and with how a request went.
WORKER = """
const atStart = [navigator.userAgent, navigator.language];
const look = async () => [
    ...atStart, (1.5).toLocaleString(), new Date(0).getHours(),
    await fetch('/asked', {cache: 'no-store'}).then(response => response.status, () => 'failed'),
];
onmessage = async (event) => event.ports[0].postMessage(await look());
onconnect = (event) => (event.ports[0].onmessage = onmessage);
onfetch = (event) => event.respondWith(fetch(event.request));
"""
STARTS = {
    "dedicated": "new Worker('/w.js')",
    "shared": "new SharedWorker('/w.js').port",
    "service": "(navigator.serviceWorker.register('/w.js'), (await navigator.serviceWorker.ready).active)",
}
ASK = """new Promise(resolve => {
    const {port1, port2} = new MessageChannel();
    port1.onmessage = (event) => resolve(event.data);
    worker.postMessage(0, [port2]);
})"""


@pytest.mark.cdp(user_agent="Agent/1", locale="de-DE", timezone_id="Asia/Tokyo")
@pytest.mark.parametrize("kind", STARTS)
async def test_settings_reach_every_kind_of_worker(show, web, kind):
    web.pages["/w.js"] = Response(WORKER, content_type="text/javascript")
    page = await show("")
    await page.evaluate(f"async () => {{ window.worker = {STARTS[kind]} }}")
    assert await page.evaluate(ASK) == ["Agent/1", "de-DE", "1,5", 9, 404]
    sent = web.requests[-1].headers
    assert (sent["user-agent"], sent["accept-language"][:5]) == ("Agent/1", "de-DE")
    await page.context.set_offline(True)
    assert (await page.evaluate(ASK))[-1] == "failed"
    if kind == "service":
        await page.send("ServiceWorker.enable")
        await page.send("ServiceWorker.stopAllWorkers")
        assert await page.evaluate(ASK) == ["Agent/1", "de-DE", "1,5", 9, "failed"]
    await page.context.set_offline(False)
    assert (await page.evaluate(ASK))[-1] == 404


async def test_worklets_load(show, web):
    web.pages["/w.js"] = Response("", content_type="text/javascript")
    page = await show("")
    for worklet in ("new AudioContext().audioWorklet", "CSS.paintWorklet"):
        assert await page.evaluate(f"{worklet}.addModule('/w.js').then(() => 1)") == 1


async def test_set_content_waits_for_load_within_its_own_timeout(cdp_page, web):
    web.pages |= {"/slow": web.slow(0.3), "/never": web.slow(None)}
    for html in (f"<img src={web.url('/slow')}>", f"<iframe src={web.other('/slow')}></iframe>"):
        await cdp_page.set_content(f"<body onload=\"document.title = 'Loaded'\">{html}")
        assert await cdp_page.title() == "Loaded"
    with pytest.raises(WaitTimeout, match=r"(?s)did not reach load in 0.3 s.*/never"):
        await cdp_page.set_content(f"<img src={web.url('/never')}>", timeout=SHORT)
    await cdp_page.set_content("")


@pytest.mark.cdp(timeout=0.1)
async def test_a_longer_timeout_holds_for_all_parts_of_a_call(cdp_page):
    late = "<script>setTimeout(() => document.body.innerHTML = '<button>Go</button>', 400)</script>"
    await cdp_page.set_content(late, timeout=30)
    assert "Go" in await cdp_page.click_ref(cdp_page.get_by_role("button"), timeout=30)


@pytest.mark.parametrize(
    ("script", "value"),
    [
        (
            "new DOMRect(1, 2, 3, 4)",
            {"x": 1, "y": 2, "width": 3, "height": 4, "top": 2, "right": 4, "bottom": 6, "left": 1},
        ),
        ("[p.dataset, p.classList, p]", [{"itemId": "7"}, ["a", "b"], "<p>"]),
        (
            "({at: new URL('http://a.test/b'), q: new URLSearchParams('a=1')})",
            {"at": "http://a.test/b", "q": {"a": "1"}},
        ),
        ("new Set([new Float32Array([1.5]), new Uint8Array([1, 2]).buffer])", [[1.5], [1, 2]]),
        ("const failed = [new TypeError('no'), 1n]; failed", ["TypeError: no", 1]),
        ("[new Blob(['ab'], {type: 'a/b'})]", [{"size": 2, "type": "a/b"}]),
    ],
)
async def test_the_platforms_objects_come_back_as_data(show, script, value):
    page = await show("<p id=p class='a b' data-item-id=7>")
    assert await page.evaluate(script) == value


async def test_data_keeps_its_cycles_and_comes_from_an_element_too(show):
    page = await show("<p style='width: 40px'>")
    found = await page.locator("p").evaluate(
        "p => { const it = {box: p.getBoundingClientRect()}; return it.self = it }"
    )
    assert found["self"] is found and found["box"]["width"] == 40


async def test_the_browsers_own_errors_are_in_the_console(cdp_page, web):
    policy = [("Content-Security-Policy", "script-src 'none'")]
    web.pages["/"] = Response("<link rel=icon href=data:,><script>1</script>", headers=policy)
    await cdp_page.goto(web.url())
    await cdp_page.evaluate("url => fetch(url).catch(() => {})", web.other())
    await cdp_page.title()
    said = [message.text for message in cdp_page.diagnostics.console if message.type == "error"]
    assert len(said) == 2 and "Content Security Policy" in said[0] and "CORS" in said[1]


async def test_a_popup_has_the_size_that_it_asked_for(show):
    page = await show("")
    for features, size in (("width=600,height=300", [600, 300]), ("", [1366, 768])):
        async with page.expect_popup() as info:
            await page.evaluate("features => void open('/', '', features)", features)
        assert await (await info.value).evaluate("[innerWidth, innerHeight]") == size


@pytest.mark.cdp(
    is_mobile=True, viewport="390x844", permissions=["geolocation"], geolocation="1,2,30"
)
async def test_a_phone_is_upright_until_it_is_turned_and_knows_its_place(show):
    page, way = await show(""), "[screen.orientation.type, screen.orientation.angle]"
    assert await page.evaluate(way) == ["portrait-primary", 0]
    await page.set_viewport_size({"width": 844, "height": 390})
    await page.wait_for_function(f"String({way}) === 'landscape-primary,90'")
    place = await page.evaluate(
        "new Promise(done => navigator.geolocation.getCurrentPosition(done))"
    )
    assert [place["coords"][key] for key in ("latitude", "longitude", "accuracy")] == [1, 2, 30]


@pytest.mark.parametrize("own_context", [False, True])
async def test_third_party_cookies_and_the_clipboard(cdp_browser, web, own_context):
    web.pages["/"] = f"<iframe src={web.other('/frame')}></iframe><input>"
    web.pages["/frame"] = "<p>"
    page = await (await cdp_browser.new_context() if own_context else cdp_browser).new_page()
    await page.goto(web.url())
    keep = "() => (document.cookie = 't=1; SameSite=None; Secure', document.cookie)"
    assert await page.frame_locator("iframe").locator("p").evaluate(keep) == "t=1"
    await page.context.clear_permissions()
    await page.evaluate("navigator.clipboard.writeText('K-17')")
    await page.locator("input").press("ControlOrMeta+v")
    assert await page.locator("input").input_value() == "K-17"
    read = "navigator.clipboard.readText().catch(error => error.name)"
    assert await page.evaluate(read) == "NotAllowedError"
    await page.context.grant_permissions(["clipboard-read"])
    assert await page.evaluate(read) == "K-17"


async def test_closed_tabs_are_let_go(cdp_browser, web):
    web.pages["/"] = "<button>Go</button>"

    async def visit(context):
        page = await context.new_page()
        await page.goto(web.url())
        await page.click_ref((await page.outline()).find("button"))
        await (page if context is cdp_browser else context).close()
        return weakref.ref(page.diagnostics)

    logs = [await visit(cdp_browser), await visit(await cdp_browser.new_context())]
    await cdp_browser.new_page()
    gc.collect()
    assert [log() for log in logs] == [None, None]


OPEN = """const request = (it) => new Promise((done, failed) => { it.onsuccess = () => done(it.result); it.onerror = failed });
    const opening = indexedDB.open('shop', 3);"""
FILL_DATABASE = f"""async () => {{ {OPEN}
    opening.onupgradeneeded = () => {{
        const items = opening.result.createObjectStore('items', {{keyPath: 'id', autoIncrement: true}});
        items.createIndex('both', ['name', 'id'], {{unique: true}});
        items.add({{name: 'lamp', sold: null}});
        const loop = {{name: 'odd', at: new Date(0), bytes: new Uint8Array([1, 2]), big: 2n, not: NaN}};
        items.add(loop.self = loop);
        const loose = opening.result.createObjectStore('loose');
        loose.add(0, new Date(0)); loose.add(null, ['a', 1]); loose.add('', 0);
    }};
    (await request(opening)).close();
}}"""
READ_DATABASE = f"""async () => {{ {OPEN}
    const database = await request(opening), store = (name) => database.transaction(name).objectStore(name);
    const [lamp, odd] = await request(store('items').index('both').getAll());
    const [keys, values] = [await request(store('loose').getAllKeys()), await request(store('loose').getAll())];
    database.close();
    return JSON.stringify([lamp, odd.self === odd, odd.at.getTime(), String(odd.bytes), odd.big === 2n, String(odd.not), keys, values]);
}}"""
IN_THE_DATABASE = [
    {"name": "lamp", "sold": None, "id": 1},
    True,
    0,
    "1,2",
    True,
    "NaN",
    [0, "1970-01-01T00:00:00.000Z", ["a", 1]],
    ["", 0, None],
]


async def test_storage_state_carries_indexed_db_or_says_that_it_does_not(
    cdp_browser, show, web, tmp_path
):
    page, path = await show(""), tmp_path / "state.json"
    await page.evaluate(FILL_DATABASE)
    await page.save_storage_state(path, indexed_db=True)
    assert cdp_browser.notices == []
    other = await (await cdp_browser.new_context(storage_state=path)).new_page()
    await other.goto(web.url())
    assert json.loads(await other.evaluate(READ_DATABASE)) == IN_THE_DATABASE

    assert (await page.save_storage_state(path))["origins"] == []
    await page.evaluate(f"""async () => {{ {OPEN}
        await request((await request(opening)).transaction('loose', 'readwrite').objectStore('loose').add(new Blob(), 'b'));
    }}""")
    await page.save_storage_state(path, indexed_db=True)
    whole, some = cdp_browser.notices
    assert 'the database "shop"' in whole and "indexed_db=True" in whole and "hold a Blob" in some
