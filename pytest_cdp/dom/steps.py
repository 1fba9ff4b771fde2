"""The steps that a locator is made of. They are only data; dom/query.py resolves them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pytest_cdp.base.text import TextMatch
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.engines import Engine
from pytest_cdp.dom.handle import Handle
from pytest_cdp.dom.patterns import script_matcher
from pytest_cdp.outline import roles

_FILTERS = frozenset({"and", "has", "hasText", "nth", "visible"})
_SEARCHED_ROLES = roles.ALL | roles.ONLY_SEARCHED


@dataclass(frozen=True)
class InPage:
    """A step that our script takes. `kind` is one of those in locate.js."""

    kind: str
    arguments: JSON = field(default_factory=dict)
    inner: tuple["Step", ...] = ()
    """The other locator of `has`, `and` and `or`."""
    hint: TextMatch | None = None
    """The text to look for near misses of."""

    @property
    def is_filter(self) -> bool:
        """It chooses among the matches so far, and does not look inside them."""
        return self.kind in _FILTERS


@dataclass(frozen=True)
class ByRef:
    """`seen` is the role and name that the node had, if those must still hold."""

    ref: str
    seen: tuple[str, str] | None = None


@dataclass(frozen=True)
class ByElement:
    """The node of a handle, also once it has left the page."""

    handle: Handle


@dataclass(frozen=True)
class ByEngine:
    """A search by a selector engine that a user has registered."""

    engine: Engine
    selector: str


@dataclass(frozen=True)
class IntoFrame:
    owner: str = field(compare=False)
    """The locator of the frame's element, for messages."""


@dataclass(frozen=True)
class Unusable:
    """A selector that cannot be evaluated. Like all else, that shows when the locator is used."""

    problem: str


Step = InPage | ByRef | ByElement | ByEngine | IntoFrame | Unusable


def by_index(index: int) -> InPage:
    return InPage("nth", {"index": index})


def by_visibility(wanted: bool) -> InPage:
    return InPage("visible", {"wanted": wanted})


def by_attribute(names: Sequence[str], matcher: JSON, hint: TextMatch | None = None) -> InPage:
    """Any of the attributes may be the one that matches."""
    return InPage("attribute", {"names": names, "matcher": matcher}, hint=hint)


def by_text(kind: str, text: TextMatch, exact: bool = False, **more: object) -> InPage:
    return InPage(kind, {"matcher": script_matcher(text, exact), **more}, hint=text)


def checked_role(role: str) -> str:
    return roles.checked_role(role, _SEARCHED_ROLES)


def by_role(
    role: str,
    name: JSON | None,
    wanted: Mapping[str, object],
    hint: TextMatch | None,
    description: JSON | None = None,
) -> InPage:
    """`wanted` has any of the states, `level` and `include_hidden`."""
    arguments = {"role": role, "name": name, "description": description, "wanted": dict(wanted)}
    return InPage("role", arguments, hint=hint)


def frame_path(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The steps that lead to the frame in which the rest search."""
    ends = [index + 1 for index, step in enumerate(steps) if isinstance(step, IntoFrame)]
    return steps[: max(ends, default=0)]
