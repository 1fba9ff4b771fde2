"""Each demo check can fail: it does against a driver that is broken in its way."""

from pathlib import Path

import pytest

SUITE = Path(__file__).parents[2] / "suites" / "test_demo.py"

CONFTEST = """
import json
import pytest
from pytest_cdp import Refused
from pytest_cdp.harness.builtin import PageDriver
from pytest_cdp.harness.driver import Reply, Snapshot

def rewrite(path, change):
    state = json.loads(path.read_text())
    change(state)
    path.write_text(json.dumps(state))

class Broken(PageDriver):
{body}

@pytest.fixture
def cdp_driver(cdp_page):
    return Broken(cdp_page, patience=0.3)
"""

# The check that must fail, what it must say, and the fault.
FAULTS = {
    "evaluate_returns_a_string": (
        1,
        "evaluate gave a str",
        """
    async def evaluate(self, function):
        return json.dumps(await super().evaluate(function))
""",
    ),
    "no_refs": (
        2,
        "shows no link",
        """
    async def snapshot(self):
        seen = await super().snapshot()
        return Snapshot(seen.text, [node._replace(ref=None) for node in seen.nodes])
""",
    ),
    "over_budget": (
        2,
        "<= 20000",
        """
    async def snapshot(self):
        seen = await super().snapshot()
        return Snapshot(seen.text * 20, seen.nodes)
""",
    ),
    "enter_does_nothing": (
        3,
        "You logged into a secure area!",
        """
    async def press(self, ref, key):
        return Reply()
""",
    ),
    "other_hosts_cookies_saved": (
        4,
        "another host's cookies were saved",
        """
    async def save_state(self, path):
        await self.page.save_storage_state(path, all_origins=True)
""",
    ),
    "http_only_cookies_dropped": (
        4,
        "the session was not restored",
        """
    async def load_state(self, path):
        rewrite(path, lambda s: s.update(cookies=[c for c in s["cookies"] if not c["httpOnly"]]))
        await super().load_state(path)
""",
    ),
    "http_only_flag_dropped": (
        4,
        "HttpOnly is lost",
        """
    async def load_state(self, path):
        rewrite(path, lambda state: [c.update(httpOnly=False) for c in state["cookies"]])
        await super().load_state(path)
""",
    ),
    "a_page_skipped": (
        5,
        "Page 3 of 4",
        """
    async def click(self, ref):
        reply = await super().click(ref)
        if self.page.url.endswith("page-2.html"):
            reply = await super().click(reply.page.ref("link", "next"))
        return reply
""",
    ),
    "session_storage_dropped": (
        6,
        "None == 'three pears'",
        """
    async def save_state(self, path):
        await super().save_state(path)
        rewrite(path, lambda state: [o.pop("sessionStorage") for o in state["origins"]])
""",
    ),
    "a_miss_returns_empty": (
        7,
        "DID NOT RAISE",
        """
    async def find_text(self, text):
        try:
            return await super().find_text(text)
        except Refused:
            return ""
""",
    ),
    "fire_and_forget_click": (
        8,
        "DID NOT RAISE",
        """
    async def click(self, ref):
        await self.page.ref(ref).evaluate("element => element.click()")
        return Reply()
""",
    ),
    "fire_and_forget_typing": (
        8,
        "DID NOT RAISE",
        """
    async def type(self, ref, text):
        for key in text:
            await self.page.keyboard.press(key)
        return Reply()
""",
    ),
    "refuses_but_sends": (
        8,
        "keydown",
        """
    async def type(self, ref, text):
        await self.page.keyboard.press("Shift")
        return await super().type(ref, text)
""",
    ),
    "stale_outline_after_a_click": (
        9,
        "does not show the page after the click",
        """
    async def click(self, ref):
        before = await self.snapshot()
        await super().click(ref)
        return Reply(before)
""",
    ),
    "stale_outline_after_typing": (
        9,
        "does not show what was typed",
        """
    async def type(self, ref, text):
        before = await self.snapshot()
        await super().type(ref, text)
        return Reply(before)
""",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_right_check_fails(project, fault):
    number, message, body = FAULTS[fault]
    project.makeconftest(CONFTEST.format(body=body))
    project.makepyfile(test_demo=SUITE.read_text())
    result = project.runpytest_subprocess("-k", f"test_{number}_", "--tb=short")
    result.assert_outcomes(failed=1, deselected=8)
    assert any(message in line for line in result.outlines if line.startswith("E"))


def test_live_mode_runs_the_same_checks_with_no_record(project):
    """The public sites are never contacted here: ours stands in for all three."""
    project.makeconftest("""
        import pytest
        from pytest_cdp.harness.site import site

        @pytest.fixture
        def cdp_settings():
            return {"timeout": 1, "allow_host": ["127.0.0.1", "localhost"]}

        @pytest.fixture(autouse=True)
        def stand_in(monkeypatch, cdp_site):
            assert cdp_site.record is None
            ours = site.PracticeSite()
            for prefix in site.LIVE_SITES:
                url = ours.url if prefix == "/" else ours.other_host_url
                monkeypatch.setitem(site.LIVE_SITES, prefix, url(prefix))
            yield
            ours.close()
            assert ours.record.visits
    """)
    project.makepyfile(test_demo=SUITE.read_text())
    project.runpytest_subprocess("--cdp-live").assert_outcomes(passed=9)


def test_live_addresses():
    from pytest_cdp.harness.site.site import LiveSite

    assert LiveSite().url("/login") == "https://the-internet.herokuapp.com/login"
    assert LiveSite().url("/books/") == "https://books.toscrape.com/"
    assert LiveSite().other_host_url("/quotes/login") == "https://quotes.toscrape.com/login"
