"""Assertions that retry until they hold, or the timeout."""

import re
from collections.abc import Awaitable, Callable, Sequence

from pytest_cdp.api.locator import Locator, searches_for
from pytest_cdp.base.errors import CDPError, NotFoundError
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.secrets import masked_url
from pytest_cdp.base.text import TextMatch, describe_match, quote, squash
from pytest_cdp.dom.script import Script
from pytest_cdp.network.urls import UrlMatch, describe_url_match, url_comes_to_match
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab import runner
from pytest_cdp.tab.outline_waits import OutlineSnapshot, contain_outline, match_outline
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.picture_waits import PictureWait, Tolerance
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.steps import step
from pytest_cdp.tab.tab import Tab

Texts = TextMatch | Sequence[TextMatch]
# One look: whether the claim holds (None if it cannot be judged), and what was seen.
Look = Callable[[], Awaitable[tuple[bool | None, str]]]


class _Assertions:
    _part: Search | None = None
    """What of the page the assertions are about, if not all of it."""

    def __init__(self, tab: Tab, subject: str, message: str | None) -> None:
        self._tab = tab
        self._subject = subject
        self._prefix = f"{message}\n" if message else ""

    async def to_match_outline(
        self, expected: OutlineSnapshot | str, *, timeout: float | None = None
    ) -> None:
        """The whole outline equals `ax_snapshot`, or this text."""
        async with step(
            self._tab, timeout, f"expect {self._subject} to match an outline"
        ) as seconds:
            await match_outline(self._tab, self._look, expected, self._prefix, seconds)

    async def to_contain_outline(self, expected: str, *, timeout: float | None = None) -> None:
        """The outline has these nodes, in this order and nesting. Names may be /regex/."""
        async with step(
            self._tab, timeout, f"expect {self._subject} to contain an outline"
        ) as seconds:
            await contain_outline(self._look, expected, self._prefix, seconds)

    async def to_have_screenshot(
        self,
        name: str | None = None,
        *,
        mask: Sequence[Locator | str] = (),
        full_page: bool = False,
        threshold: float = 0.02,
        max_diff_pixels: int | None = None,
        max_diff_pixel_ratio: float | None = None,
        timeout: float | None = None,
    ) -> None:
        """It looks like its picture under `snapshots/`. This needs the extra `[pixels]`.

        `mask` covers what these locators or CSS selectors match. `full_page` takes in the whole
        page and not only the viewport; an element is always taken whole. A pixel has changed if a
        channel differs by more than `threshold` of its range, and not through anti-aliasing. No
        pixel may, unless `max_diff_pixels` or `max_diff_pixel_ratio` allows some.
        """
        tolerance = Tolerance(threshold, max_diff_pixels, max_diff_pixel_ratio)
        masks = searches_for(mask or (), self._tab, "mask")
        if runner.current is None:
            raise CDPError(
                "to_have_screenshot works only in a pytest test, which gives its file a name. "
                "Elsewhere, take a picture with screenshot()."
            )
        async with step(
            self._tab, timeout, f"expect {self._subject} to match a picture"
        ) as seconds:
            snapshot = runner.current.picture(name, tolerance)
            wait = PictureWait(self._tab, self._part, masks, full_page, snapshot, self._prefix)
            await wait.match(seconds)

    async def _look(self) -> Outline:
        try:
            return await self._outline()
        except NotYet as failure:
            raise NotYet(f"{self._prefix}{failure}", AssertionError, failure.detail) from None

    async def _outline(self) -> Outline:
        return await take_outline(self._tab)

    async def _expect(self, claim: str, look: Look, wanted: bool, timeout: float | None) -> None:
        claim = f"{self._subject} {'' if wanted else 'not '}to {claim}"
        expectation = f"{self._prefix}Expected {claim}"

        async def attempt() -> None:
            try:
                holds, seen = await look()
            except NotYet as failure:
                seen = "nothing matches" if failure.error is NotFoundError else "it kept changing"
                raise NotYet(f"{expectation}, but {seen}", AssertionError, failure.detail) from None
            if holds is not wanted:
                raise NotYet(f"{expectation}, but {seen}", AssertionError)

        async with step(self._tab, timeout, f"expect {claim}") as seconds:
            await retry(attempt, seconds)


