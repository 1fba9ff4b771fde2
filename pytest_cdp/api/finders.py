"""The ways to find elements, which pages, locators and frame locators all have."""

from typing import TYPE_CHECKING

from pytest_cdp.base.text import TextMatch, describe_match, quote
from pytest_cdp.dom.query import ByRole, ByScript, IntoFrame, Step, script_matcher
from pytest_cdp.outline.roles import checked_role
from pytest_cdp.tab.search import Search

if TYPE_CHECKING:
    from pytest_cdp.api.frame import FrameLocator
    from pytest_cdp.api.locator import Locator


class Finders:
    """The methods that `Page`, `Locator` and `FrameLocator` have for finding elements.

    Each gives a lazy `Locator`: nothing is searched for until that is used. A string matches any
    text that contains it, whatever the case; with `exact=True`, only the whole text does.
    """

    def __init__(self, search: Search) -> None:
        self._search = search
        self._tab = search.tab

    def locator(self, selector: str, *, has_text: TextMatch | None = None) -> "Locator":
        """Find by a CSS selector, also inside open shadow roots."""
        found = self._then(ByScript("css", (selector,)), f"locator({quote(selector)})")
        return found.filter(has_text=has_text)

    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
    ) -> "Locator":
        """Find by the role, name and states that the outline shows."""
        states = {
            "checked": checked,
            "disabled": disabled,
            "expanded": expanded,
            "pressed": pressed,
            "selected": selected,
        }
        given = {state: wanted for state, wanted in states.items() if wanted is not None}
        arguments = [quote(role), *([f"name={_written(name, exact)}"] if name is not None else [])]
        arguments += [f"level={level}"] * (level is not None)
        arguments += [f"{state}={wanted}" for state, wanted in given.items()]
        step = ByRole(checked_role(role), name, exact, level, given)
        return self._then(step, f"get_by_role({', '.join(arguments)})")

    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        """Find the innermost elements that hold the text."""
        step = ByScript("text", (script_matcher(text, exact),), hint=text)
        return self._then(step, f"get_by_text({_written(text, exact)})")

    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        """Find a control by its `<label>`, `aria-label` or `aria-labelledby`."""
        step = ByScript("label", (script_matcher(text, exact),), hint=text)
        return self._then(step, f"get_by_label({_written(text, exact)})")

    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        """Find a field by its placeholder."""
        step = ByScript("attribute", ("placeholder", script_matcher(text, exact)), hint=text)
        return self._then(step, f"get_by_placeholder({_written(text, exact)})")

    def get_by_test_id(self, test_id: TextMatch) -> "Locator":
        """Find by the whole `data-testid` attribute."""
        step = ByScript("attribute", ("data-testid", script_matcher(test_id, exact=True)))
        return self._then(step, f"get_by_test_id({describe_match(test_id)})")

    def frame_locator(self, selector: str) -> "FrameLocator":
        """Go on searching inside the one frame that the CSS selector matches."""
        from pytest_cdp.api.frame import FrameLocator  # It is a subclass of this one.

        written = f"frame_locator({quote(selector)})"
        into = IntoFrame(self._search.described(written))
        return FrameLocator(self._search.then(written, ByScript("css", (selector,)), into))

    def _then(self, step: Step, written: str) -> "Locator":
        from pytest_cdp.api.locator import Locator  # It is a subclass of this one.

        return Locator(self._search.then(written, step))


def _written(text: TextMatch, exact: bool) -> str:
    return describe_match(text) + ", exact=True" * exact
