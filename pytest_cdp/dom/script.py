"""Our script in the page: a typed method for each function that it offers."""

import json
from collections.abc import Awaitable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from pytest_cdp.base.retry import NotYet
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.cdp.connection import JSON

if TYPE_CHECKING:
    from pytest_cdp.dom.frame import Document

DOCUMENT = 0
"""The key under which our script knows the document itself."""

Checked = bool | Literal["mixed"] | None
Gesture = Literal["press", "hover", "drag"]
Adoption = Literal["adopt", "adoptChooser", "focused"]

# In Playwright's dialect, their namesakes in as_playwright.js are called in their place.
_DIFFER_IN_PLAYWRIGHT = frozenset(
    {
        "aim",
        "checkedState",
        "fileInput",
        "guard",
        "innerText",
        "innerTexts",
        "isDisabled",
        "isEditable",
        "isRadio",
        "readyField",
        "readyForKeys",
        "selectOptions",
        "throughFrame",
        "valueOf",
        "whyHidden",
    }
)


class ElementGone(NotYet):
    def __init__(self) -> None:
        super().__init__("The element kept being removed from the page")


@dataclass
class Errand:
    """A call about an element that has yet to be found. A search may make it in the same trip."""

    function: str
    arguments: Sequence[object]
    done: JSON | None = None
    """Has the call's `value`, if the search has made it."""


def readying_field(caret: str, text: str, *, by_key: bool, verify: bool, force: bool) -> Errand:
    options = {"caret": caret, "text": text, "byKey": by_key, "verify": verify, "force": force}
    return Errand("readyField", [options])


