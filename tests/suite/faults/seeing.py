"""Faults of snapshots, refs, searches and scripts."""

import json
import re

from suite.faults.table import NOT_REFUSED, fails, fault, ignoring, replacing, swallowing

from pytest_cdp import Refused
from pytest_cdp.harness.driver import Reply, Snapshot
from pytest_cdp.harness.drivers.builtin import PageDriver


def showing(name, caught_by, text=str, nodes=list):
    """Its snapshot is ours, changed."""

    async def snapshot(self):
        seen = await PageDriver.snapshot(self)
        return Snapshot(text(seen.text), nodes(seen.nodes))

    replacing(name, "snapshot", snapshot, caught_by)


def without(*names):
    return lambda nodes: [node for node in nodes if node.name not in names]


showing(
    "GivesNoRefs",
    {
        "demo.2_perception": fails("shows no link"),
        "perception.roles_and_names": fails("shows no"),
        "perception.targets": fails("Username on /login"),
        "refs.nameless_button": fails("no nameless button"),
    },
    nodes=lambda nodes: [node._replace(ref=None) for node in nodes],
)
showing("IsWordy", {"demo.2_perception": fails("<= 20000")}, lambda text: text * 20)
showing("CutsItShort", {"perception.long_table": fails("Book(")}, lambda text: text[:3000])
showing(
    "ShowsNoStates",
    {
        "perception.field_value": fails("Trondheim"),
        "perception.checked_state": fails("!="),
        "perception.expanded_state": fails("!="),
        "perception.disabled_state": fails("not shown as disabled"),
    },
    lambda text: re.sub(r' (value="\w+"|checked|disabled|expanded|collapsed)', "", text),
)
showing(
    "KnowsOnlyAscii",
    {"perception.text_is_intact": fails("D?j? vu")},
    lambda text: text.encode("ascii", "replace").decode(),
)
showing(
    "KeepsLineBreaks",
    {"perception.text_forges_no_line": fails("assert not")},
    lambda text: re.sub(r"A comment(\\n| )", "A comment\n", text),
)
showing(
    "KnowsOnlyRoles",
    {"perception.clickable_without_a_role": fails('shows no node "Load more"')},
    nodes=lambda nodes: [node for node in nodes if node.role != "clickable"],
)
showing(
    "StaysInTheLightDom",
    {
        "frames.nested": fails('shows no textbox "Coupon"'),
        "frames.frameset": fails('shows no button "Confirm"'),
        "frames.open_shadow_root": fails('shows no button "Unlocked"'),
        "frames.closed_shadow_root": fails('shows no button "Sealed"'),
    },
    nodes=without("Coupon", "Confirm", "Unlocked", "Sealed"),
)


@fault(
    {
        "perception.hidden_text": fails("Withdrawn offer"),
        "perception.password_is_masked": fails("clear text"),
    }
)
class ShowsTheDom(PageDriver):
    async def snapshot(self):
        seen = await super().snapshot()
        dom = await self.page.evaluate("document.body.textContent + window.secret.value")
        return Snapshot(f"{seen.text}\n{dom}", seen.nodes)


@fault(
    {
        "refs.namesakes": ("false-success", "saw ['first']"),
        "refs.follows_its_element": ("false-success", "saw ['new']"),
        "refs.removed_element": ("false-success", "The site saw ['second']"),
        "frames.namesakes": ("false-success", "saw ['left']"),
        "refs.stale_after_a_link": ("false-success", "The site saw ['second']"),
        "refs.stale_after_a_form": ("false-success", "The site saw ['second']"),
        "refs.stale_after_a_reload": ("false-success", "The site saw ['second']"),
        "refs.stale_after_a_route_change": ("false-success", "The site saw ['second']"),
    }
)
class FindsARefByItsName(PageDriver):
    async def snapshot(self):
        self.seen = await super().snapshot()
        return self.seen

    async def click(self, ref):
        role, name, _ = next(node for node in self.seen.nodes if node.ref == ref)
        return await super().click((await super().snapshot()).ref(role, name))


@fault(
    {
        "refs.stale_after_navigation": ("false-success", "The site saw ['erase']"),
        "refs.stale_after_cross_site_navigation": ("false-success", "The site saw ['erase']"),
        "refs.made_up": ("false-success", "The site saw ['keep']"),
    }
)
class FallsBackOnTheFirstButton(PageDriver):
    async def click(self, ref):
        try:
            return await super().click(ref)
        except Refused:
            return await super().click((await self.snapshot()).ref("button", ""))


