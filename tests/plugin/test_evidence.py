import json
import os
import re
from xml.etree import ElementTree

import av
import pytest

from pytest_cdp import expect

FAILING = """
import pytest

PAGE = '''<title>Shop</title><h1>&lt;img src=x onerror=alert(1)&gt; ```</h1><img src=/gone><button>Buy</button>
<script>console.log("<b>hello</b>\\\\x1b[2J"); nope()</script>'''

@pytest.fixture
async def shop(cdp_page, cdp_site):
    await cdp_page.route("**/shop", lambda route: route.fulfill(body=PAGE))
    await cdp_page.goto(cdp_site.url("/shop"))
    return cdp_page

@pytest.fixture
def bad_setup(shop):
    raise RuntimeError("in setup")

@pytest.fixture
def bad_teardown(shop):
    yield
    raise RuntimeError("in teardown")

async def test_setup(bad_setup):
    pass

@pytest.mark.parametrize("_", [0], ids=["<img src=y onerror=alert(2)>" + "x" * 300])
async def test_call(shop, cdp_site, _):
    await (await shop.context.new_page()).goto(cdp_site.url("/login"))
    await shop.get_by_text("Buy").click()
    await shop.observe("before selling")
    await shop.get_by_role("button", name="Sell").click(timeout=0.2)

async def test_teardown(bad_teardown):
    pass

async def test_passing(shop):
    pass
"""


def folder(project, test):
    (found,) = (project.path / "cdp-results").glob(f"*_{test}*")
    return found


def evidence(project, test):
    return json.loads((folder(project, test) / "evidence.json").read_text())


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
async def test_a_failure_in_any_phase_explains_itself(project, cdp_page, workers):
    project.makepyfile(test_shop=FAILING)
    result = project.runpytest_subprocess(
        workers, "--html=r.html", "--self-contained-html", "--junitxml=j.xml", "-Werror"
    )
    result.assert_outcomes(passed=2, failed=1, errors=2)
    for test in ("test_setup", "test_call", "test_teardown"):
        tab = evidence(project, test)["tabs"][0]
        assert tab["url"].endswith("/shop") and 'button "Buy"' in tab["outline"]
        assert tab["console"] == ["log: <b>hello</b>\\u001b[2J"]
        assert "nope is not defined" in tab["page_errors"][0] and tab["failed_requests"][
            0
        ].endswith("/gone 404")
        assert (folder(project, test) / tab["screenshot"]).read_bytes().startswith(b"\x89PNG")
    assert not list((project.path / "cdp-results").glob("*test_passing*"))
    call = evidence(project, "test_call")
    assert [(s["tab"], s["title"].split()[0], s["outcome"][:13]) for s in call["steps"]] == [
        (1, "goto", "ok"),
        (2, "goto", "ok"),
        (1, "click", "ok"),
        (1, "observe", "ok"),
        (1, "click", "NotFoundError"),
    ]
    assert call["tabs"][1]["url"].endswith("/login")
    assert '````text\ndocument "Shop"' in (folder(project, "test_call") / "evidence.md").read_text()

    output = result.stdout.str()
    assert "\x1b" not in output and "pytest_cdp/" not in output
    result.stdout.fnmatch_lines(
        [
            "test_shop.py:*: NotFoundError",
            "*cdp evidence*",
            "Steps:",
            "Tab 2: *",
            "In full: cdp-results/*",
        ]
    )
    named = [p.get("value") for p in ElementTree.parse(project.path / "j.xml").iter("property")]
    assert {
        str(folder(project, t) / "evidence.json")
        for t in ("test_setup", "test_call", "test_teardown")
    } < set(named)
    assert all(map(os.path.exists, named))

    await cdp_page.goto((project.path / "r.html").as_uri())
    row = cdp_page.locator(".results-table-row", has_text="test_call[<img src=y")
    await expect(row.locator(".cdp-observation h3")).to_have_text(
        ["before selling", "Failure in call"]
    )
    await expect(row.locator(".cdp-observation").last).to_contain_text("log: <b>hello</b>")
    assert (
        await row.get_by_role("img", name="Tab 2").last.evaluate("image => image.naturalWidth")
        == 1366
    )
    assert cdp_page.dialogs == [] and cdp_page.diagnostics.failed_requests == []


@pytest.mark.slow
def test_hung_and_crashed_pages_and_an_unwritable_folder_hide_no_error(project):
    project.makepyfile("""
        import pytest

        async def test_hung(cdp_page):
            await cdp_page.set_content("<h1>Before the loop</h1>")
            await cdp_page.evaluate("void setTimeout(() => { for (;;); })")
            raise KeyError("real")

        async def test_crashed(cdp_page):
            await cdp_page.evaluate("console.log('last words')")
            with pytest.raises(Exception):
                await cdp_page.send("Page.crash")
            raise KeyError("real")

        @pytest.mark.cdp(output="tox.ini", trace="on")
        async def test_unwritable(cdp_page):
            raise KeyError("real")
    """)
    result = project.runpytest_subprocess()
    result.assert_outcomes(failed=3)
    assert result.stdout.str().count("E       KeyError: 'real'") == 3
    result.stdout.fnmatch_lines(["cdp: the evidence could not be written*"])
    assert "Before the loop" in evidence(project, "test_hung")["tabs"][0]["outline"]
    (tab,) = evidence(project, "test_crashed")["tabs"]
    assert tab["console"] == ["log: last words"] and "crashed" in tab["problems"][0]


RECORDED = """
import os, pytest

@pytest.mark.parametrize("outcome", ["passes", "fails"])
async def test_it(cdp_page, cdp_site, outcome):
    await cdp_page.goto(cdp_site.url("/quotes/"))
    await cdp_page.evaluate("console.log('<i>said</i>')")
    await cdp_page.get_by_role("link", name="Login").click()
    await cdp_page.evaluate("document.body.style.background = 'red'")
    await cdp_page.evaluate("new Promise(done => setTimeout(done, 1500))")
    assert outcome == "passes"
"""


