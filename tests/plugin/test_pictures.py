"""Picture snapshots through real runs."""

import io
import json
import os
import sys

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from pytest_cdp import CDPError, NotActionableError, expect
from pytest_cdp.tab import runner

SHOP = """
import os, pytest
from pytest_cdp import expect, launch

def edit(before, after):
    return after if os.environ.get("EDIT") else before

PAGE = f'''<!doctype html><title>Shop</title>
<nav style="background: {edit("#eee", "#dde")}; padding: 9px"><a href=#>Home</a> <a href=#>Help</a></nav>
<h1 style="color: {edit("#000", "#fff")}">Orders</h1><p>Stays the same</p><p>It costs <b>{edit(12, 13)}</b> euros</p>
<button><svg width=9 height=9 style="background: {edit("red", "blue")}"></svg><span>{edit("Pay", "Buy")}</span></button><hr style="width: 50px; border-color: {edit("red", "blue")}">
<iframe srcdoc="<h2>{edit(3, 8)} items</h2>"></iframe>'''

async def test_page(cdp_page):
    await cdp_page.set_content(PAGE)
    await expect(cdp_page).to_have_screenshot(timeout=0.1)

def test_plain(cdp_page_sync):
    page = cdp_page_sync
    page.set_content(f"<div id=card><p>At <time>{edit('9:05', '10:15:59')}</time><div style='height: 9px; overflow: auto'><time style='display: block; height: 99px'></time></div><p>Next</div><p>{edit('a', 'b')}")
    expect(page.locator("#card")).to_have_screenshot("card.png", mask=[page.locator("time")])
    expect(page).to_have_screenshot(mask=["time"], max_diff_pixels=200)
    expect(page).to_have_screenshot(mask=["time"], max_diff_pixel_ratio=0.01)

@pytest.mark.asyncio
async def test_own_browser():
    async with launch(viewport="300x200", device_scale_factor=2) as browser:
        page = await browser.new_page()
        await page.set_content(f"<body style='margin: 0'><p style='margin: 0; height: {edit(500, 520)}px'>Tall")
        await expect(page).to_have_screenshot(full_page=True, timeout=0.1)
"""
RESTLESS = """
import io, random, pytest
from PIL import Image
from pytest_cdp import expect

PAGE = '''<!doctype html><meta http-equiv=Content-Security-Policy content="style-src 'nonce-1'"><style nonce=1>
@keyframes turn { to { rotate: 1turn } } @keyframes appear { from { opacity: 0 } }
@font-face { font-family: Late; src: url(/late.font) }
#spinner, #spinner::after { content: "x"; display: block; width: 20px; animation: turn 1s infinite }
h1 { animation: appear 60s; font-family: Late } #far { margin-top: 4000px } input { width: 99px }
</style><div id=spinner>o</div><h1>Welcome</h1><input autofocus><img src=/late.png><img src=/moving.gif><progress></progress>
<svg height=20><circle r=5 cy=9><animate attributeName=cx to=99 dur=1s repeatCount=indefinite /></svg>
<iframe srcdoc="<p>In a frame</p><script>document.body.animate({opacity: 0}, {duration: 999, iterations: 1/0})</script>"></iframe>
<p><time id=clock></time><script>setInterval(() => clock.textContent = 'x'.repeat(1 + Math.random() * 9), 5)</script>
<div id=far><img loading=lazy src=/lazy.png width=30 height=30></div>'''

@pytest.mark.parametrize("_", range(ROUNDS))
async def test_restless(cdp_page, cdp_site, _, request):
    import asyncio
    Image.new("RGB", (30, 30), "green").save(png := io.BytesIO(), "PNG")

    async def late(route):
        await asyncio.sleep(random.uniform(0.05, 0.4))
        await route.fulfill(body=png.getvalue(), content_type="image/png")

    first, *others = (Image.new("RGB", (9, 9), colour) for colour in ("red", "blue", "yellow"))
    first.save(gif := io.BytesIO(), "GIF", save_all=True, append_images=others, duration=70, loop=0)
    await cdp_page.route("**/*.gif", lambda route: route.fulfill(body=gif.getvalue(), content_type="image/gif"))
    await cdp_page.route("**/la*", late)
    await cdp_page.route("**/page", lambda route: route.fulfill(body=PAGE))
    await cdp_page.goto(cdp_site.url("/page"), wait_until="domcontentloaded")
    # All rounds share one file.
    request.node.name = "test_restless"
    await expect(cdp_page).to_have_screenshot(full_page=True, mask=["time"])
    running = "document.getAnimations().filter(each => each.playState == 'running').length"
    held = "document.adoptedStyleSheets.length + clock.getAnimations().length"
    assert await cdp_page.evaluate(f"[{running}, {held}]") == [2, 0]
"""


def stored(project):
    return {path.name: path.read_bytes() for path in project.path.glob("snapshots/*/*")}


def review(project, *arguments):
    return project.run(sys.executable, "-m", "pytest_cdp", "review", *arguments)


