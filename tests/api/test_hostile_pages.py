"""Pages that fight back. What we keep of them is bounded, and past a limit we refuse."""

import pytest

from pytest_cdp import EvaluationError, TooLargeError, WaitTimeout
from pytest_cdp.harness.site.server import Response

pytestmark = pytest.mark.slow

FORM = "<input aria-label=Note><button>Go</button>"


async def is_still_usable(page):
    await page.get_by_label("Note").fill("Hi")
    outline = await page.click_ref((await page.outline()).find("button", "Go"))
    assert outline.find("textbox", "Note").value == "Hi"
    assert await page.evaluate("({ a }) => ({ b: a })", {"a": [1]}) == {"b": [1]}
    assert await page.locator("button").evaluate("e => e.tagName") == "BUTTON"


async def test_100_000_console_lines(show):
    page = await show(FORM)
    await page.evaluate("for (let n = 0; n < 1e5; n++) console.log(n)", timeout=80)
    found = page.diagnostics
    assert (len(found.console), found.console[-1].text, found.dropped) == (1000, "99999", 99_000)
    await is_still_usable(page)


async def test_logged_objects_are_let_go(show):
    page = await show(FORM)
    await page.evaluate("""() => {
        window.first = new WeakRef({});
        console.log(first.deref());
        for (let n = 0; n < 1500; n++) console.log(n);
    }""")
    await page.send("HeapProfiler.collectGarbage")
    assert await page.evaluate("first.deref()") is None


async def test_endless_requests(show, web):
    web.pages["/poll"] = Response("ok")
    page = await show(f"""{FORM}<script>let count = 0; const body = "x".repeat(9e5);
        (async () => {{ for (;;) await fetch("/poll?" + count++, {{ method: "POST", body }}) }})()
        </script>""")
    await page.wait_for_function("count > 60", timeout=60)
    await is_still_usable(page)
    kept = page.requests("**/poll*")
    assert 30 < len(kept) < 40 and not kept[0].url.endswith("?0")
    assert len(kept[0].post_data) == 900_000


async def test_dialogs_in_a_loop(show):
    page = await show(FORM)
    with pytest.raises(WaitTimeout, match=r"kept opening dialogs \([\d,]+ so far\), and was stop"):
        await page.evaluate("for (;;) alert('Again')", timeout=1)
    assert len(page.dialogs) <= 200
    await is_still_usable(page)


async def test_a_result_of_50_mb(cdp_page):
    assert len(await cdp_page.evaluate("'x'.repeat(5e7)", timeout=80)) == 50_000_000


@pytest.mark.parametrize(
    "script",
    [
        "'x'.repeat(7e7)",
        "async () => ({ accents: ['é'.repeat(2e7)] })",
        "const row = () => ({ a: 1, b: 2 }); () => Array.from({ length: 4e5 }, row)",
    ],
)
async def test_a_larger_result_is_refused(show, script):
    page = await show(FORM)
    with pytest.raises(TooLargeError, match="64 MB of text or 1,000,000 values"):
        await page.evaluate(script)
    await is_still_usable(page)


async def test_a_script_that_throws_runs_once_and_shows_only_its_own_lines(show):
    page = await show(FORM)
    with pytest.raises(EvaluationError) as error:
        await page.evaluate("() => {\n log(1); JSON.parse('{') }")
    assert "SyntaxError" in str(error.value) and str(error.value).count("<anonymous>:") == 1
    assert "<anonymous>:2:" in str(error.value)
    assert await page.evaluate("seen") == [1]
    assert page.diagnostics.errors == []


WRECK = """<script>
const owners = [Object, Array, JSON, Promise, Reflect, Array.prototype, Promise.prototype, Function.prototype,
  String.prototype, Element.prototype, Node.prototype, Document.prototype, EventTarget.prototype];
const names = owners.map((owner) => Object.getOwnPropertyNames(owner));
for (let i = 0; i < owners.length; i++)
  for (let j = 0; j < names[i].length; j++) try { owners[i][names[i][j]] = () => { throw 1 } } catch {}
Promise = Date = Set = Map = eval = setTimeout = requestAnimationFrame = getComputedStyle = null;
</script>"""
POLICIES = [
    "default-src 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
    "sandbox",
]


@pytest.mark.parametrize(
    "answer",
    [FORM + WRECK, *(Response(FORM, headers=[("Content-Security-Policy", p)]) for p in POLICIES)],
    ids=["overwritten built-ins", "strict policy", "sandbox"],
)
async def test_a_page_that_allows_nothing(show, answer):
    page = await show(answer)
    await is_still_usable(page)
    await page.set_content("<h1>New</h1>")
    assert (await page.outline()).find("heading", "New")


@pytest.mark.parametrize("tag", ["div", "span", "section role=group"])
async def test_2000_nested_elements(show, tag):
    page = await show("<a href=# id=outer></a>")
    await page.evaluate(
        """tag => { let at = outer;
        for (let i = 0; i < 1990; i++) { at.innerHTML = `<${tag}>`; at = at.firstChild }
        at.innerHTML = '<button>Deep</button>' }""",
        tag,
    )
    assert (await page.outline()).find("button", "Deep")
    assert await page.get_by_role("link").get_by_role("button", name="Deep").count() == 1
    assert await page.get_by_role("link", name="Deep").count() == 1


async def test_50_000_rows(cdp_page, web):
    row = "<tr><td>Order {0}<td><button onclick='log({0})'>Refund {0}</button>"
    web.pages["/"] = "<table>" + "".join(map(row.format, range(50_000)))
    slowly = {"timeout": 60}
    await cdp_page.goto(web.url(), **slowly)
    with pytest.raises(TooLargeError, match=r"has 200,\d+ elements.*100,000.*locator.outline"):
        await cdp_page.outline(**slowly)
    part = await cdp_page.locator("tr:last-child").outline(**slowly)
    assert part.find("button", "Refund 49999")
    await cdp_page.get_by_role("button", name="Refund 31337").click(**slowly)
    assert await cdp_page.evaluate("seen") == [31337]
    with pytest.raises(TooLargeError):
        await cdp_page.get_by_role("button").count()
