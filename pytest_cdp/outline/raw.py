"""Reading one of Chromium's accessibility nodes."""

from collections.abc import Mapping
from typing import Any

from pytest_cdp.base.secrets import MASK
from pytest_cdp.base.text import squash
from pytest_cdp.outline import roles
from pytest_cdp.outline.node import STATES, Node

Raw = Mapping[str, Any]

_STATES = frozenset(STATES)
_UNSET = (None, False, "false", "mixed")


def chromium_role(raw: Raw) -> str:
    role: str = raw["role"].get("value", "none") if "role" in raw else "none"
    return "none" if raw.get("ignored") else role


def raw_name(raw: Raw) -> str:
    return "" if raw.get("ignored") else str(raw.get("name", {}).get("value", ""))


def properties(raw: Raw) -> dict[str, Any]:
    return {each["name"]: each["value"].get("value") for each in raw.get("properties", ())}


def named_by_content(raw: Raw) -> bool:
    for source in raw.get("name", {}).get("sources", ()):
        if "value" in source and not source.get("superseded"):
            return bool(source["type"] == "contents")
    return False


def labels_of(raw: Raw) -> list[int]:
    """The backend ids of the elements that name this node."""
    return [
        related["backendDOMNodeId"]
        for each in raw.get("properties", ())
        if each["name"] == "labelledby"
        for related in each["value"].get("relatedNodes", ())
        if "backendDOMNodeId" in related
    ]


def read_node(raw: Raw, found: Mapping[str, Any], *, required: bool = False) -> Node:
    """The node without its children; its role is empty if outlines have none for it."""
    role = roles.FROM_CHROMIUM.get(chromium_role(raw), "")
    if found.get("editable") and found.get("focusable") and role not in roles.CONTROLS:
        role = "document" if role == "document" else "textbox"
    node = Node(role, squash(raw_name(raw)), source=raw.get("backendDOMNodeId"))
    if found or required:
        is_set = {state for state in _STATES.intersection(found) if found[state] not in _UNSET}
        if "mixed" in (found.get("checked"), found.get("pressed")):
            is_set.add("mixed")
        if required:
            is_set.add("required")
        if role not in roles.CONTROLS:
            is_set.discard("readonly")
        node.states = tuple(sorted(is_set, key=STATES.index))
    if role in ("heading", "treeitem"):
        node.level = found.get("level")
    if role == "link":
        node.url = found.get("url")
    if role and role != "document" and ("value" in raw or "valuetext" in found):
        node.value = _value(raw, role, found)
    return node


def _value(raw: Raw, role: str, found: Mapping[str, Any]) -> str | None:
    value = found.get("valuetext") or raw.get("value", {}).get("value")
    if value is None:
        return None
    # Chromium keeps fractions in single precision, so further digits are noise.
    text = f"{value:.7g}" if isinstance(value, float) else str(value)
    if found.get("editable") == "richtext":
        text = text.replace("\xa0", " ").strip()
    if not text or (role == "button" and text == "No file chosen"):
        return None
    # A password arrives as a bullet for each character, which still tells its length.
    return text if text.strip("•") else MASK
