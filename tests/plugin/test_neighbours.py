"""Beside the plugins that projects already have."""

import sys
from pathlib import Path

import pytest
from support.machine import SHELL


def test_anyio_reruns_and_timeouts(project):
    project.makepyfile("""
        import asyncio, pytest

        pids = []

        @pytest.mark.anyio
        @pytest.mark.parametrize("anyio_backend", ["asyncio"])
        async def test_anyio(cdp_page, anyio_backend):
            assert await cdp_page.evaluate("1") == 1

        @pytest.mark.flaky(reruns=1)
        async def test_rerun(cdp_browser, cdp_page):
            pids.append(cdp_browser.pid)
            assert len(set(pids)) == 2

        @pytest.mark.timeout(1, func_only=True)
        async def test_timeout(cdp_page):
            await cdp_page.evaluate("new Promise(() => {})", timeout=99)

        @pytest.mark.timeout(1, func_only=True)
        def test_plain_timeout(cdp_page_sync):
            cdp_page_sync.evaluate("new Promise(() => {})", timeout=99)

        async def test_after(cdp_page):
            assert await cdp_page.evaluate("1") == 1
    """)
    result = project.runpytest_subprocess("-Werror", "--strict-markers")
    assert result.parseoutcomes() == {"passed": 3, "failed": 2, "rerun": 1}
    assert len(list(project.path.glob("cdp-results/*/evidence.json"))) == 3


@pytest.mark.slow
def test_pytest_playwright(project, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:django")
    project.makepyfile(f"""
        import pytest
        from pytest_cdp import expect

        @pytest.fixture(scope="session")
        def browser_type_launch_args():
            return dict(executable_path={SHELL!r})

        def test_theirs_with_our_state(page, cdp_page_sync, cdp_site, tmp_path):
            cdp_page_sync.goto(cdp_site.url("/quotes/login"))
            cdp_page_sync.evaluate("localStorage.a = sessionStorage.a = 'ours'")
            cdp_page_sync.save_storage_state(tmp_path / "ours.json")
            theirs = page.context.browser.new_context(storage_state=tmp_path / "ours.json").new_page()
            theirs.goto(cdp_site.url("/"))
            assert theirs.evaluate("[localStorage.a, document.cookie.slice(0, 8)]") == ["ours", "visitor="]
            theirs.evaluate("localStorage.a = 'theirs'; document.cookie = 'b=2'")
            theirs.context.storage_state(path=tmp_path / "theirs.json")
            cdp_page_sync.load_storage_state(tmp_path / "theirs.json")
            assert cdp_page_sync.evaluate("[localStorage.a, document.cookie.endsWith('b=2')]") == ["theirs", True]

        async def test_async_afterwards(cdp_page):
            pass
    """)
    result = project.runpytest_subprocess()
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(["*pytest-playwright's plain fixtures*cdp_page_sync*"])


@pytest.mark.slow
def test_djangos_admin_with_the_orm_in_a_plain_test(project, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:playwright")
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE", raising=False)
    project.run(sys.executable, "-m", "django", "startproject", "shop", ".")
    project.makepyfile("""
        from django.contrib.auth.models import Group
        from pytest_cdp import expect

        def test_admin(live_server, django_user_model, cdp_page_sync):
            page = cdp_page_sync
            django_user_model.objects.create_superuser("root", password="tr0ub4dor")
            Group.objects.create(name="Readers")
            page.goto(f"{live_server}/admin/")
            page.get_by_label("Username").fill("root")
            page.get_by_label("Password").type("tr0ub4dor\\n")
            expect(page).to_have_title("Site administration | Django site admin")

            page.get_by_role("row", name="Groups").get_by_role("link", name="Add").click()
            form = page.outline()
            page.type_ref(form.find("textbox", "Name:"), "Édition")
            page.locator("#id_permissions_from").select_option(index=[0, 1])
            page.locator("#id_permissions_add").click()
            assert "was added successfully" in page.click_ref(form.find("button", "Save"))
            assert Group.objects.get(name="Édition").permissions.count() == 2

            page.locator("#searchbar").fill("dition")
            page.keyboard.press("Enter")
            assert [row["GROUP"] for row in page.locator("#result_list").outline().records()] == ["Édition"]
            page.get_by_role("checkbox", name="Édition").check()
            page.get_by_label("Action:").select_option("Delete selected groups")
            page.locator("button[name=index]").click()
            page.get_by_role("button", name="Yes, I’m sure").click()
            expect(page.locator(".messagelist")).to_contain_text("Successfully deleted 1 group")
            assert [group.name for group in Group.objects.all()] == ["Readers"]
    """)
    manual = (Path(__file__).parents[2] / "docs/application.md").read_text()
    project.makepyfile(test_manual=manual.partition("```py\n")[2].partition("```")[0])
    project.runpytest_subprocess("--ds=shop.settings").assert_outcomes(passed=2)


def test_a_timeout_while_evidence_is_captured_ends_only_that(project):
    project.makepyfile("""
        import asyncio, signal, pytest
        from pytest_cdp.evidence.recorder import Recorder

        async def never(*given):
            signal.setitimer(signal.ITIMER_REAL, 0.01)
            await asyncio.sleep(60)

        @pytest.mark.timeout(60)
        def test_fails(cdp_page_sync, monkeypatch):
            monkeypatch.setattr(Recorder, "observe_failure", never)
            assert cdp_page_sync.title() == "Its own error"

        def test_next():
            pass
    """)
    result = project.runpytest_subprocess()
    result.assert_outcomes(failed=1, passed=1)
    result.stdout.fnmatch_lines(["E *Its own error*", "*no evidence could be captured: Timeout*"])


def test_workers_have_the_base_url_of_the_ini_file(project):
    project.makepyfile("""
        def test_it(base_url):
            assert base_url == "http://127.0.0.1:1/shop"
    """)
    result = project.runpytest_subprocess("-n1", "-o", "base_url=http://127.0.0.1:1/shop")
    result.assert_outcomes(passed=1)
