"""Faults of navigation, tabs, the network and saved state."""

import json
import math
import re
from contextlib import suppress
from urllib.parse import urlsplit

from suite.faults.table import (
    DENIED,
    IDLE_SECONDS,
    NO_EFFECT,
    NOT_REFUSED,
    denying,
    fails,
    fault,
    ignoring,
    replacing,
    swallowing,
)

from pytest_cdp import CDPError, Refused
from pytest_cdp.base import clock
from pytest_cdp.harness.driver import Reply
from pytest_cdp.harness.drivers.builtin import PageDriver


@fault({"navigation.address_arrives_whole": ("false-success", "'name': 'café'")})
class UnescapesTheAddress(PageDriver):
    async def navigate(self, url):
        return await super().navigate(url.replace("%26", "&"))


@fault({"navigation.redirect": NO_EFFECT})
class StopsAtARedirect(PageDriver):
    async def navigate(self, url):
        await self.page.route("**/redirect", lambda route: route.fulfill(body="See Other"))
        return await super().navigate(url)


@fault({"navigation.waits_for_the_page": fails("while the page was loading")})
class DoesNotWaitForThePage(PageDriver):
    async def navigate(self, url):
        await self.page.send("Page.navigate", {"url": url})
        return Reply()


@fault({"navigation.fragment": fails("[200, 200]")})
class ReloadsForAFragment(PageDriver):
    async def navigate(self, url):
        if "#" in url:
            await self.page.reload()
        return await super().navigate(url)


ignoring("back", {"navigation.back": NO_EFFECT})
swallowing("navigate", {"honesty.server_hangs_up": NOT_REFUSED})


@fault({"navigation.route_change": fails("/checks/inbox"), "tabs.popup": fails("name=popup")})
class KnowsOnlyWhereItWent(PageDriver):
    async def navigate(self, url):
        self.went = url
        return await super().navigate(url)

    async def tabs(self):
        return [self.went]


@fault({"tabs.open": fails("name=first")})
class OpensInTheSameTab(PageDriver):
    async def open_tab(self, url):
        return await self.navigate(url)


ignoring("select_tab", {"tabs.select": ("false-success", "saw ['second']")})


@fault({"tabs.close": fails("name=first")})
class ClosesTheTabInUse(PageDriver):
    async def close_tab(self, index):
        return await super().close_tab(self.page.context.pages.index(self.page))


def listing(name, operation, change, caught_by):
    async def changed(self):
        return change(await getattr(PageDriver, operation)(self))

    replacing(name, operation, changed, caught_by)


def dropping(word):
    return lambda text: "\n".join(line for line in text.split("\n") if word not in line)


listing("ListsNoFetches", "requests", dropping("/api/"), {"network.lists_requests": fails("stock")})
listing(
    "ListsNoStatus",
    "requests",
    lambda text: re.sub(r"(?m) \d+$", "", text),
    {"network.shows_a_failed_status": fails("does not list ['503']")},
)
listing("ListsOnlyErrors", "console", dropping("warn"), {"network.console_message": fails("Stock")})
listing(
    "MissesErrors", "console", dropping("uncaught"), {"network.uncaught_error": fails("Basket")}
)
ignoring("block", {"network.block": ("false-success", "the site got it")})


@fault(
    {"storage.lists_cookies": fails("token"), "storage.clears_cookies": fails("t-4711")},
)
class ReachesCookiesByScript(PageDriver):
    async def cookies(self):
        return dict([(await self.page.evaluate("document.cookie")).split("=")])

    async def clear_cookies(self):
        await self.page.evaluate("document.cookie = 'theme=; Path=/; Max-Age=0'")


def saving(name, change, caught_by):
    """Its state file is ours, changed."""

    async def save_state(self, path):
        await PageDriver.save_state(self, path)
        state = json.loads(path.read_text())
        change(state)
        path.write_text(json.dumps(state))

    replacing(name, "save_state", save_state, caught_by)


saving(
    "DropsHttpOnlyCookies",
    lambda state: state.update(cookies=[c for c in state["cookies"] if not c["httpOnly"]]),
    {"demo.4_session": fails("was not restored"), "storage.restores_cookies": fails("token")},
)
saving(
    "DropsTheHttpOnlyFlag",
    lambda state: [cookie.update(httpOnly=False) for cookie in state["cookies"]],
    {"demo.4_session": fails("HttpOnly is lost")},
)
saving(
    "DropsSessionStorage",
    lambda state: [origin.pop("sessionStorage") for origin in state["origins"]],
    {"demo.6_session_storage": fails("'nothing' == 'three pears'")},
)
saving(
    "DropsLocalStorage",
    lambda state: state.update(origins=[]),
    {"storage.restores_local_storage": fails("'nobody' == 'ada'")},
)