def test_store_compare_explain_review_and_prune(project, monkeypatch):
    project.makeini("[pytest]\ncdp_viewport = 500x400")
    project.makepyfile(test_shop=SHOP)
    (home := project.path / "snapshots/test_shop").mkdir(parents=True)
    for name in ("test_gone.shot.png", "logo.png"):
        (home / name).write_bytes(b"mine")
    result = project.runpytest_subprocess("--snapshot-update", "-Werror")
    result.assert_outcomes(passed=3)
    result.stdout.fnmatch_lines(["5 pictures stored."])
    before = stored(project)
    assert before.keys() == {
        *("logo.png", "test_page.shot.png", "test_own_browser.shot.png"),
        *("test_plain@card.shot.png", "test_plain.shot.png", "test_plain.1.shot.png"),
    }
    assert Image.open(io.BytesIO(before["test_own_browser.shot.png"])).size == (600, 1000)
    card = Image.open(io.BytesIO(before["test_plain@card.shot.png"]))
    assert card.width == 484 and card.getpixel((30, 8)) == (255, 0, 255)
    # The mask ends where the box around its element cuts that off.
    assert card.getpixel((300, card.height - 2)) == (255, 255, 255)

    # As if a colleague had stored it.
    with Image.open(home / "test_own_browser.shot.png") as picture:
        notes = json.loads(picture.info["pytest-cdp"])
        notes |= {"browser": "Chromium 140.0", "platform": "Macintosh"}
        notes["fonts"]["serif"] += 9
        (info := PngInfo()).add_text("pytest-cdp", json.dumps(notes))
        picture.copy().save(home / "test_own_browser.shot.png", pnginfo=info)
    before = stored(project)

    monkeypatch.setenv("EDIT", "1")
    result = project.runpytest_subprocess("-n1", "--html=report.html", "-Werror")
    result.assert_outcomes(passed=1, failed=2)
    assert stored(project) == before
    result.stdout.fnmatch_lines(
        [
            "E*AssertionError: snapshots/test_shop/test_page.shot.png differs: * pixels changed (*%)",
            "E*Changed in:",
            "E*  navigation",
            'E*  heading "Orders" level=1',
            'E*  text "It costs 13 euros"',
            'E*  button "Buy"',
            "E*  <hr>",
            'E*  heading "8 items" level=2',
            "E*Old: cdp-results/*/picture-1-old.png",
            "E*New: cdp-results/*/picture-1-new.png",
            "E*Difference: cdp-results/*/picture-1-diff.png",
            "E*Next: pytest-cdp review *",
        ],
        consecutive=True,
    )
    result.stdout.fnmatch_lines(
        [
            "E*AssertionError: The stored picture was taken with Chromium 140.0 (now Chromium *) and "
            "on Macintosh (now *) and with other fonts (for serif). *",
            "E*test_own_browser.shot.png differs: it was 600x1000 and is 600x1040*",
        ]
    )
    (old,) = project.path.glob("cdp-results/*test_page*/picture-1-old.png")
    assert old.read_bytes() == before["test_page.shot.png"]
    marked = Image.open(old.with_name("picture-1-diff.png"))
    assert marked.getpixel((400, 20)) == (230, 0, 0) != marked.getpixel((400, 390))
    assert (project.path / "report.html").read_text().count("cdp-picture-change") == 2

    assert review(project, "--accept", "test_page").ret == 0
    assert stored(project) == before | {
        "test_page.shot.png": old.with_name("picture-1-new.png").read_bytes()
    }
    accepted = stored(project)
    project.runpytest_subprocess("--snapshot-update").assert_outcomes(passed=3)
    changed = {name for name, png in stored(project).items() if accepted[name] != png}
    assert changed == {"test_own_browser.shot.png"}
    assert not list(project.path.glob("cdp-results/pending/*"))