@pytest.mark.slow
async def test_recordings_are_retained_on_failure_and_can_be_opened(project, cdp_page):
    project.makepyfile(RECORDED)
    modes = [f"--cdp-{kind}=retain-on-failure" for kind in ("video", "trace", "har")]
    project.runpytest_subprocess(*modes, "--cdp-screenshot=on").assert_outcomes(passed=1, failed=1)
    assert [path.name for path in folder(project, "test_it[[]passes").iterdir()] == [
        "screenshot-tab-1.png"
    ]
    kept = folder(project, "test_it[[]fails")
    first = json.loads((kept / "network.har").read_text())["log"]["entries"][0]
    assert "The Cache" in first["response"]["content"]["text"]

    await cdp_page.goto((kept / "trace.html").as_uri())
    listed = cdp_page.get_by_role("navigation").get_by_role("link")
    await expect(listed).to_have_count(6)
    await expect(listed.last).to_have_text("6. Failure in call")
    await listed.nth(1).click()
    await expect(cdp_page.get_by_role("region", name="Step 2")).to_contain_text("log: <i>said</i>")
    await listed.nth(2).click()
    click = cdp_page.get_by_role("region", name="Step 3")
    await expect(click).to_contain_text(
        re.compile(r'(?s)\+ +textbox "Username".*GET .*/quotes/login 200')
    )
    await expect(click.locator(".box")).to_be_visible()
    assert await click.get_by_role("img", name="The target").evaluate("i => i.naturalWidth") == 1366
    assert len(cdp_page.requests()) == 1

    steps = evidence(project, "test_it[[]fails")["steps"]
    await cdp_page.goto((kept / "video-tab-1.webm").as_uri())
    duration = await cdp_page.wait_for_function("document.querySelector('video').duration")
    assert duration >= steps[-1]["duration"] >= 1.5
    with av.open(kept / "video-tab-1.webm") as video:
        frames = [
            (f.time, bytes(f.reformat(1, 1, "rgb24").planes[0])[:3]) for f in video.decode(video=0)
        ]
    turned_red = next(time for time, (red, green, _) in frames if red > 200 > 60 > green)
    assert frames[-1][0] - turned_red >= 1.4


def test_a_password_is_in_nothing_that_we_write(project, monkeypatch):
    password = 'c0rrect "hörse"&'
    monkeypatch.setenv("SECRET", password)
    project.makepyfile("""
        import os, pytest

        PAGE = '''<input id=p type=password><button onclick="p.type = 'text'; o.textContent = 'Bad: ' + p.value;
            console.log(p.value); fetch('/a?' + new URLSearchParams({p: p.value}),
            {method: 'POST', body: JSON.stringify({p: p.value})}); throw new Error(p.value)">Go</button><p id=o>'''

        @pytest.mark.parametrize("verb", ["fill", "type", "press"])
        async def test_it(cdp_page, cdp_site, verb):
            await cdp_page.goto(cdp_site.url("/"))
            await cdp_page.set_content(PAGE)
            await enter(getattr(cdp_page.locator("#p"), verb), verb)
            after = await cdp_page.click_ref((await cdp_page.outline()).find("button"))
            assert 'text "Bad: ***"' in after
            await cdp_page.get_by_text("Welcome").click(timeout=0.1)

        async def enter(act, verb):
            for part in os.environ["SECRET"] if verb == "press" else [os.environ["SECRET"]]:
                await act(part)
    """)
    result = project.runpytest_subprocess(
        "--cdp-trace=on",
        "--cdp-har=on",
        "--html=r.html",
        "--junitxml=j.xml",
        "--log-cli-level=DEBUG",
    )
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines(['INFO * click get_by_text("Welcome")'])
    assert result.stdout.str().count("E       pytest_cdp.base.errors.NotFoundError") == 3
    written = [
        path
        for path in project.path.rglob("*")
        if path.suffix in (".json", ".md", ".html", ".har", ".xml")
        and ".pytest_cache" not in path.parts
    ]
    assert len(written) == 14
    for text in (result.stdout.str(), *(path.read_text() for path in written)):
        assert "c0rrect" not in text and "rse%22" not in text


def test_failing_on_page_errors(project):
    project.makepyfile("""
        import pytest

        @pytest.mark.parametrize("message", ["Real bug", "ResizeObserver loop"])
        async def test_it(cdp_page, message):
            await cdp_page.evaluate("m => void setTimeout(() => { throw new Error(m) })", message)
    """)
    result = project.runpytest_subprocess(
        "--cdp-fail-on-page-error", "--cdp-allow-page-error=ResizeObs"
    )
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["The page threw uncaught errors*", "  Error: Real bug"])


def test_only_our_own_files_are_cleaned(project, monkeypatch):
    project.makepyfile("""
        import os
        async def test_it(cdp_page):
            assert not os.environ["FAIL"]
    """)
    mine = [
        project.path / name
        for name in ("evidence.json", "trace.html", "pending/a.json", "downloads/a")
    ]
    monkeypatch.setenv("FAIL", "1")
    project.runpytest_subprocess("--cdp-output=.")
    (own,) = project.path.glob("*test_it~*")
    for path in (*mine, own / "notes.txt"):
        path.parent.mkdir(exist_ok=True)
        path.touch()
    monkeypatch.setenv("FAIL", "")
    project.runpytest_subprocess("--cdp-output=.").assert_outcomes(passed=1)
    assert all(path.exists() for path in mine) and [path.name for path in own.iterdir()] == [
        "notes.txt"
    ]