@fault({"demo.4_session": ("fail (policy)", "another host's cookies were saved")})
class SavesEveryHost(PageDriver):
    async def save_state(self, path):
        await self.page.save_storage_state(path, all_origins=True)


@fault({"storage.logout_lasts": fails("'ada' == 'nobody'")})
class SeedsEveryPage(PageDriver):
    async def load_state(self, path):
        (item,) = json.loads(path.read_text())["origins"][0]["localStorage"]
        source = f"localStorage[{item['name']!r}] = {item['value']!r}"
        await self.page.send("Page.addScriptToEvaluateOnNewDocument", {"source": source})


swallowing("load_state", {"storage.broken_state_file": NOT_REFUSED})
denying(
    "back", {"navigation.back_to_a_cached_page": DENIED, "navigation.back_within_an_app": DENIED}
)


@fault({"navigation.error_page": fails("Landed: gone")})
class ShowsNoErrorPages(PageDriver):
    async def navigate(self, url):
        if (await self.page.goto(url)).status >= 400:
            await self.page.goto("about:blank")
        return Reply()


@fault({"navigation.after_a_failure": fails("an earlier navigation")})
class NeverGetsOverAFailure(PageDriver):
    failed = False

    async def navigate(self, url):
        if self.failed:
            raise Refused("an earlier navigation is still under way")
        self.failed = True
        reply, self.failed = await super().navigate(url), False
        return reply


listing(
    "KeepsAHundredRequests",
    "requests",
    lambda text: "\n".join(text.split("\n")[:100]),
    {"network.many_requests": fails("does not list ['item=")},
)
listing(
    "ListsNoProperties",
    "console",
    lambda text: re.sub(r"\{.*\}", "Object", text),
    {"network.console_object": fails("pears")},
)
listing(
    "ListsOnlyErrorObjects",
    "console",
    lambda text: text if "Error:" in text else "",
    {"network.thrown_string": fails("Out of stock")},
)
listing(
    "ListensTwice",
    "console",
    lambda text: text * 2,
    {"network.console_has_no_echo": fails("2 == 1")},
)


@fault(
    {
        "tabs.close_the_current": fails("has been closed"),
        "tabs.popup_closes_itself": fails("has been closed"),
    }
)
class NeedsItsTabToListTabs(PageDriver):
    async def close_tab(self, index):
        await self._tab(index).close()
        return Reply()

    async def tabs(self):
        with suppress(CDPError):
            await self.page.title()  # A tab that is closing is gone after this.
        if self.page.is_closed():
            raise Refused("The selected page has been closed")
        return await super().tabs()


@fault({"tabs.close_an_earlier_one": ("false-success", "saw ['third']")})
class KnowsItsTabByIndex(PageDriver):
    async def close_tab(self, index):
        current = self.page.context.pages.index(self.page)
        await super().close_tab(index)
        return await self.select_tab(current)


@fault({"tabs.behind_a_popup": NO_EFFECT})
class ReachesOnlyTheNewestTab(PageDriver):
    async def click(self, ref):
        return await super().click(ref) if self.page is self.page.context.pages[-1] else Reply()


@fault({"sessions.own_launch": fails("No usable sandbox")})
class CannotLaunch(PageDriver):
    has_own_browser = True

    async def navigate(self, url):
        raise Refused("No usable sandbox")


@fault({"sessions.idle": fails("loaded again")})
class ReopensAnIdlePage(PageDriver):
    has_own_browser, used = True, math.inf

    async def click(self, ref):
        reply, self.used = await super().click(ref), clock.now()
        return reply

    async def snapshot(self):
        if clock.now() - self.used > IDLE_SECONDS * 0.8:
            await self.page.reload()
        return await super().snapshot()


@fault({"sessions.long": fails("Too many sessions")})
class LeaksASessionForEachSite(PageDriver):
    sessions = 0

    async def navigate(self, url):
        self.sessions += urlsplit(url).hostname != urlsplit(self.page.url).hostname
        if self.sessions > 3:
            raise Refused("Too many sessions")
        return await super().navigate(url)


@fault({"sessions.restarted_browser": fails("closed")})
class KeepsItsDeadPage(PageDriver):
    async def restart_browser(self):
        await self.page.close()
