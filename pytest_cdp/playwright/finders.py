"""The ways to find elements."""

from typing import Any

from pytest_cdp.api import frame_locator as ours
from pytest_cdp.api.locator import Locator
from pytest_cdp.api.wrapper import state_of
from pytest_cdp.base.text import TextMatch
from pytest_cdp.playwright.translation import Translation, translated, untranslated


class Finders(Translation[Any]):
    """What pages, frames, locators and frame locators have for finding elements."""

    def locator(
        self,
        selector: str,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: Any = None,
        has_not: Any = None,
    ) -> Any:
        found = self._engine.locator(
            untranslated(selector),
            has_text=has_text or None,
            has_not_text=has_not_text or None,
            has=untranslated(has),
            has_not=untranslated(has_not),
        )
        return translated(found)

    def get_by_role(
        self,
        role: str,
        *,
        checked: bool | None = None,
        description: TextMatch | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        include_hidden: bool | None = None,
        level: int | None = None,
        name: TextMatch | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        exact: bool | None = None,
    ) -> Any:
        found = self._engine.get_by_role(
            role,
            name=name,
            description=description,
            exact=bool(exact),
            level=level,
            checked=checked,
            disabled=disabled,
            expanded=expanded,
            pressed=pressed,
            selected=selected,
            include_hidden=bool(include_hidden),
        )
        return translated(found)

    def get_by_text(self, text: TextMatch, *, exact: bool | None = None) -> Any:
        return translated(self._engine.get_by_text(text, exact=bool(exact)))

    def get_by_label(self, text: TextMatch, *, exact: bool | None = None) -> Any:
        return translated(self._engine.get_by_label(text, exact=bool(exact)))

    def get_by_placeholder(self, text: TextMatch, *, exact: bool | None = None) -> Any:
        return translated(self._engine.get_by_placeholder(text, exact=bool(exact)))

    def get_by_alt_text(self, text: TextMatch, *, exact: bool | None = None) -> Any:
        return translated(self._engine.get_by_alt_text(text, exact=bool(exact)))

    def get_by_title(self, text: TextMatch, *, exact: bool | None = None) -> Any:
        return translated(self._engine.get_by_title(text, exact=bool(exact)))

    def get_by_test_id(self, test_id: TextMatch) -> Any:
        return translated(self._engine.get_by_test_id(test_id))

    def frame_locator(self, selector: str) -> "FrameLocator":
        found: FrameLocator = translated(self._engine.frame_locator(selector))
        return found


class ChainedFinders(Finders):
    """Those of locators and frame locators, where `locator` has another name for its parameter."""

    def locator(
        self,
        selector_or_locator: Any,
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: Any = None,
        has_not: Any = None,
    ) -> Any:
        return super().locator(
            selector_or_locator,
            has_text=has_text,
            has_not_text=has_not_text,
            has=has,
            has_not=has_not,
        )

    def _repr_of(self, locator: Locator) -> str:
        search = state_of(locator)
        frame, selector = search.top.public, " >> ".join(search.selectors)
        return f"<{type(self).__name__} frame={frame!r} selector={selector!r}>"


class FrameLocator(ChainedFinders, of=ours.FrameLocator):
    _engine: ours.FrameLocator

    @property
    def owner(self) -> Any:
        return translated(self._engine.owner)

    @property
    def first(self) -> Any:
        return translated(self._engine.owner.first.content_frame)

    @property
    def last(self) -> Any:
        return translated(self._engine.owner.last.content_frame)

    def nth(self, index: int) -> Any:
        return translated(self._engine.owner.nth(index).content_frame)

    def __repr__(self) -> str:
        return self._repr_of(self._engine.owner)
