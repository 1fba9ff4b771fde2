"""Suites that were written for pytest-playwright, run with --cdp-playwright."""

import sys

import pytest
from support.machine import LOOPBACK_ONLY, unclaimed_port

FLAGS = ("--cdp-playwright", f"--cdp-arg={LOOPBACK_ONLY}", "-Werror", "--strict-markers")


def test_fixtures_overrides_and_markers_beside_the_real_plugin(project, monkeypatch, web):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:django -p no:socket")
    web.pages["/"] = "<meta name=viewport content='width=device-width'><h1>Shop</h1>"
    project.makeconftest("""
        import pytest
        from playwright.sync_api import Page, expect

        expect.set_options(timeout=4000)

        @pytest.fixture(scope="session")
        def browser_type_launch_args(browser_type_launch_args):
            return {**browser_type_launch_args, "args": ["--js-flags=--expose-gc"]}

        @pytest.fixture(scope="session")
        def browser_context_args(browser_context_args):
            return {**browser_context_args, "locale": "de-DE"}

        @pytest.fixture
        def page(page: Page):
            page.goto("/")
            page.shop = "open"
            return page
    """)
    project.makepyfile(
        test_shop="""
        import pytest
        from playwright.sync_api import Browser, Error, Page, TimeoutError, expect

        def test_page(page, context, browser, browser_name, browser_type):
            assert isinstance(page, Page) and isinstance(browser, Browser)
            assert context.pages == [page] and context.pages[0].shop == "open"
            assert (browser_name, browser_type.name) == ("chromium", "chromium")
            assert page.evaluate("[navigator.language, typeof gc, innerWidth]") == ["de-DE", "function", 412]
            assert page.outline().find("heading").name == "Shop"
            page.evaluate("localStorage.a = 1")
            with pytest.raises(TimeoutError, match="Timeout 100ms exceeded"):
                page.click("button", timeout=100)

        @pytest.mark.browser_context_args(locale="fr-FR")
        def test_marker(page, new_context):
            assert page.evaluate("[navigator.language, localStorage.length]") == ["fr-FR", 0]
            assert new_context(locale="it-IT").new_page().evaluate("navigator.language") == "it-IT"

        @pytest.fixture(scope="module")
        def kept(browser):
            return browser.new_page()

        @pytest.mark.parametrize("count", [1, 2])
        def test_one_page_for_a_module(kept, count):
            assert kept.evaluate("window.n = (window.n ?? 0) + 1") == count

        @pytest.mark.only_browser("firefox")
        def test_only(page):
            assert False

        @pytest.mark.skip_browser("chromium")
        def test_skip(page):
            assert False

        def test_what_we_lack(playwright, page):
            from playwright.sync_api import ScreencastFrame

            frames: list[ScreencastFrame] = []
            with pytest.raises(Error, match="Page.screencast"):
                page.screencast.start(on_frame=frames.append)
            with pytest.raises(Error, match=r"firefox.launch.*Use --browser chromium"):
                playwright.firefox.launch()
            with pytest.raises(Error, match=r"Page.pick_locator.*page.pause"):
                page.pick_locator()
            with pytest.raises(Error, match=r"Page.goto\\(teleport=\\)"):
                page.goto("/", teleport=True)
            with pytest.raises(ImportError, match="Import from playwright.sync_api"):
                import playwright._impl._driver
    """
    )
    options = ("--browser", "chromium", "--device", "Pixel 7", "--base-url", web.url(), "-v")
    result = project.runpytest_subprocess(*FLAGS, *options)
    result.assert_outcomes(passed=5, skipped=2)
    assert "test_shop.py::test_page[chromium] PASSED" in result.stdout.str()


def test_both_flavours_where_playwright_is_not_installed(project):
    project.makeini("[pytest]\ncdp_playwright = true\n")
    project.makepyfile(
        uninstall="""
        import sys

        class Refuser:
            def find_spec(self, name, *where):
                if name.split(".")[0] in ("playwright", "greenlet"):
                    raise ModuleNotFoundError(name)

        sys.meta_path.insert(0, Refuser())
    """
    )
    project.makepyfile(
        test_both="""
        import pytest, pytest_asyncio
        from playwright import async_api, sync_api

        @pytest_asyncio.fixture(loop_scope="session")
        async def home(page):
            await page.set_content("<h1>Async</h1>")
            return page

        @pytest.mark.asyncio(loop_scope="session")
        async def test_async(home):
            assert isinstance(home, async_api.Page)
            await async_api.expect(home.get_by_role("heading")).to_have_text("Async")

        def test_plain(page):
            assert page.evaluate("1 + 1") == 2

        def test_with_no_fixture():
            with sync_api.sync_playwright() as p, p.chromium.launch() as browser:
                assert browser.new_page().evaluate("1 + 2") == 3
    """
    )
    project.runpytest_subprocess("-p", "uninstall", *FLAGS[1:]).assert_outcomes(passed=3)


def test_playwrights_debugger_is_refused_where_its_plugin_is_not_installed(project):
    result = project.runpytest_subprocess("-pno:playwright", *FLAGS, "--playwright-debug=cli")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    result.stderr.fnmatch_lines(["*does not support --playwright-debug. Call page.pause()*"])


def test_a_kept_profile_is_said_not_to_reach_the_page_fixture(project):
    project.makepyfile("def test_it(page): assert page.url == 'about:blank'")
    result = project.runpytest_subprocess(*FLAGS, "--cdp-user-data-dir=kept")
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(["cdp: *keep nothing in --cdp-user-data-dir*persistent*(1 test)"])


