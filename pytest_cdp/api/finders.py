"""The ways to find elements, which pages, locators and frame locators all have."""

from typing import TYPE_CHECKING

from pytest_cdp.base.text import TextMatch, describe_match, quote
from pytest_cdp.dom.query import ByRole, ByScript, IntoFrame, Step, script_matcher
from pytest_cdp.outline.roles import checked_role
from pytest_cdp.tab.tab import Tab

if TYPE_CHECKING:
    from pytest_cdp.api.locator import Locator


class Finders:
    """Each finder gives a lazy Locator: nothing is searched for until it is used."""

    def __init__(self, tab: Tab, steps: tuple[Step, ...] = (), description: str = "") -> None:
        self._tab = tab
        self._steps = steps
        self._description = description

    def locator(self, selector: str, *, has_text: TextMatch | None = None) -> "Locator":
        """By CSS, also inside open shadow roots."""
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
        """By the role and name that the outline shows."""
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
        """The innermost elements that hold the text."""
        step = ByScript("text", (script_matcher(text, exact),), hint=text)
        return self._then(step, f"get_by_text({_written(text, exact)})")

    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        step = ByScript("label", (script_matcher(text, exact),), hint=text)
        return self._then(step, f"get_by_label({_written(text, exact)})")

    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        step = ByScript("attribute", ("placeholder", script_matcher(text, exact)), hint=text)
        return self._then(step, f"get_by_placeholder({_written(text, exact)})")

    def get_by_test_id(self, test_id: TextMatch) -> "Locator":
        """By the `data-testid` attribute."""
        step = ByScript("attribute", ("data-testid", script_matcher(test_id, exact=True)))
        return self._then(step, f"get_by_test_id({describe_match(test_id)})")

    def frame_locator(self, selector: str) -> "FrameLocator":
        """The document of the one frame that the selector matches."""
        description = self._describe(f"frame_locator({quote(selector)})")
        steps = (*self._steps, ByScript("css", (selector,)), IntoFrame(description))
        return FrameLocator(self._tab, steps, description)

    def _then(self, step: Step, written: str) -> "Locator":
        from pytest_cdp.api.locator import Locator  # It has the finders too.

        return Locator(self._tab, (*self._steps, step), self._describe(written))

    def _describe(self, written: str) -> str:
        return f"{self._description}.{written}" if self._description else written


class FrameLocator(Finders):
    def __repr__(self) -> str:
        return f"<FrameLocator {self._description}>"


def _written(text: TextMatch, exact: bool) -> str:
    return describe_match(text) + ", exact=True" * exact