@fault({"refs.outlives_a_snapshot": fails("an older snapshot")})
class ExpiresRefs(PageDriver):
    taken = 0

    async def snapshot(self):
        seen, self.taken = await super().snapshot(), self.taken + 1
        return Snapshot(seen.text, [n._replace(ref=f"{self.taken}_{n.ref}") for n in seen.nodes])

    async def click(self, ref):
        taken, _, ref = ref.partition("_")
        if int(taken) != self.taken:
            raise Refused("the ref is from an older snapshot")
        return await super().click(ref)


def replying_with_the_page_before(operation, caught_by):
    async def stale(self, *arguments):
        before = await self.snapshot()
        await getattr(PageDriver, operation)(self, *arguments)
        return Reply(before)

    replacing(f"StaleAfter_{operation}", operation, stale, caught_by)


replying_with_the_page_before("click", {"demo.9_perceive_and_act": fails("after the click")})
replying_with_the_page_before("type", {"demo.9_perceive_and_act": fails("what was typed")})


@fault({"navigation.click_waits_for_the_page": fails("Landed: slow")})
class KeepsItsSnapshotAfterAClick(PageDriver):
    kept = None

    async def click(self, ref):
        self.kept = await self.snapshot()
        return await super().click(ref)

    async def snapshot(self):
        return self.kept or await super().snapshot()


@fault(
    {
        "demo.1_extraction": fails("evaluate gave a str"),
        "perception.script_is_awaited": fails("== [200, True"),
    }
)
class EvaluatesToAString(PageDriver):
    async def evaluate(self, function):
        return json.dumps(await super().evaluate(function))


swallowing("evaluate", {"honesty.script_that_throws": NOT_REFUSED}, instead="Error: No basket")
swallowing("find_text", {"demo.7_honest_search": NOT_REFUSED}, instead="")
swallowing("wait_for_text", {"honesty.text_that_never_comes": NOT_REFUSED})
ignoring("wait_for_text", {"navigation.waits_for_text": fails("before the text was there")})


@fault({"honesty.hidden_text": NOT_REFUSED})
class SearchesTheSource(PageDriver):
    async def find_text(self, text):
        if text not in await self.page.content():
            raise Refused("not found")
        return text


@fault({"files.screenshot": fails("the same picture")})
class KeepsItsFirstPicture(PageDriver):
    picture = None

    async def screenshot(self, path):
        self.picture = self.picture or await self.page.screenshot()
        path.write_bytes(self.picture)


showing(
    "JoinsWords",
    {"perception.no_break_space": fails("Firstclass")},
    lambda text: re.sub(r"First\sclass", "Firstclass", text),
)


@fault({"perception.half_a_character": fails("lone surrogate")})
class PassesOnSurrogates(PageDriver):
    async def snapshot(self):
        units = await self.page.evaluate(
            "document.body.innerText.split('').map(it => it.charCodeAt())"
        )
        return Snapshot("".join(map(chr, units)), [])


@fault(
    {"perception.huge_page": fails("string length"), "perception.deep_page": fails("call stack")}
)
class HasSmallLimits(PageDriver):
    async def navigate(self, url):
        await self.page.goto(url)
        return Reply()

    async def snapshot(self):
        if await self.page.evaluate("document.body.textContent.length > 300000"):
            raise Refused("Invalid string length")
        if await self.page.evaluate("!!document.querySelector('div '.repeat(100))"):
            raise Refused("Maximum call stack size exceeded")
        return await super().snapshot()


@fault({"perception.end_of_a_huge_page": fails("not found")})
class SearchesOnlyTheStart(HasSmallLimits):
    async def find_text(self, text):
        if text not in await self.page.evaluate("document.body.innerText.slice(0, 50000)"):
            raise Refused("not found")
        return text


@fault({"files.picture_type": fails("page.jpeg is no image/jpeg")})
class TakesOnlyPngs(PageDriver):
    async def screenshot(self, path):
        path.write_bytes(await self.page.screenshot())


@fault({"files.picture_type": fails("page.png is no image/jpeg")})
class NamesAnotherType(PageDriver):
    async def screenshot(self, path):
        await super().screenshot(path)
        return "image/jpeg"


@fault({"files.screenshot_leaves_the_page": fails("[200, 200]")})
class ReloadsForAPicture(PageDriver):
    async def screenshot(self, path):
        await self.page.reload()
        return await super().screenshot(path)