@dataclass(frozen=True)
class Script:
    """Calls our script in one document, about the element that it holds under `key`.

    A function that can refuse answers with a dict that has `why`; see `Target.accept`.
    """

    document: "Document"
    key: int = DOCUMENT
    even_removed: bool = False
    """Whether an element that has left the page will do, as it does for reading from a handle."""

    # The document

    def title(self) -> Awaitable[str]:
        return self._call("title")

    def content(self) -> Awaitable[str]:
        return self._call("content")

    def human_check(self) -> Awaitable[str | None]:
        return self._call("humanCheck")

    def next_task(self) -> Awaitable[object]:
        return self._call("nextTask")

    def give_frame(self) -> Awaitable[None]:
        return self._call("giveFrame")

    def show_step(self, title: str) -> Awaitable[None]:
        return self._call("showStep", title)

    def hide_step(self) -> Awaitable[None]:
        return self._call("hideStep")

    def watch_activity(self) -> Awaitable[None]:
        return self._call("watchActivity")

    def activity(self) -> Awaitable[dict[str, bool]]:
        return self._call("activity")

    def stop_watching(self) -> Awaitable[None]:
        return self._call("stopWatching")

    def is_at_rest(self) -> Awaitable[bool]:
        return self._call("isAtRest")

    def read_storage(self) -> Awaitable[JSON | None]:
        return self._call("readStorage")

    def write_storage(self, saved: JSON) -> Awaitable[None]:
        return self._call("writeStorage", json.dumps(saved))

    def database_names(self) -> Awaitable[list[str]]:
        return self._call("databaseNames")

    async def read_databases(self) -> tuple[list[JSON], list[str]]:
        """The databases, and words for what in them cannot be saved."""
        found = json.loads(await self._call("readDatabases"))
        return found["databases"], found["leftOut"]

    def write_databases(self, databases: Sequence[JSON]) -> Awaitable[None]:
        return self._call("writeDatabases", json.dumps(databases))

    async def open_copy(self) -> bool:
        return bool((await self._invoke("openCopy", [], userGesture=True)).get("value"))

    # Finding elements. They come and go as keys.

    def locate(self, steps: Sequence[JSON], later: Sequence[JSON], known: JSON) -> Awaitable[JSON]:
        """`later` are the steps for frames further in, which are only checked."""
        return self._call("locate", steps, later, known)

    async def locate_for(self, errand: Errand, steps: Sequence[JSON], known: JSON) -> JSON:
        """As `locate`, and it runs the errand if there is exactly one match."""
        function = _by_the_rules(errand.function)
        reply: JSON = await self._call("locateFor", function, errand.arguments, steps, known)
        errand.done = reply.get("done")
        return reply

    def focused(self) -> Awaitable[int]:
        return self._call("focused")

    async def backend_ids(self, keys: Sequence[int]) -> list[int | None]:
        """None for a node that no longer exists."""
        deep = {"serialization": "deep"}
        remote = await self._invoke("nodes", [{"value": keys}], serializationOptions=deep)
        self.document.session.post("Runtime.releaseObject", {"objectId": remote["objectId"]})
        nodes = remote["deepSerializedValue"]["value"]
        return [node.get("value", {}).get("backendNodeId") for node in nodes]

    async def adopt_all(self, object_ids: Sequence[str]) -> list[int | None]:
        given = [{"objectId": each} for each in object_ids]
        return list((await self._invoke("adoptAll", given, returnByValue=True))["value"])

    def element_key(self) -> Awaitable[int | None]:
        """The key of the node's element, which for a text is the one around it."""
        return self._call("adoptKey", self.key)

    async def adopt(self, object_id: str, how: Adoption) -> int | None:
        answer = await self._invoke(how, [{"objectId": object_id}], returnByValue=True)
        return answer.get("value")

    async def object_id(self) -> str:
        """The element as the protocol's own commands take it. The caller must release it."""
        remote = await self._invoke("element", [{"value": self.key}])
        if "objectId" not in remote:
            raise ElementGone
        return str(remote["objectId"])

    # Reading for an outline

    def node_count(self) -> Awaitable[int]:
        return self._call("nodeCount", self.document.has_shadow_roots)

    def unskip(self, token: str, keys: Sequence[int]) -> Awaitable[None]:
        return self._call("unskip", token, keys)

    def skip_again(self, token: str) -> Awaitable[None]:
        return self._call("skipAgain", token)

    def extent(self) -> Awaitable[JSON]:
        return self._on_element("extent", self.document.has_shadow_roots)

    def controls(self) -> Awaitable[list[int]]:
        return self._on_element("controlsIn")

    def source_nodes(self, known: JSON, *, corrected: bool) -> Awaitable[JSON]:
        return self._on_element("sourceNodes", known, corrected)

    # Reading an element

    def describe(self) -> Awaitable[str]:
        return self._on_element("describe")

    def why_hidden(self) -> Awaitable[str | None]:
        return self._on_element("whyHidden")

    def can_be_scrolled_to(self) -> Awaitable[bool]:
        return self._on_element("canBeScrolledTo")

    def box(self, *, within_border: bool = False) -> Awaitable[list[float]]:
        return self._on_element("box", within_border)

    def is_disabled(self) -> Awaitable[bool]:
        return self._on_element("isDisabled")

    def is_editable(self) -> Awaitable[bool | None]:
        """None for what is no field."""
        return self._on_element("isEditable")

    def is_still(self) -> Awaitable[bool]:
        return self._on_element("isStill")

    def points_outside(self, points: Sequence[Sequence[float]]) -> Awaitable[list[list[float]]]:
        """Points of the frame that this element shows, in the viewport around it."""
        return self._on_element("pointsOutside", points)

    def is_frame(self) -> Awaitable[bool]:
        return self._on_element("isFrame")

    def is_radio(self) -> Awaitable[bool]:
        return self._on_element("isRadio")

    def is_secret(self) -> Awaitable[bool]:
        return self._on_element("isSecret")

    def takes_keys(self) -> Awaitable[bool]:
        return self._on_element("takesKeys")

    def has_focus(self) -> Awaitable[bool]:
        return self._on_element("hasFocus")

    def in_consent_banner(self) -> Awaitable[bool]:
        return self._on_element("inConsentBanner")

    def checked_state(self) -> Awaitable[Checked]:
        return self._on_element("checkedState")

    def is_checked(self) -> Awaitable[Checked]:
        """By Playwright's rules, a mixed box is still either checked or not."""
        return self._on_element("isCheckedAsPlaywright" if as_playwright.get() else "checkedState")

    def last_checked_state(self) -> Awaitable[Checked]:
        """Also of an element that has left the page."""
        return self._call("lastCheckedState", self.key)

    def value(self) -> Awaitable[str | None]:
        return self._on_element("valueOf")

    def attribute(self, name: str) -> Awaitable[str | None]:
        return self._on_element("attribute", name)

    def inner_text(self) -> Awaitable[str | None]:
        """By Playwright's rules, None for what is no HTML element."""
        return self._on_element("innerText")

    def inner_texts(self, keys: Sequence[int]) -> Awaitable[list[str]]:
        return self._call(_by_the_rules("innerTexts"), keys)

    def text_contents(self, keys: Sequence[int]) -> Awaitable[list[str]]:
        return self._call("textContents", keys)

    def surroundings(self) -> Awaitable[list[JSON]]:
        return self._on_element("surroundings")

    def text_content(self) -> Awaitable[str]:
        return self._on_element("textContent")

    def inner_html(self) -> Awaitable[str]:
        return self._on_element("innerHtml")

    # Pictures

    def hold_still(self, beyond_viewport: bool) -> Awaitable[list[str]]:
        return self._call("holdStill", beyond_viewport)

    def let_go(self) -> Awaitable[None]:
        return self._call("letGo")

    def viewport(self) -> Awaitable[list[float]]:
        return self._call("viewportBox")

    def root_element(self) -> Awaitable[int]:
        return self._call("rootElement")

    def drawn_elements(self, within: Sequence[float]) -> Awaitable[list[JSON]]:
        return self._call("drawnElements", within)

    def blank_out(self) -> Awaitable[None]:
        return self._on_element("blankOut")

    def clipped_sides(self) -> Awaitable[list[float]]:
        return self._on_element("clippedSides")

    def measure_fonts(self) -> Awaitable[dict[str, int]]:
        return self._call("measureFonts")

    # Traces and pauses

    def copy_document(self) -> Awaitable[JSON]:
        return self._call("copyDocument")

    def watch_pause(self) -> Awaitable[JSON]:
        return self._call("watchPause")

    def show_locator(self, text: str) -> Awaitable[None]:
        return self._call("showLocator", text)

    def end_pause(self) -> Awaitable[None]:
        return self._call("endPause")

    def locator_hints(self) -> Awaitable[JSON]:
        return self._on_element("locatorHints")

    def highlight(self, name: str, keys: Sequence[int], style: str = "") -> Awaitable[None]:
        return self._call("highlight", name, keys, style)

    def hide_highlights(self, name: str | None) -> Awaitable[None]:
        return self._call("hideHighlights", name)

    # The pointer

    def ready_for_pointer(self, *, enabled: bool) -> Awaitable[JSON]:
        return self._on_element("readyForPointerAsPlaywright", enabled)

    def aim(
        self, *, position: Mapping[str, float] | None, uncovered: bool, **more: object
    ) -> Awaitable[JSON]:
        return self._on_element("aim", {"position": position, "uncovered": uncovered, **more})

    def reveal(self, alignment: str) -> Awaitable[None]:
        return self._on_element("reveal", alignment)

    def through_frame(self, x: float, y: float, uncovered: bool) -> Awaitable[JSON]:
        return self._on_element("throughFrame", x, y, uncovered)

    def confirm(
        self, spot: JSON, *, enabled: bool, guarded: bool, hovering: bool
    ) -> Awaitable[JSON]:
        options = {"enabled": enabled, "guarded": guarded, "hovering": hovering}
        return self._on_element("confirm", spot, options)

    def dwell(self) -> Awaitable[None]:
        return self._call("dwell")

    def guard(self, gesture: Gesture = "press") -> Awaitable[None]:
        return self._on_element("guard", gesture)

    def is_dragging(self) -> Awaitable[bool]:
        """Whether the gesture that the guard watches has become an HTML5 drag."""
        return self._call("isDragging")

    def verdict(self) -> Awaitable[JSON]:
        return self._call_last("verdict")

    def ready_scroll(self, dx: float, dy: float) -> Awaitable[JSON]:
        return self._on_element("readyScroll", dx, dy)

    def scrolled(self, start: Sequence[float], by: Sequence[float]) -> Awaitable[list[float]]:
        return self._on_element("scrolled", start, by)

    # Fields, selects and file inputs

    def focus(self) -> Awaitable[bool]:
        return self._on_element("focus")

    def blur(self) -> Awaitable[None]:
        return self._on_element("blur")

    def select_text(self) -> Awaitable[None]:
        return self._on_element("selectText")

    def ready_for_keys(self) -> Awaitable[JSON]:
        return self._on_element("readyForKeys")

    async def finish(self, errand: Errand) -> Any:
        if errand.done:
            return errand.done["value"]
        return await self._on_element(errand.function, *errand.arguments)

    def set_value(self, text: str) -> Awaitable[str]:
        return self._call("setValue", self.key, text)

    def after_key(self, character: str, more: bool) -> Awaitable[JSON]:
        return self._call("afterKey", character, more)

    def resume_typing(self) -> Awaitable[bool]:
        return self._call("resumeTyping")

    def stop_typing(self) -> Awaitable[None]:
        return self._call("stopTyping")

    def read_back(self) -> Awaitable[JSON]:
        return self._call_last("readBack")

    def read_back_closely(self) -> Awaitable[JSON]:
        return self._call("readBackClosely")

    def key_takers(self) -> Awaitable[list[int]]:
        return self._call("keyTakers")

    def select_options(self, wanted: Sequence[JSON], *, force: bool) -> Awaitable[JSON]:
        return self._on_element("selectOptions", wanted, force)

    def is_mirrored_by(self, mirror: int) -> Awaitable[bool]:
        return self._call("mirrors", mirror, self.key)

    def selected_values(self) -> Awaitable[list[str] | None]:
        return self._call("selectedValues", self.key)

    def file_input(self) -> Awaitable[int | None]:
        return self._on_element("fileInput")

    def ready_files(self, count: int, *, folder: bool) -> Awaitable[JSON]:
        options = {"folder": folder, "evenDisabled": as_playwright.get()}
        return self._call("readyFiles", self.key, count, options)

    def give_files(self, files: Sequence[JSON]) -> Awaitable[None]:
        return self._call("giveFiles", files)

    def drop(self, spot: JSON, files: Sequence[JSON], data: Mapping[str, str]) -> Awaitable[bool]:
        return self._on_element("drop", spot, files, data)

    def folder_arrived(self) -> Awaitable[bool]:
        return self._call("folderArrived")

    async def upload_target(self) -> str:
        """The object id of the input that `ready_files` prepared. The caller must release it."""
        return str((await self._invoke("uploadTarget", []))["objectId"])

    def files_arrived(self) -> Awaitable[int]:
        return self._call("filesArrived")

    async def _on_element(self, function: str, *arguments: object) -> Any:
        """For a function that takes the element, which must still be in the page."""
        answer = await self._call(
            "onElement", self.key, _by_the_rules(function), arguments, self.even_removed
        )
        if answer is None:
            raise ElementGone
        return answer.get("value")

    async def _call(self, function: str, *arguments: object) -> Any:
        values = [{"value": argument} for argument in arguments]
        return (await self._invoke(function, values, returnByValue=True)).get("value")

    async def _call_last(self, function: str, *arguments: object) -> Any:
        """For a function that ends an action, and lets the page's next task run before it answers.

        Its answer then proves what `Document.catch_up` would spend another call on.
        """
        number = self.document.session.calls + 1
        value = await self._call(function, *arguments)
        self.document.caught_up_at = number
        return value

    async def _invoke(self, function: str, arguments: list[JSON], **options: object) -> JSON:
        return await self.document.world.call(function, arguments, **options)


def _by_the_rules(function: str) -> str:
    differs = as_playwright.get() and function in _DIFFER_IN_PLAYWRIGHT
    return f"{function}AsPlaywright" if differs else function
