"""Assertions, with failures that read as Playwright's do."""

import re
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from typing import Any, Literal, Self, TypeVar
from urllib.parse import urljoin

from pytest_cdp.api import assertions as ours
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.negation import negated
from pytest_cdp.base.secrets import MASK
from pytest_cdp.base.text import TextMatch
from pytest_cdp.playwright import soft
from pytest_cdp.playwright.errors import Error, as_playwright_error
from pytest_cdp.playwright.input import given
from pytest_cdp.playwright.timeouts import Milliseconds, as_seconds, limit
from pytest_cdp.playwright.translation import Translation
from pytest_cdp.tab.claims import Texts
from pytest_cdp.tab.expectation import Seen
from pytest_cdp.tab.outline_waits import OutlineSnapshot

Ours = TypeVar("Ours", bound=ours.PageAssertions | ours.LocatorAssertions)

# Suites look for these words when an element is of the wrong kind.
_NO_BOX = "Not a checkbox or radio button"
_NO_INPUT = "Not an input element"
_NO_SELECT = "Not a select element with a multiple attribute"
_NO_FIELD = (
    "Element is not an <input>, <textarea>, <select> or [contenteditable] and does not have a "
    "role allowing [aria-readonly]"
)


class _Assertions(Translation[Ours]):
    def __init__(
        self, engine: Ours, message: str | None, timeout: Milliseconds, *, is_soft: bool
    ) -> None:
        super().__init__(engine)
        self._expectation = state_of(engine)
        self._message = message
        self._timeout = timeout
        self._is_soft = is_soft

    async def to_match_aria_snapshot(
        self, expected: str, *, timeout: Milliseconds | None = None
    ) -> None:
        async with self._expecting(
            "to_match_aria_snapshot", "match Aria snapshot", timeout, expected
        ) as seconds:
            await self._engine.to_match_aria_snapshot(expected, timeout=seconds)

    not_to_match_aria_snapshot = negated(to_match_aria_snapshot)

    # Playwright has nothing like the next three, so they fail in our own words.

    async def to_match_outline(
        self, expected: OutlineSnapshot | str, *, timeout: Milliseconds | None = None
    ) -> None:
        await self._ours(self._engine.to_match_outline(expected, timeout=self._seconds(timeout)))

    async def to_contain_outline(
        self, expected: str, *, timeout: Milliseconds | None = None
    ) -> None:
        await self._ours(self._engine.to_contain_outline(expected, timeout=self._seconds(timeout)))

    async def to_have_screenshot(
        self,
        name: str | None = None,
        *,
        mask: Sequence[Any] | None = None,
        full_page: bool | None = None,
        threshold: float | None = None,
        max_diff_pixels: int | None = None,
        max_diff_pixel_ratio: float | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        options = given(
            mask=mask,
            full_page=full_page,
            threshold=threshold,
            max_diff_pixels=max_diff_pixels,
            max_diff_pixel_ratio=max_diff_pixel_ratio,
            timeout=self._seconds(timeout),
        )
        await self._ours(self._engine.to_have_screenshot(name, **options))

    def _seconds(self, timeout: Milliseconds | None) -> float:
        return limit(self._timeout if timeout is None else timeout)

    async def _ours(self, assertion: Awaitable[None]) -> None:
        try:
            await assertion
        except AssertionError as error:
            if self._message:
                error.args = (f"{self._message}\n{error}",)
            soft.fail(error, is_soft=self._is_soft)

    def _opposite(self) -> Self:
        engine = type(self._engine)(self._expectation.opposite())
        return type(self)(engine, self._message, self._timeout, is_soft=self._is_soft)

    @asynccontextmanager
    async def _expecting(
        self,
        name: str,
        claim: str,
        timeout: Milliseconds | None,
        expected: object = None,
        *,
        of: str = "",
        misfit: str = "",
    ) -> AsyncIterator[float]:
        """Gives the seconds. Whatever keeps the assertion from passing is an `AssertionError`."""
        timeout = self._timeout if timeout is None else timeout
        state = self._expectation
        try:
            yield limit(timeout)
            return
        except (AssertionError, CDPError, ValueError) as error:
            # A note marks what a user's own handler raised, which must reach the test as it is.
            if hasattr(error, "__notes__"):
                raise
            failure = error
        unmet = isinstance(failure, AssertionError)
        seen = state.last if unmet else None
        if seen and seen.secret:
            expected = MASK
        if self._message:
            lines = [self._message] + [f"Expected value: '{expected}'"] * (expected is not None)
        else:
            subject = "Locator" if state.part else f"Page {of}".strip()
            opening = f"{subject} expected {'not ' * state.negated}to {claim}"
            lines = [opening if expected is None else f"{opening} '{expected}'"]
        lines.append(f"Actual value: {seen and seen.actual}")
        if not unmet:
            lines.append(
                "Error: " + str(as_playwright_error(failure, None)).removeprefix("Error: ")
            )
        elif seen is None or seen.holds is None:
            lines.append(f"Error: {seen.obstacle or misfit if seen else 'element(s) not found'}")
        call = f'Expect "{"not_" * state.negated}{name}"'
        lines += ["Call log:", f"  - {call} with timeout {as_seconds(timeout) * 1000:.10g}ms"]
        lines += [f"  - waiting for {state.subject}"] * bool(state.part)
        if unmet:
            lines += await self._findings(seen, failure, is_aria="aria" in name)
        text = state.tab.context.journal.secrets.scrub("\n".join(lines))
        soft.fail(AssertionError(text), is_soft=self._is_soft)

    async def _findings(self, seen: Seen | None, failure: Exception, *, is_aria: bool) -> list[str]:
        markup = await self._expectation.markup()
        lines: list[str] = [f"    - locator resolved to {markup}"] * bool(markup)
        if seen and is_aria:  # Its snapshot has been shown as the actual value.
            return lines
        if seen and seen.holds is not None:
            lines.append(f'    - unexpected value "{seen.actual}"')
        lines += ["", str(failure)]
        if snapshot := await self._expectation.aria_snapshot():
            lines += ["", "Aria snapshot:", snapshot]
        return lines


class PageAssertions(_Assertions[ours.PageAssertions]):
    async def to_have_title(
        self, title_or_reg_exp: TextMatch, *, timeout: Milliseconds | None = None
    ) -> None:
        wanted = _texts(title_or_reg_exp)
        async with self._expecting("to_have_title", "be", timeout, wanted, of="title") as seconds:
            await self._engine.to_have_title(wanted, timeout=seconds)

    async def to_have_url(
        self,
        url_or_reg_exp: TextMatch,
        *,
        ignore_case: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        wanted = _texts(url_or_reg_exp, ignore_case)
        if isinstance(wanted, str) and (base_url := self._expectation.tab.settings.base_url):
            wanted = urljoin(base_url, wanted)
        async with self._expecting("to_have_url", "be", timeout, wanted, of="URL") as seconds:
            await self._engine.to_have_url(wanted, ignore_case=bool(ignore_case), timeout=seconds)

    not_to_have_title = negated(to_have_title)
    not_to_have_url = negated(to_have_url)


class LocatorAssertions(_Assertions[ours.LocatorAssertions]):
    async def to_be_attached(
        self, *, attached: bool | None = None, timeout: Milliseconds | None = None
    ) -> None:
        async with self._expecting(
            "to_be_attached", "be detached" if attached is False else "be attached", timeout
        ) as seconds:
            await self._engine.to_be_attached(attached=attached is not False, timeout=seconds)

    async def to_be_visible(
        self, *, visible: bool | None = None, timeout: Milliseconds | None = None
    ) -> None:
        async with self._expecting(
            "to_be_visible", "be hidden" if visible is False else "be visible", timeout
        ) as seconds:
            await self._engine.to_be_visible(visible=visible is not False, timeout=seconds)

    async def to_be_hidden(self, *, timeout: Milliseconds | None = None) -> None:
        async with self._expecting("to_be_hidden", "be hidden", timeout) as seconds:
            await self._engine.to_be_hidden(timeout=seconds)

    async def to_be_in_viewport(
        self, *, ratio: float | None = None, timeout: Milliseconds | None = None
    ) -> None:
        async with self._expecting("to_be_in_viewport", "be in viewport", timeout) as seconds:
            await self._engine.to_be_in_viewport(ratio=ratio or 0, timeout=seconds)

    async def to_be_enabled(
        self, *, enabled: bool | None = None, timeout: Milliseconds | None = None
    ) -> None:
        async with self._expecting(
            "to_be_enabled", "be disabled" if enabled is False else "be enabled", timeout
        ) as seconds:
            await self._engine.to_be_enabled(enabled=enabled is not False, timeout=seconds)

    async def to_be_disabled(self, *, timeout: Milliseconds | None = None) -> None:
        async with self._expecting("to_be_disabled", "be disabled", timeout) as seconds:
            await self._engine.to_be_disabled(timeout=seconds)

    async def to_be_editable(
        self, *, editable: bool | None = None, timeout: Milliseconds | None = None
    ) -> None:
        async with self._expecting(
            "to_be_editable",
            "be readonly" if editable is False else "be editable",
            timeout,
            misfit=_NO_FIELD,
        ) as seconds:
            await self._engine.to_be_editable(editable=editable is not False, timeout=seconds)

    async def to_be_checked(
        self,
        *,
        checked: bool | None = None,
        indeterminate: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        state = "indeterminate" if indeterminate else "unchecked" if checked is False else "checked"
        async with self._expecting(
            "to_be_checked", f"be {state}", timeout, misfit=_NO_BOX
        ) as seconds:
            await self._engine.to_be_checked(
                checked=checked is not False, indeterminate=bool(indeterminate), timeout=seconds
            )

    async def to_be_focused(self, *, timeout: Milliseconds | None = None) -> None:
        async with self._expecting("to_be_focused", "be focused", timeout) as seconds:
            await self._engine.to_be_focused(timeout=seconds)

    async def to_be_empty(self, *, timeout: Milliseconds | None = None) -> None:
        async with self._expecting("to_be_empty", "be empty", timeout) as seconds:
            await self._engine.to_be_empty(timeout=seconds)

    async def to_have_text(
        self,
        expected: Texts,
        *,
        use_inner_text: bool | None = None,
        ignore_case: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        wanted = _texts(expected, ignore_case)
        async with self._expecting("to_have_text", "have text", timeout, expected) as seconds:
            await self._engine.to_have_text(
                wanted,
                ignore_case=bool(ignore_case),
                use_inner_text=bool(use_inner_text),
                timeout=seconds,
            )

    async def to_contain_text(
        self,
        expected: Texts,
        *,
        use_inner_text: bool | None = None,
        ignore_case: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        wanted = _texts(expected, ignore_case)
        async with self._expecting("to_contain_text", "contain text", timeout, expected) as seconds:
            await self._engine.to_contain_text(
                wanted,
                ignore_case=bool(ignore_case),
                use_inner_text=bool(use_inner_text),
                timeout=seconds,
            )

    async def to_have_value(self, value: TextMatch, *, timeout: Milliseconds | None = None) -> None:
        async with self._expecting(
            "to_have_value", "have Value", timeout, value, misfit=_NO_INPUT
        ) as seconds:
            await self._engine.to_have_value(_texts(value), timeout=seconds)

    async def to_have_values(
        self, values: Sequence[TextMatch], *, timeout: Milliseconds | None = None
    ) -> None:
        async with self._expecting(
            "to_have_values", "have Values", timeout, values, misfit=_NO_SELECT
        ) as seconds:
            await self._engine.to_have_values(_texts(values), timeout=seconds)

    async def to_have_attribute(
        self,
        name: str,
        value: TextMatch | None = None,
        *,
        ignore_case: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        wanted = None if value is None else _texts(value, ignore_case)
        async with self._expecting(
            "to_have_attribute", "have attribute", timeout, value
        ) as seconds:
            await self._engine.to_have_attribute(
                name, wanted, ignore_case=bool(ignore_case), timeout=seconds
            )

    async def to_have_id(self, id: TextMatch, *, timeout: Milliseconds | None = None) -> None:
        async with self._expecting("to_have_id", "have ID", timeout, id) as seconds:
            await self._engine.to_have_id(_texts(id), timeout=seconds)

    async def to_have_class(self, expected: Texts, *, timeout: Milliseconds | None = None) -> None:
        async with self._expecting("to_have_class", "have class", timeout, expected) as seconds:
            await self._engine.to_have_class(_texts(expected), timeout=seconds)

    async def to_contain_class(
        self, expected: str | Sequence[str], *, timeout: Milliseconds | None = None
    ) -> None:
        claim = "contain class" if isinstance(expected, str) else "contain class names"
        async with self._expecting("to_contain_class", claim, timeout, expected) as seconds:
            await self._engine.to_contain_class(expected, timeout=seconds)

    async def to_have_css(
        self,
        name: str,
        value: TextMatch,
        *,
        pseudo: Literal["before", "after"] | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        async with self._expecting("to_have_css", "have CSS", timeout, value) as seconds:
            await self._engine.to_have_css(name, _texts(value), pseudo=pseudo, timeout=seconds)

    async def to_have_js_property(
        self, name: str, value: Any, *, timeout: Milliseconds | None = None
    ) -> None:
        async with self._expecting(
            "to_have_js_property", "have JS Property", timeout, value
        ) as seconds:
            await self._engine.to_have_js_property(name, value, timeout=seconds)

    async def to_have_role(self, role: str, *, timeout: Milliseconds | None = None) -> None:
        if not isinstance(role, str):
            raise Error('"role" argument in to_have_role must be a string')
        async with self._expecting(
            "to_have_role", "have accessible role", timeout, role
        ) as seconds:
            await self._engine.to_have_role(role, timeout=seconds)

    async def to_have_accessible_name(
        self,
        name: TextMatch,
        *,
        ignore_case: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        wanted = _texts(name, ignore_case)
        async with self._expecting(
            "to_have_accessible_name", "have accessible name", timeout, name
        ) as seconds:
            await self._engine.to_have_accessible_name(
                wanted, ignore_case=bool(ignore_case), timeout=seconds
            )

    async def to_have_accessible_description(
        self,
        description: TextMatch,
        *,
        ignore_case: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        wanted = _texts(description, ignore_case)
        async with self._expecting(
            "to_have_accessible_description", "have accessible description", timeout, description
        ) as seconds:
            await self._engine.to_have_accessible_description(
                wanted, ignore_case=bool(ignore_case), timeout=seconds
            )

    async def to_have_accessible_error_message(
        self,
        error_message: TextMatch,
        *,
        ignore_case: bool | None = None,
        timeout: Milliseconds | None = None,
    ) -> None:
        wanted = _texts(error_message, ignore_case)
        async with self._expecting(
            "to_have_accessible_error_message",
            "have accessible error message",
            timeout,
            error_message,
        ) as seconds:
            await self._engine.to_have_accessible_error_message(
                wanted, ignore_case=bool(ignore_case), timeout=seconds
            )

    async def to_have_count(self, count: int, *, timeout: Milliseconds | None = None) -> None:
        if not isinstance(count, int | float):
            raise Error(f"count must be a number, not {type(count).__name__}")
        async with self._expecting("to_have_count", "have count", timeout, count) as seconds:
            await self._engine.to_have_count(count, timeout=seconds)

    not_to_be_attached = negated(to_be_attached)
    not_to_be_visible = negated(to_be_visible)
    not_to_be_hidden = negated(to_be_hidden)
    not_to_be_in_viewport = negated(to_be_in_viewport)
    not_to_be_enabled = negated(to_be_enabled)
    not_to_be_disabled = negated(to_be_disabled)
    not_to_be_editable = negated(to_be_editable)
    not_to_be_checked = negated(to_be_checked)
    not_to_be_focused = negated(to_be_focused)
    not_to_be_empty = negated(to_be_empty)
    not_to_have_text = negated(to_have_text)
    not_to_contain_text = negated(to_contain_text)
    not_to_have_value = negated(to_have_value)
    not_to_have_values = negated(to_have_values)
    not_to_have_attribute = negated(to_have_attribute)
    not_to_have_id = negated(to_have_id)
    not_to_have_class = negated(to_have_class)
    not_to_contain_class = negated(to_contain_class)
    not_to_have_css = negated(to_have_css)
    not_to_have_js_property = negated(to_have_js_property)
    not_to_have_role = negated(to_have_role)
    not_to_have_accessible_name = negated(to_have_accessible_name)
    not_to_have_accessible_description = negated(to_have_accessible_description)
    not_to_have_accessible_error_message = negated(to_have_accessible_error_message)
    not_to_have_count = negated(to_have_count)


def _texts(wanted: Any, ignore_case: bool | None = None) -> Any:
    """In Playwright, `ignore_case=False` also overrides a pattern's own flag."""
    if isinstance(wanted, list | tuple):
        return [_texts(each, ignore_case) for each in wanted]
    if not isinstance(wanted, str | re.Pattern):
        raise Error("value must be a string or regular expression")
    if isinstance(wanted, re.Pattern) and ignore_case is False:
        return re.compile(wanted.pattern, wanted.flags & ~re.IGNORECASE)
    return wanted
