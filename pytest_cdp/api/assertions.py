"""Assertions that retry until they hold, or the timeout."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from pytest_cdp.api.locator import Locator, searches_for
from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.negation import negated
from pytest_cdp.base.retry import NotYet
from pytest_cdp.base.text import TextMatch
from pytest_cdp.network.urls import UrlMatch
from pytest_cdp.outline.outline import Outline
from pytest_cdp.tab import claims, runner
from pytest_cdp.tab.claims import Texts
from pytest_cdp.tab.expectation import Expectation
from pytest_cdp.tab.outline_waits import OutlineSnapshot, contain_outline, match_outline
from pytest_cdp.tab.outlines import take_outline
from pytest_cdp.tab.picture_waits import PictureWait, Tolerance
from pytest_cdp.tab.search import Search
from pytest_cdp.tab.steps import step


class _Assertions(Wrapper[Expectation]):
    async def to_match_outline(
        self, expected: OutlineSnapshot | str, *, timeout: float | None = None
    ) -> None:
        """The whole outline equals `ax_snapshot`, or this text."""
        async with step(
            self._state.tab, timeout, f"expect {self._state.subject} to match an outline"
        ) as seconds:
            await match_outline(self._state.tab, self._look, expected, self._state.prefix, seconds)

    async def to_contain_outline(self, expected: str, *, timeout: float | None = None) -> None:
        """The outline has these nodes, in this order and nesting. Names may be /regex/."""
        async with step(
            self._state.tab, timeout, f"expect {self._state.subject} to contain an outline"
        ) as seconds:
            await contain_outline(self._look, expected, self._state.prefix, seconds)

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
        masks = searches_for(mask or (), self._state.tab, "mask")
        if runner.current is None:
            raise CDPError(
                "to_have_screenshot works only in a pytest test, which gives its file a name. "
                "Elsewhere, take a picture with screenshot()."
            )
        async with step(
            self._state.tab, timeout, f"expect {self._state.subject} to match a picture"
        ) as seconds:
            snapshot = runner.current.picture(name, tolerance)
            wait = PictureWait(
                self._state.tab, self._state.part, masks, full_page, snapshot, self._state.prefix
            )
            await wait.match(seconds)

    async def to_match_aria_snapshot(self, expected: str, *, timeout: float | None = None) -> None:
        """Its [aria snapshot](assertions.md#aria-snapshots) has these nodes, in this order."""
        await self._state.wait(claims.aria_snapshot(self._search, expected), timeout)

    not_to_match_aria_snapshot = negated(to_match_aria_snapshot)

    @property
    def _search(self) -> Search:
        return self._state.part or Search(self._state.tab)

    async def _look(self) -> Outline:
        state = self._state
        try:
            return await (state.part.outline() if state.part else take_outline(state.tab))
        except NotYet as failure:
            raise NotYet(f"{state.prefix}{failure}", AssertionError, failure.detail) from None

    def _opposite(self) -> Self:
        return type(self)(self._state.opposite())


class PageAssertions(_Assertions):
    """`expect(page)`. Each assertion is retried until the timeout, then raises `AssertionError`."""

    async def to_have_url(
        self, url: UrlMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The tab's URL matches a glob, a pattern or a function."""
        await self._state.wait(claims.url(self._state.tab, url, ignore_case), timeout)

    async def to_have_title(self, title: TextMatch, *, timeout: float | None = None) -> None:
        """The title is this text, or has this pattern in it."""
        await self._state.wait(claims.title(self._state.tab, title), timeout)

    not_to_have_url = negated(to_have_url)
    not_to_have_title = negated(to_have_title)


class LocatorAssertions(_Assertions):
    """`expect(locator)`. Each assertion is retried until the timeout, then raises `AssertionError`.

    When nothing matches, only those about absence, counts and lists can pass.
    """

    async def to_be_attached(self, *, attached: bool = True, timeout: float | None = None) -> None:
        """The element is in the page, visible or not; with `attached=False`, nothing matches."""
        await self._state.wait(claims.attached(self._search), timeout, holds=attached)

    async def to_be_visible(self, *, visible: bool = True, timeout: float | None = None) -> None:
        """A person could see the element, given some scrolling. Opacity 0 counts as hidden."""
        claim = claims.visible(self._search, may_be_absent=visible == self._state.negated)
        await self._state.wait(claim, timeout, holds=visible)

    async def to_be_hidden(self, *, timeout: float | None = None) -> None:
        """The element is not visible, or nothing matches."""
        await self.to_be_visible(visible=False, timeout=timeout)

    async def to_be_in_viewport(self, *, ratio: float = 0, timeout: float | None = None) -> None:
        """Some of the element is in the viewport, or at least this share of it, covered or not."""
        claim = claims.in_viewport(self._search, ratio, may_be_absent=self._state.negated)
        await self._state.wait(claim, timeout)

    async def to_be_enabled(self, *, enabled: bool = True, timeout: float | None = None) -> None:
        """Neither the element nor an ancestor is `disabled` or `aria-disabled`."""
        await self._state.wait(claims.enabled(self._search), timeout, holds=enabled)

    async def to_be_disabled(self, *, timeout: float | None = None) -> None:
        """The element or an ancestor is `disabled` or `aria-disabled`."""
        await self.to_be_enabled(enabled=False, timeout=timeout)

    async def to_be_editable(self, *, editable: bool = True, timeout: float | None = None) -> None:
        """The field is neither disabled nor read-only."""
        await self._state.wait(claims.editable(self._search), timeout, holds=editable)

    async def to_be_checked(
        self, *, checked: bool = True, indeterminate: bool = False, timeout: float | None = None
    ) -> None:
        """The checkbox, radio or switch is checked; with `checked=False`, it is not.

        With `indeterminate`, it is in the mixed state.
        """
        if indeterminate and not checked:
            raise ValueError("Can't assert indeterminate and checked at the same time. Give one.")
        await self._state.wait(
            claims.checked(self._search, mixed=indeterminate), timeout, holds=checked
        )

    async def to_be_focused(self, *, timeout: float | None = None) -> None:
        """The element has the focus."""
        await self._state.wait(claims.focused(self._search), timeout)

    async def to_be_empty(self, *, timeout: float | None = None) -> None:
        """The field has no value, or any other element no text."""
        await self._state.wait(claims.empty(self._search), timeout)

    async def to_have_text(
        self,
        expected: Texts,
        *,
        ignore_case: bool = False,
        use_inner_text: bool = True,
        timeout: float | None = None,
    ) -> None:
        """The element's whole `innerText` is this, with white space collapsed.

        A list has one text for each match. A hidden element has text too, so this does not show
        that it is visible. `use_inner_text=False` reads `textContent`.
        """
        claim = claims.text(
            self._search, expected, inner=use_inner_text, whole=True, ignore_case=ignore_case
        )
        await self._state.wait(claim, timeout)

    async def to_contain_text(
        self,
        expected: Texts,
        *,
        ignore_case: bool = False,
        use_inner_text: bool = True,
        timeout: float | None = None,
    ) -> None:
        """The element's text contains this. A list must be found among the matches, in order."""
        claim = claims.text(
            self._search, expected, inner=use_inner_text, whole=False, ignore_case=ignore_case
        )
        await self._state.wait(claim, timeout)

    async def to_have_value(self, value: TextMatch, *, timeout: float | None = None) -> None:
        """The field's value is this text, or has this pattern in it."""
        await self._state.wait(
            claims.value(self._search, value, to_hold=not self._state.negated), timeout
        )

    async def to_have_values(
        self, values: Sequence[TextMatch], *, timeout: float | None = None
    ) -> None:
        """These are the values of the options chosen in a `<select multiple>`, in order."""
        await self._state.wait(claims.values(self._search, values), timeout)

    async def to_have_attribute(
        self,
        name: str,
        value: TextMatch | None = None,
        *,
        ignore_case: bool = False,
        timeout: float | None = None,
    ) -> None:
        """The element has the attribute, with this value if one is given."""
        await self._state.wait(claims.attribute(self._search, name, value, ignore_case), timeout)

    async def to_have_id(self, id: TextMatch, *, timeout: float | None = None) -> None:
        """The element's id is this text, or has this pattern in it."""
        await self._state.wait(claims.element_id(self._search, id), timeout)

    async def to_have_class(self, expected: Texts, *, timeout: float | None = None) -> None:
        """The whole `class` attribute is this. A list has one for each match."""
        await self._state.wait(claims.classes(self._search, expected), timeout)

    async def to_contain_class(
        self, expected: str | Sequence[str], *, timeout: float | None = None
    ) -> None:
        """The element has each class that the text names. A list has one text for each match."""
        await self._state.wait(claims.some_classes(self._search, expected), timeout)

    async def to_have_css(
        self,
        name: str,
        value: TextMatch,
        *,
        pseudo: Literal["before", "after"] | None = None,
        timeout: float | None = None,
    ) -> None:
        """The computed value of a CSS property is this, on the element or its pseudo-element."""
        await self._state.wait(claims.css(self._search, name, value, pseudo), timeout)

    async def to_have_js_property(
        self, name: str, value: Any, *, timeout: float | None = None
    ) -> None:
        """A property of the element, such as `scrollTop` or `dataset.id`, equals this."""
        seconds = self._state.tab.settings.deadline(timeout)
        await self._state.wait(claims.js_property(self._search, name, value, seconds), timeout)

    async def to_have_role(self, role: str, *, timeout: float | None = None) -> None:
        """The element has this ARIA role, by the W3C's rules."""
        await self._state.wait(claims.accessible(self._search, "role", role), timeout)

    async def to_have_accessible_name(
        self, name: TextMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The name that a screen reader gives the element is this, by the W3C's rules."""
        claim = claims.accessible(self._search, "name", name, ignore_case)
        await self._state.wait(claim, timeout)

    async def to_have_accessible_description(
        self, description: TextMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """What `aria-describedby`, `aria-description` or `title` says of the element is this."""
        claim = claims.accessible(self._search, "description", description, ignore_case)
        await self._state.wait(claim, timeout)

    async def to_have_accessible_error_message(
        self, error_message: TextMatch, *, ignore_case: bool = False, timeout: float | None = None
    ) -> None:
        """The element is invalid, and what its `aria-errormessage` names reads like this."""
        claim = claims.accessible(self._search, "error message", error_message, ignore_case)
        await self._state.wait(claim, timeout)

    async def to_have_count(self, count: int, *, timeout: float | None = None) -> None:
        """Exactly this many elements match."""
        await self._state.wait(claims.count(self._search, count), timeout)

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
