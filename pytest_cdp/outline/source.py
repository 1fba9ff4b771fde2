"""What an outline is built from, whichever reader it comes from."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple


class SourceNode(NamedTuple):
    """An element or a text. A page is a sequence of these in reading order, parents first."""

    depth: int
    id: int | None
    """The DOM node that it stands for, unless it is a mere wrapper. Only the reader knows what the
    number means."""
    role: str
    """`text` for a text, whose `name` is then that text with the spaces at its ends."""
    name: str
    traits: Collection[str] = ()
    """Those of these words that hold:

    - `block`: it keeps the text before it apart from the text after it.
    - `generic`: its tag means nothing, as a div's.
    - `ignored`: it means nothing by itself; with `hidden`, because it cannot be seen or reached.
    - `focusable`, `named-by-content`.
    - `field`, `editor`: it takes plain text, or it is in rich text that can be edited.
    - `menu-list`: the options under it are those of a closed select.
    - `inviting`: a hand cursor starts at it, or it can be dragged.
    - `listening`: it handles the pointer or is a tab stop, maybe only for its descendants.
    - `stands-in`: it is the label of a checkbox that is not shown, and has that box's states.
    - `collapsed`, `aria-hidden`: what Chromium tells our script of a custom element.
    """
    details: Mapping[str, Any] = {}
    """Any of `states`, `value`, `level`, `url`, `span`, and `label_for`: the name of the node
    that this one labels."""