def test_without_the_flag_nothing_changes(project):
    project.makepyfile("""
        def test_their_package(request):
            from playwright.sync_api import Page
            assert Page.__module__.startswith("playwright.")
            assert not hasattr(request.config.option, "slowmo")

        def test_no_such_fixture(page):
            pass
    """)
    result = project.runpytest_subprocess()
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(["*fixture 'page' not found*"])


def test_what_a_run_keeps_and_says(project):
    project.makepyfile(
        test_cart="""
        import pytest
        from playwright.sync_api import expect

        def test_passes(page):
            page.set_content("<input maxlength=3>")
            page.locator("input").fill("12345")

        def test_fails(page):
            page.set_content("<h1>Cart</h1><script>console.error('no price')</script>")
            expect.soft(page.locator("h1")).to_have_text("Till", timeout=100)
    """
    )
    keeping = ["--tracing=retain-on-failure", "--video=retain-on-failure", "--output=kept"]
    result = project.runpytest_subprocess(*FLAGS, *keeping, "--screenshot=only-on-failure")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines([
        "*cdp evidence*",
        '*heading "Cart"*',
        "*cdp: 1 action did not take effect*",
        'test_cart.py:6: page.locator("input").fill("12345")',
    ])  # fmt: skip
    assert "no price" in result.stdout.str()
    (folder,) = (project.path / "kept").iterdir()
    assert folder.name == "test-cart-py-test-fails-chromium"
    kept = {each.name for each in folder.iterdir()}
    assert {"evidence.md", "test-failed-1.png", "trace.html", "video.webm"} <= kept

    strict = project.runpytest_subprocess(*FLAGS, "--cdp-strict-actions", "-k", "passes")
    strict.assert_outcomes(failed=1)
    strict.stdout.fnmatch_lines(["E *Locator.fill:*123*"])


@pytest.mark.slow
def test_the_list_of_actions_comes_from_xdists_workers(project):
    project.makepyfile(
        test_cart="""
        def test_passes(page):
            page.set_content("<input maxlength=3>")
            page.fill("input", "12345")
    """
    )
    result = project.runpytest_subprocess(*FLAGS, "-n2", "--slowmo=1")
    result.assert_outcomes(passed=1)
    result.stdout.fnmatch_lines(['test_cart.py:3: page.fill("input", "12345")'])


def test_django_needs_no_unsafe_switch(project, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:socket")
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE", raising=False)
    project.run(sys.executable, "-m", "django", "startproject", "shop", ".")
    project.makepyfile("""
        from playwright.sync_api import expect

        def test_admin(page, live_server, django_user_model):
            user = django_user_model.objects.create_superuser("root", password="tr0ub4dor")
            page.goto(f"{live_server}/admin/")
            page.fill("[name=username]", "root")
            page.fill("[name=password]", "tr0ub4dor")
            page.click("text=Log in")
            expect(page).to_have_title("Site administration | Django site admin")
            user.refresh_from_db()
            assert user.last_login
    """)
    project.runpytest_subprocess(*FLAGS[:2], "--ds=shop.settings").assert_outcomes(passed=1)


@pytest.mark.slow
@pytest.mark.parametrize(("spare", "tabs"), [("auto", 2), ("off", 1)])
def test_the_next_context_is_opened_ahead_and_is_a_fresh_one(project, web, spare, tabs):
    web.pages["/"] = "<h1>Shop</h1>"
    project.makeconftest("import os; os.cpu_count = lambda: 2")
    project.makepyfile(f"""
        import pytest
        from playwright.sync_api import Error

        seen = []

        def open_tabs(browser):
            targets = browser.new_browser_cdp_session().send("Target.getTargets")["targetInfos"]
            return {{each["targetId"] for each in targets if each["type"] == "page"}}

        def test_first(page, browser):
            page.goto("{web.url()}")
            page.evaluate("localStorage.left = 1")
            while len(found := open_tabs(browser)) < {tabs}:
                page.evaluate("new Promise(requestAnimationFrame)")
            seen.extend(found)
            assert len(seen) == {tabs} and browser.contexts == [page.context]

        @pytest.mark.browser_context_args(proxy={{"server": "http://127.0.0.1:1"}})
        def test_with_a_proxy_that_the_spare_lacks(page):
            with pytest.raises(Error, match="ERR_PROXY_CONNECTION_FAILED"):
                page.goto("{web.url()}")

        @pytest.mark.browser_context_args(locale="de-DE")
        def test_last(context, browser):
            assert context.pages == []
            page = context.new_page()
            page.goto("{web.url()}")
            assert page.evaluate("[localStorage.length, navigator.language]") == [0, "de-DE"]
            (tab,) = open_tabs(browser)
            assert (tab in seen) is {spare == "auto"}
    """)
    project.runpytest_subprocess(*FLAGS, f"--cdp-spare={spare}").assert_outcomes(passed=3)


def test_both_dialects_share_a_port_that_is_set(project):
    port = unclaimed_port()
    project.makepyfile(f"""
        from pytest_cdp.launcher.process import port_is_free

        def test_ours_first(cdp_browser_sync):
            assert cdp_browser_sync.port == {port}

        def test_theirs(page):
            assert not port_is_free({port})

        def test_ours_beside_theirs(cdp_browser_sync, page):
            assert cdp_browser_sync.port != {port} and "taken" in cdp_browser_sync.notices[0]
            assert page.evaluate("1") == 1

        def test_ours_from_a_spare(cdp_browser_sync):
            assert cdp_browser_sync.port != {port}
    """)
    result = project.runpytest_subprocess(*FLAGS, f"--cdp-port={port}")
    result.assert_outcomes(passed=4)