class PageAssertions(_Assertions):
    """`expect(page)`. Each assertion is retried until the timeout, then raises `AssertionError`."""

    async def to_have_url(self, url: UrlMatch, *, timeout: float | None = None) -> None:
        """The tab's URL matches a glob, a pattern or a function."""
        await self._url(url, True, timeout)

    async def not_to_have_url(self, url: UrlMatch, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_url`."""
        await self._url(url, False, timeout)

    async def to_have_title(self, title: TextMatch, *, timeout: float | None = None) -> None:
        """The title is this text, or has this pattern in it."""
        await self._title(title, True, timeout)

    async def not_to_have_title(self, title: TextMatch, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_title`."""
        await self._title(title, False, timeout)

    async def _url(self, url: UrlMatch, wanted: bool, timeout: float | None) -> None:
        async def look() -> tuple[bool, str]:
            self._tab.session.ensure_alive()
            now = self._tab.main.url
            holds = await url_comes_to_match(url, now, self._tab.settings.base_url)
            return holds, f"it is {_shown(now)}"

        await self._expect(f"have the URL {describe_url_match(url)}", look, wanted, timeout)

    async def _title(self, title: TextMatch, wanted: bool, timeout: float | None) -> None:
        async def look() -> tuple[bool, str]:
            now = await self._tab.main.document.script.title()
            return _text_fits(title, now, whole=True), f"it is {_shown(now)}"

        await self._expect(f"have the title {describe_match(title)}", look, wanted, timeout)


class LocatorAssertions(_Assertions):
    """`expect(locator)`. Each assertion is retried until the timeout, then raises `AssertionError`.

    Only `to_be_hidden`, `not_to_be_visible` and the counts can pass when nothing matches.
    """

    def __init__(self, search: Search, message: str | None) -> None:
        super().__init__(search.tab, search.description, message)
        self._search = self._part = search

    async def to_be_visible(self, *, timeout: float | None = None) -> None:
        """A person could see the element, given some scrolling. Opacity 0 counts as hidden."""
        await self._expect("be visible", self._shown, True, timeout)

    async def not_to_be_visible(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_visible`."""
        await self._expect("be visible", self._shown_if_present, False, timeout)

    async def to_be_hidden(self, *, timeout: float | None = None) -> None:
        """The element is not visible, or nothing matches."""
        await self.not_to_be_visible(timeout=timeout)

    async def not_to_be_hidden(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_hidden`."""
        await self.to_be_visible(timeout=timeout)

    async def to_be_enabled(self, *, timeout: float | None = None) -> None:
        """Neither the element nor an ancestor is `disabled` or `aria-disabled`."""
        await self._expect("be enabled", self._enabled, True, timeout)

    async def not_to_be_enabled(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_enabled`."""
        await self._expect("be enabled", self._enabled, False, timeout)

    async def to_be_disabled(self, *, timeout: float | None = None) -> None:
        """The element or an ancestor is `disabled` or `aria-disabled`."""
        await self.not_to_be_enabled(timeout=timeout)

    async def not_to_be_disabled(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_disabled`."""
        await self.to_be_enabled(timeout=timeout)

    async def to_be_checked(self, *, checked: bool = True, timeout: float | None = None) -> None:
        """The checkbox, radio or switch is checked; with `checked=False`, it is not."""
        await self._expect("be checked", self._checked, checked, timeout)

    async def not_to_be_checked(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_checked`."""
        await self._expect("be checked", self._checked, False, timeout)

    async def to_be_focused(self, *, timeout: float | None = None) -> None:
        """The element has the focus."""
        await self._expect("have the focus", self._focused, True, timeout)

    async def not_to_be_focused(self, *, timeout: float | None = None) -> None:
        """The opposite of `to_be_focused`."""
        await self._expect("have the focus", self._focused, False, timeout)

    async def to_have_text(
        self, expected: Texts, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The element's whole `innerText` is this, with white space collapsed.

        A list has one text for each match. A hidden element has text too, so this does not show
        that it is visible.
        """
        await self._text(expected, True, ignore_case, True, timeout)

    async def not_to_have_text(
        self, expected: Texts, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The opposite of `to_have_text`."""
        await self._text(expected, True, ignore_case, False, timeout)

    async def to_contain_text(
        self, expected: Texts, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The element's text contains this. A list must be found among the matches, in order."""
        await self._text(expected, False, ignore_case, True, timeout)

    async def not_to_contain_text(
        self, expected: Texts, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The opposite of `to_contain_text`."""
        await self._text(expected, False, ignore_case, False, timeout)

    async def to_have_value(self, value: TextMatch, *, timeout: float | None = None) -> None:
        """The field's value is this text, or has this pattern in it."""
        await self._value(value, True, timeout)

    async def not_to_have_value(self, value: TextMatch, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_value`."""
        await self._value(value, False, timeout)

    async def to_have_attribute(
        self, name: str, value: TextMatch | None = None, *, timeout: float | None = None
    ) -> None:
        """The element has the attribute, with this value if one is given."""
        await self._attribute(name, value, True, timeout)

    async def not_to_have_attribute(
        self, name: str, value: TextMatch | None = None, *, timeout: float | None = None
    ) -> None:
        """The opposite of `to_have_attribute`."""
        await self._attribute(name, value, False, timeout)

    async def to_have_count(self, count: int, *, timeout: float | None = None) -> None:
        """Exactly this many elements match."""
        await self._count(count, True, timeout)

    async def not_to_have_count(self, count: int, *, timeout: float | None = None) -> None:
        """The opposite of `to_have_count`."""
        await self._count(count, False, timeout)

    async def _outline(self) -> Outline:
        return await self._search.outline()

    async def _shown(self) -> tuple[bool, str]:
        why = await (await self._search.one()).why_hidden()
        return not why, f"it is {why or 'visible'}"

    async def _shown_if_present(self) -> tuple[bool, str]:
        element = await self._search.present()
        return bool(element and not await element.why_hidden()), "it is visible"

    async def _enabled(self) -> tuple[bool, str]:
        disabled = await self._search.ask(Script.is_disabled)
        return not disabled, "it is disabled" if disabled else "it is enabled"

    async def _checked(self) -> tuple[bool | None, str]:
        state = await self._search.ask(Script.checked_state)
        if state is None:
            return None, "it is no checkbox, radio or switch"
        shown = "mixed" if state == "mixed" else "checked" if state else "unchecked"
        return state is True, f"it is {shown}"

    async def _focused(self) -> tuple[bool, str]:
        focused = await self._search.ask(Script.has_focus)
        return focused, "it has" if focused else "it has not"

    async def _text(
        self, expected: Texts, whole: bool, ignore_case: bool, wanted: bool, timeout: float | None
    ) -> None:
        def fits(match: TextMatch, text: str) -> bool:
            return _text_fits(match, text, whole=whole, ignore_case=ignore_case)

        async def look() -> tuple[bool, str]:
            if isinstance(expected, str | re.Pattern):
                text = await self._search.ask(Script.inner_text)
                return fits(expected, text), f"it has {_shown(squash(text))}"
            texts = await self._search.texts()
            remaining = iter(texts)
            in_order = all(any(fits(match, text) for text in remaining) for match in expected)
            seen = ", ".join(_shown(squash(text)) for text in texts[:20])
            return in_order and (not whole or len(texts) == len(expected)), f"it has [{seen}]"

        matches = [expected] if isinstance(expected, str | re.Pattern) else expected
        claim = (
            f"{'have' if whole else 'contain'} the text {', '.join(map(describe_match, matches))}"
        )
        await self._expect(claim, look, wanted, timeout)

    async def _value(self, value: TextMatch, wanted: bool, timeout: float | None) -> None:
        async def look() -> tuple[bool | None, str]:
            now = await self._search.ask(Script.value)
            if now is None:
                return None, "it is no field"
            holds = _equals(value, now)
            # Neither side is shown, since either may be the password.
            if holds is not wanted and await self._search.ask(Script.is_secret):
                return holds, "the password field has " + ("it" if holds else "another")
            return holds, f"it has {_shown(now)} against {describe_match(value)}"

        await self._expect("have the given value", look, wanted, timeout)

    async def _attribute(
        self, name: str, value: TextMatch | None, wanted: bool, timeout: float | None
    ) -> None:
        async def look() -> tuple[bool, str]:
            now = await self._search.ask(lambda script: script.attribute(name))
            if now is None:
                return False, "it has no such attribute"
            return value is None or _equals(value, now), f"it is {_shown(now)}"

        claim = f"have the attribute {name}" + (
            "" if value is None else f"={describe_match(value)}"
        )
        await self._expect(claim, look, wanted, timeout)

    async def _count(self, count: int, wanted: bool, timeout: float | None) -> None:
        async def look() -> tuple[bool, str]:
            now = len((await self._search.all()).keys)
            return now == count, f"it has {now}"

        await self._expect(f"have a count of {count}", look, wanted, timeout)


def _shown(text: str) -> str:
    return quote(masked_url(text, 300))


def _equals(wanted: TextMatch, text: str) -> bool:
    return wanted == text if isinstance(wanted, str) else wanted.search(text) is not None


def _text_fits(wanted: TextMatch, text: str, *, whole: bool, ignore_case: bool = False) -> bool:
    flags = re.IGNORECASE if ignore_case else 0
    if isinstance(wanted, str):
        pattern = re.compile(re.escape(squash(wanted)), flags)
        return (pattern.fullmatch if whole else pattern.search)(squash(text)) is not None
    pattern = re.compile(wanted.pattern, wanted.flags | flags)
    return bool(pattern.search(text) or pattern.search(squash(text)))
