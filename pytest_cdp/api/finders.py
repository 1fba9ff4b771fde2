"""The ways to find elements, which pages, locators and frame locators all have."""

from typing import TYPE_CHECKING

from pytest_cdp.api.wrapper import Wrapper, state_of
from pytest_cdp.base.text import TextMatch, describe_match, quote
from pytest_cdp.dom import steps
from pytest_cdp.dom.engines import registry
from pytest_cdp.dom.patterns import script_matcher
from pytest_cdp.dom.selectors import parse_selector
from pytest_cdp.dom.steps import Step
from pytest_cdp.tab.search import Search

if TYPE_CHECKING:
    from pytest_cdp.api.frame_locator import FrameLocator
    from pytest_cdp.api.locator import Locator


class Finders:
    """The methods that `Page`, `Locator` and `FrameLocator` have for finding elements.

    Each gives a lazy `Locator`: nothing is searched for until that is used. A string matches any
    text that contains it, whatever the case; with `exact=True`, only the whole text does.
    """

    def __init__(self, search: Search) -> None:
        self._search = search
        self._tab = search.tab

    def locator(
        self,
        selector: "str | Locator",
        *,
        has_text: TextMatch | None = None,
        has_not_text: TextMatch | None = None,
        has: "Locator | None" = None,
        has_not: "Locator | None" = None,
    ) -> "Locator":
        """Find by a selector: CSS, which crosses open shadow roots, or `text=`, `xpath=`, `role=`
        and others, joined by `>>`. Given a locator, search for that inside this one.

        The keywords are those of `Locator.filter`.
        """
        from pytest_cdp.api.locator import Locator  # It is a subclass of this one.

        if isinstance(selector, str):
            found = Locator(self._selected(selector))
        else:
            found = Locator(self._search.with_other("locator({})", "within", search_of(selector)))
        return found.filter(has_text=has_text, has_not_text=has_not_text, has=has, has_not=has_not)

    def get_by_role(
        self,
        role: str,
        *,
        name: TextMatch | None = None,
        description: TextMatch | None = None,
        exact: bool = False,
        level: int | None = None,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        include_hidden: bool = False,
    ) -> "Locator":
        """Find by the role, name and states that the outline shows, or that ARIA gives.

        `expanded=False` finds what is collapsed, not all that is not expanded. What is hidden,
        inert or behind a modal dialog is found only with `include_hidden=True`. `description`
        is what `aria-describedby`, `aria-description` or `title` says.
        """
        options = {
            "level": level,
            "checked": checked,
            "disabled": disabled,
            "expanded": expanded,
            "pressed": pressed,
            "selected": selected,
            "include_hidden": include_hidden or None,
        }
        given = {option: wanted for option, wanted in options.items() if wanted is not None}
        for option, wanted in given.items():
            if not isinstance(wanted, int):
                kind = "a whole number" if option == "level" else "True or False"
                raise TypeError(f"{option} takes {kind}, not {wanted!r}.")
        texts = {"name": name, "description": description}
        asked = {key: text for key, text in texts.items() if text is not None}
        matchers = {key: script_matcher(text, exact) for key, text in asked.items()}
        arguments = [quote(role), *(f"{key}={describe_match(text)}" for key, text in asked.items())]
        arguments += ["exact=True"] if exact and asked else []
        arguments += [f"{option}={wanted}" for option, wanted in given.items()]
        states = {key: each if key == "level" else bool(each) for key, each in given.items()}
        # On Playwright a role that does not exist finds nothing, and suites check for absence so.
        role = role.lower() if self._tab.as_playwright else steps.checked_role(role)
        step = steps.by_role(role, matchers.get("name"), states, name, matchers.get("description"))
        return self._then(f"get_by_role({', '.join(arguments)})", step)

    def get_by_text(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        """Find the innermost elements that hold the text."""
        step = steps.by_text("text", text, exact)
        return self._then(f"get_by_text({_written(text, exact)})", step)

    def get_by_label(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        """Find a control by its `<label>`, `aria-label` or `aria-labelledby`."""
        step = steps.by_text("label", text, exact)
        return self._then(f"get_by_label({_written(text, exact)})", step)

    def get_by_placeholder(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        """Find a field by its placeholder."""
        return self._by_attribute("get_by_placeholder", "placeholder", text, exact)

    def get_by_alt_text(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        """Find an image, or any other element, by its `alt` attribute."""
        return self._by_attribute("get_by_alt_text", "alt", text, exact)

    def get_by_title(self, text: TextMatch, *, exact: bool = False) -> "Locator":
        """Find by the `title` attribute."""
        return self._by_attribute("get_by_title", "title", text, exact)

    def get_by_test_id(self, test_id: TextMatch) -> "Locator":
        """Find by the whole `data-testid` attribute, or the one that `selectors` was told of."""
        step = steps.by_attribute(registry.test_id_attributes, script_matcher(test_id, exact=True))
        return self._then(f"get_by_test_id({describe_match(test_id)})", step)

    def frame_locator(self, selector: str) -> "FrameLocator":
        """Go on searching inside the one frame that the selector matches."""
        from pytest_cdp.api.frame_locator import FrameLocator  # It is a subclass of this one.

        owner = self._selected(selector)
        return FrameLocator(owner, self._search.described(f"frame_locator({quote(selector)})"))

    def _selected(self, selector: str) -> Search:
        parsed = parse_selector(selector)
        return self._search.then(f"locator({quote(selector)})", *parsed, selector=selector)

    def _by_attribute(self, method: str, name: str, text: TextMatch, exact: bool) -> "Locator":
        step = steps.by_attribute([name], script_matcher(text, exact), text)
        return self._then(f"{method}({_written(text, exact)})", step)

    def _then(self, written: str, *more: Step) -> "Locator":
        from pytest_cdp.api.locator import Locator  # It is a subclass of this one.

        return Locator(self._search.then(written, *more))


def search_of(locator: object) -> Search:
    if not isinstance(locator, Wrapper) or not isinstance(search := state_of(locator), Search):
        raise TypeError(f"Give a locator, as page.locator() makes one, not {locator!r}.")
    return search


def _written(text: TextMatch, exact: bool) -> str:
    return describe_match(text) + ", exact=True" * exact
