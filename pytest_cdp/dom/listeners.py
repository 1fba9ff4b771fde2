"""Which elements listen for the pointer. No script can tell, so Chromium is asked."""

from collections import defaultdict

from pytest_cdp.dom.frame import Document
from pytest_cdp.dom.node_ids import backend_id_of
from pytest_cdp.dom.script import ElementGone

_POINTER_EVENTS = frozenset({
    "auxclick", "click", "contextmenu", "dblclick", "dragover", "dragstart", "drop", "mousedown",
    "mouseenter", "mouseover", "mouseup", "pointerdown", "pointerenter", "pointerover", "pointerup",
})  # fmt: skip
_CLICK_EVENTS = frozenset({"click", "mousedown", "mouseup"})
# A framework's root listens for every event that there is, on behalf of its descendants.
_MOST_EVENTS_OF_A_WIDGET = 24


async def listeners_under(document: Document, node_id: int = 0) -> dict[int, list[str]]:
    """By backend id: `pointer` for what an outline may call clickable, and `click` for what
    Chromium does. The nodes of frames in the same process are among them."""
    if (root := await backend_id_of(document, node_id)) is None:
        raise ElementGone
    # Asked through the page's own world. Through an isolated one, Chromium 156 mixes up the two
    # worlds' objects, and the renderer crashes some time later.
    resolved = await document.send("DOM.resolveNode", {"backendNodeId": root})
    if "objectId" not in resolved["object"]:
        return {}
    handle = {"objectId": resolved["object"]["objectId"]}
    try:
        everywhere = handle | {"depth": -1, "pierce": True}
        answer = await document.send("DOMDebugger.getEventListeners", everywhere)
    finally:
        document.session.post("Runtime.releaseObject", handle)
    events: defaultdict[int, set[str]] = defaultdict(set)
    for listener in answer["listeners"]:
        events[listener.get("backendNodeId", 0)].add(listener["type"])
    return {node: kinds for node, heard in events.items() if node and (kinds := _kinds(heard))}


def _kinds(heard: set[str]) -> list[str]:
    pointer = bool(heard & _POINTER_EVENTS) and len(heard) <= _MOST_EVENTS_OF_A_WIDGET
    return ["pointer"] * pointer + ["click"] * bool(heard & _CLICK_EVENTS)