@pytest.mark.slow
def test_what_cannot_be_compared_is_named_and_kept(project):
    project.makeini("[pytest]\ncdp_viewport = 200x100\ncdp_isolation = context")
    project.makepyfile(
        test_it="""
        import pytest
        from pytest_cdp import expect

        @pytest.mark.parametrize("_", ["lfs", "cut", "empty", "text", "wide", "large"])
        async def test_file(cdp_page, _):
            await expect(cdp_page).to_have_screenshot()

        async def test_ticking(cdp_page):
            await cdp_page.set_content("<h1 id=h></h1><script>(function tick() { h.textContent = performance.now(); requestAnimationFrame(tick) })()</script>")
            await expect(cdp_page).to_have_screenshot(timeout=0.1)

        async def test_too_tall(cdp_page):
            await cdp_page.set_content("<p style='height: 17000px'>")
            await expect(cdp_page).to_have_screenshot(full_page=True)

        async def test_fails_later(cdp_page):
            await expect(cdp_page).to_have_screenshot()
            assert False
        """
    )
    (home := project.path / "snapshots/test_it").mkdir(parents=True)
    Image.effect_noise((200, 100), 9).save(whole := io.BytesIO(), "PNG")
    Image.new("1", (20000, 20000)).save(wide := io.BytesIO(), "PNG", compress_level=1)
    for name, content in {
        "lfs": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n",
        "cut": whole.getvalue()[:-200],
        "empty": b"",
        "text": b"<<<<<<< HEAD\n",
        "wide": wide.getvalue(),
        "large": b"",
    }.items():
        (home / f"test_file[{name}].shot.png").write_bytes(content)
    os.truncate(home / "test_file[large].shot.png", 2**31)

    def states():
        return {
            path.name: (path.stat().st_size, path.stat().st_mtime_ns) for path in home.iterdir()
        }

    before = states()
    result = project.runpytest_subprocess("--tb=line", "-rN")
    result.assert_outcomes(failed=9)
    result.stdout.fnmatch_lines(
        [
            "*lfs].shot.png is a Git LFS pointer*git lfs pull*",
            "*cut].shot.png is a damaged PNG, or cut short. *--snapshot-update.",
            "*empty].shot.png is empty. *",
            "*text].shot.png is not a PNG. *",
            "*wide].shot.png is too large: it has 20000x20000 pixels*",
            "*large].shot.png is too large: it has 2,048 MiB*",
            "*The picture kept changing. Cover what moves with mask=*",
            '*heading "*" level=1',
            "*A picture is at most 16,384 pixels high*",
            "*test_fails_later.shot.png does not exist yet.",
        ]
    )
    assert review(project, "--list").outlines == [
        "snapshots/test_it/test_fails_later.shot.png\ttest_it.py::test_fails_later\tnew snapshot"
    ]
    assert states() == before

    result = project.runpytest_subprocess("--snapshot-update", "-k", "lfs or large or later")
    result.assert_outcomes(passed=2, failed=1, deselected=6)
    after = states()
    assert after.keys() == before.keys()
    assert {name for name in after if after[name] != before[name]} == {
        "test_file[lfs].shot.png",
        "test_file[large].shot.png",
    }


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("rounds", [1, pytest.param(20, marks=pytest.mark.slow)])
def test_a_restless_page_gives_one_picture_on_both_binaries(project, rounds):
    project.makeini("[pytest]\ncdp_viewport = 400x300")
    project.makepyfile(test_it=RESTLESS.replace("ROUNDS", str(rounds)))
    project.runpytest_subprocess("--snapshot-update", "-k", "[0]").assert_outcomes(
        passed=1, deselected=rounds - 1
    )
    (png,) = stored(project).values()
    picture = Image.open(io.BytesIO(png))
    assert dict(map(reversed, picture.getcolors(2**16)))[0, 128, 0] == 2 * 30 * 30
    full = f"--cdp-chromium={full_chromium()}"
    for binary in [[full], []] if rounds > 1 else [[full]]:
        project.runpytest_subprocess(*binary).assert_outcomes(passed=rounds)


def full_chromium():
    from pytest_cdp.base.settings import Settings
    from pytest_cdp.launcher.find import find_browser

    return find_browser(Settings(headed=True))[0]


async def test_bad_arguments_and_no_test(cdp_page, monkeypatch):
    for given, said in [
        ({"threshold": 20}, "threshold is 20; give a number from 0 to 1"),
        ({"max_diff_pixels": -1}, "max_diff_pixels is -1"),
        ({"max_diff_pixel_ratio": "1%"}, "max_diff_pixel_ratio is '1%'"),
        ({"mask": [3]}, "mask takes locators and CSS selectors, not int"),
        ({"mask": (await cdp_page.context.new_page()).locator("p")}, "belongs to another tab"),
    ]:
        with pytest.raises((ValueError, TypeError), match=said):
            await expect(cdp_page).to_have_screenshot(**given)
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(CDPError, match=r"pytest-cdp\[pixels\]"):
        await expect(cdp_page).to_have_screenshot()
    monkeypatch.setattr(runner, "current", None)
    with pytest.raises(CDPError, match="only in a pytest test"):
        await expect(cdp_page).to_have_screenshot()


async def test_a_picture_of_an_element_has_it_whole_and_nothing_else(show, web, tmp_path):
    web.pages["/inner"] = "<p style='margin: 40px; width: 30px; height: 20px; background: lime'>"
    page = await show(f"""
        <div id=tall style="margin: 900px auto; width: 100px; height: 2000px; background: red"></div>
        <iframe src="{web.other("/inner")}" style="padding: 7px"></iframe><p id=gone hidden>Gone""")
    for locator, size, colour in [
        (page.locator("#tall"), (100, 2000), (255, 0, 0)),
        (page.frame_locator("iframe").locator("p"), (30, 20), (0, 255, 0)),
    ]:
        png = await locator.screenshot(path=tmp_path / "it.png")
        with Image.open(tmp_path / "it.png") as picture:
            assert picture.size == size and picture.getcolors() == [(size[0] * size[1], colour)]
        assert png == (tmp_path / "it.png").read_bytes()
    with pytest.raises(NotActionableError, match="display: none"):
        await page.locator("#gone").screenshot(timeout=0.1)
