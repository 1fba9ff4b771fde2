"""Every action, from finding its target to checking its effect. It takes effect or raises."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from pytest_cdp.base.errors import (
    MissingFileError,
    NotActionableError,
    NotFoundError,
    TargetClosedError,
)
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.base.terms import terms
from pytest_cdp.base.text import printable, quote
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element, adopt
from pytest_cdp.dom.frame import DocumentGone
from pytest_cdp.dom.script import Checked, ElementGone
from pytest_cdp.input.aim import Approach, aim_at, in_tab, verdict
from pytest_cdp.input.devices import Devices, checked_button, delivered
from pytest_cdp.input.entry import Caret, Entry, entry_into
from pytest_cdp.input.files import Upload
from pytest_cdp.input.keys import KEYS, MODIFIER_BITS, Key, key_named, parse_chord, with_shift
from pytest_cdp.input.target import Target, Typed, Witness, refusal
from pytest_cdp.outline.outline import listing

Position = Mapping[str, float]

# Libraries that drag by mouse start only after some pixels, and want more than one move.
_DRAG_START_PIXELS = 12
# Playwright looks at a box only once after the click, so its suites wait for no more than this.
_SECONDS_TO_BECOME_CHECKED = 1
_DIRECTLY = Approach()
_INTERCEPT_CHOOSERS = "Page.setInterceptFileChooserDialog"


class Scrolled(NamedTuple):
    """How far something moved, in CSS pixels."""

    x: float
    """To the right; negative for the left."""
    y: float
    """Down; negative for up."""


# The pointer


async def click(
    devices: Devices,
    target: Target,
    approach: Approach = _DIRECTLY,
    *,
    button: str = "left",
    count: int = 1,
    modifiers: Sequence[str] = (),
    hold: float = 0,
    checked_after: bool = True,
) -> Element:
    """Without `checked_after` it asks the page nothing more, which a navigation would hold up."""
    keys = modifier_keys(modifiers)
    checked_button(button)
    if count < 1:
        raise ValueError(f"click_count is {count}; give 1 or more.")
    aim = aim_at(target, approach, enabled=True)

    async def attempt() -> Element:
        if approach.trial:
            async with devices.holding(keys):
                return await aim.point_at(devices)
        element = await aim.point_at(devices, guarded=checked_after)
        async with devices.holding(keys):
            await devices.click(button, count, hold)
        if checked_after:
            await _ensure_clicked(target, element)
        return element

    return await retry(attempt, target.seconds)


async def tap(
    devices: Devices, target: Target, approach: Approach, modifiers: Sequence[str]
) -> None:
    keys = modifier_keys(modifiers)
    aim = aim_at(target, approach, enabled=True)

    async def attempt() -> None:
        element = await aim.point_at(devices, guarded=not approach.trial, hovering=False)
        if not approach.trial:
            async with devices.holding(keys):
                await devices.tap(aim.point)
            await _ensure_clicked(target, element)

    await retry(attempt, target.seconds)


async def hover(
    devices: Devices, target: Target, approach: Approach, modifiers: Sequence[str]
) -> None:
    aim = aim_at(target, approach, enabled=False)
    async with devices.holding(modifier_keys(modifiers)):
        if approach.trial:
            await retry(lambda: aim.point_at(devices, hovering=False), target.seconds)
        else:
            await retry(lambda: aim.hover(devices), target.seconds)


async def set_checked(devices: Devices, target: Target, approach: Approach, checked: bool) -> None:
    async def state() -> Checked:
        element = await target.find()
        if (now := await element.script.is_checked()) is None:
            what = await element.describe()
            raise refusal(
                f"{target.name} is no checkbox, radio or switch: it is {what}.",
                "Not a checkbox or radio button",
            )
        if now is True and not checked and await element.script.is_radio():
            raise refusal(
                f"{target.name} is a radio button; check another one instead.",
                "Cannot uncheck radio button",
            )
        return now

    before = await retry(state, target.seconds)
    if before is checked:
        return
    clicked = await click(devices, target, approach)
    if approach.trial:
        return
    # A mixed box goes to checked first.
    if before == "mixed" and await retry(state, target.seconds) is (not checked):
        clicked = await click(devices, target, approach)

    async def reached() -> None:
        try:
            now = await clicked.script.is_checked()
        except (DocumentGone, TargetClosedError):
            return
        except ElementGone:
            # Either the click took it off the page, or a new element stands in its place.
            if await clicked.script.last_checked_state() is checked:
                return
            now = await state()
        if now is not checked:
            raise NotYet(f"{target.name} was clicked, but is not {'un' * (not checked)}checked")

    if not as_playwright.get():
        await retry(reached, target.seconds)
        return
    try:
        await retry(reached, min(target.seconds, _SECONDS_TO_BECOME_CHECKED))
    except NotActionableError as error:
        raise refusal(str(error), "Clicking the checkbox did not change its state") from None


async def drag(
    devices: Devices,
    source: Target,
    target: Target,
    start: Approach,
    end: Approach,
    hold: float = 0,
) -> None:
    """One gesture serves both kinds: Chromium turns it into an HTML5 drag where that applies."""
    grip = aim_at(source, replace(start, dragging=True), enabled=not as_playwright.get())
    drop = aim_at(target, end, enabled=False)

    async def find_destination() -> Element:
        element = await target.find()
        await drop.spot(element)
        if not target.force and (why := await element.why_hidden()):
            raise target.not_yet(why, forcible=True)
        return element

    async def carry_to(destination: Element) -> None:
        await asyncio.sleep(hold)
        x, y = devices.position
        await devices.move((x + _DRAG_START_PIXELS, y), 2)
        # What is being dragged may well cover the destination now.
        _, spot = await retry(lambda: drop.spot(destination, uncovered=False), target.seconds)
        # In one step, the drag passes over nothing that a list could begin to sort around.
        await devices.move((spot["x"], spot["y"]), end.steps)
        # The first move only enters the destination; the drop needs one over it.
        for _ in range(2):
            with suppress(DocumentGone):
                await destination.script.dwell()
            await devices.move((spot["x"], spot["y"]))

    async def carry_as_playwright(element: Element) -> None:
        """Pages get just the moves that were asked for. The destination may show only now."""

        async def aimed() -> JSON:
            return (await drop.spot(await target.find()))[1]

        spot = await retry(aimed, target.seconds)
        await devices.move((spot["x"], spot["y"]), end.steps)
        # In an HTML5 drag, which sends no mousemove, the drop needs a move over the destination.
        with suppress(DocumentGone):
            if await element.script.is_dragging():
                await devices.move((spot["x"], spot["y"]))

    async def attempt() -> JSON:
        destination = None if as_playwright.get() and not start.trial else await find_destination()
        element = await grip.point_at(devices, guarded=not start.trial)
        if start.trial:
            return {}
        await devices.button_down("left")
        try:
            await (carry_to(destination) if destination else carry_as_playwright(element))
        except BaseException:
            with suppress(Exception):
                await devices.chord([KEYS["Escape"]])
            raise
        finally:
            await delivered(devices.button_up("left"))
        return await _verdict(source, element)

    seen = await retry(attempt, source.seconds)
    if seen.get("cancelled"):
        source.witness.had_no_effect(
            f"The page cancelled the drag of {source.name} as it started.{source.way_out}"
        )
    elif seen.get("refused"):
        source.witness.had_no_effect(
            f"{target.name} did not accept the drop of {source.name}.{source.way_out}"
        )


async def scroll(devices: Devices, target: Target, dx: float, dy: float) -> Scrolled:
    async def attempt() -> tuple[Element, JSON, JSON]:
        element = await target.find()
        plan = target.accept(await element.script.ready_scroll(dx, dy))
        spot = await in_tab(element.document.frame, plan)
        if spot.get("scroll"):
            await Element(element.document, plan["key"]).script.reveal("center")
        return Element(element.document, plan["key"]), plan, target.accept(spot)

    scroller, plan, spot = await retry(attempt, target.seconds)
    if not any(plan["by"]):
        return Scrolled(0, 0)
    await devices.move((spot["x"], spot["y"]))
    await devices.wheel(*plan["by"])
    return Scrolled(*await retry(lambda: scroller.script.scrolled(plan["from"], plan["by"]), 0))


async def scroll_into_view(target: Target) -> None:
    async def attempt() -> None:
        element = await target.find()
        if not await element.script.is_still():
            raise target.not_yet("still moving", phrase="element is not stable")
        if not await element.scroll_into_view():
            why = await element.why_hidden() or "not laid out"
            raise target.not_yet(why, phrase="element is not visible")

    await retry(attempt, target.seconds)


async def _ensure_clicked(target: Target, element: Element) -> None:
    seen = await _verdict(target, element)
    if lost := seen.get("lost"):
        target.witness.had_no_effect(
            f"{target.name} {printable(lost)} between the press and the release, so it got no "
            f"click. Look at the page's handlers of the press, blur and change.{target.way_out}"
        )
    elif face := seen.get("kept"):
        target.witness.had_no_effect(
            f"{target.name} is covered by {printable(face)}, which took the click and did not "
            f"pass it on.{target.way_out}"
        )


async def _verdict(target: Target, element: Element) -> JSON:
    """What our guard saw of a gesture. Raises unless the press landed on the target."""
    seen = {} if target.force else await verdict(element)
    if seen and seen["missed"]:
        raise target.not_yet(seen["missed"], forcible=True)
    if seen and not seen["pressed"]:
        target.witness.had_no_effect(
            f"The press never reached {target.name}; something else took it.{target.way_out}"
        )
    return seen


def modifier_keys(names: Sequence[str]) -> list[Key] | None:
    """None for the default, which leaves held keys down also by Playwright's rules."""
    if names == ():
        return None
    keys = [key_named(name) for name in ([names] if isinstance(names, str) else names)]
    for key in keys:
        if key.key not in MODIFIER_BITS:
            raise ValueError(f"{key.key!r} is no modifier. There are: {', '.join(MODIFIER_BITS)}.")
    return keys


# Text and keys


async def fill(devices: Devices, target: Target, text: str, *, verify: bool = True) -> None:
    await _enter_at_once(
        entry_into(devices, target, text, "all", verify=verify), text, target.seconds
    )


async def insert(devices: Devices, target: Target, text: str) -> None:
    """At the caret, with no key events."""
    await _enter_at_once(entry_into(devices, target, text, "keep"), text, target.seconds)


async def _enter_at_once(entry: Entry, text: str, seconds: float) -> None:
    async def attempt() -> None:
        await entry.ready(by_key=False)
        async with entry.guarded():
            if entry.facts["kind"] == "picked":
                await entry.set_value()
            elif entry.facts["split"]:
                await entry.type(text)
            else:
                await entry.insert()

    await retry(attempt, seconds)


async def type_text(
    devices: Devices,
    target: Target,
    text: str,
    caret: Caret,
    delay: float = 0,
    *,
    verify: bool = True,
) -> None:
    """Real keys. `caret` says whether they replace the content, follow it, or go where it is."""
    entry = entry_into(devices, target, text, caret, verify=verify)
    await retry(lambda: entry.ready(by_key=True), target.seconds)
    # Enter may submit and clear the field, so what comes before it is checked first.
    line, enter, rest = text.partition("\n") if entry.facts["single"] else (text, "", "")
    async with entry.guarded():
        if entry.facts["kind"] == "picked" and caret == "all":
            await entry.set_value()
            return
        if entry.facts["kind"] == "picked" and verify:
            raise NotActionableError(
                f"{target.name} is a date, time, range or color input; keys garble it. Use "
                f"{terms.get().fill}, or pass {terms.get().unverified} to type its parts as a "
                "person would."
            )
        await entry.type(line, delay)
    await devices.type(enter + rest, delay)


async def type_blindly(
    devices: Devices, witness: Witness, focused: Element, text: str, delay: float
) -> None:
    """Real keys to wherever the focus is or goes, with no checks."""
    if await focused.script.is_secret():
        before = await focused.script.value() or ""
        witness.typed(Typed(text.partition("\n")[0], secret=True, before=before))
    else:
        witness.typed(Typed(text))
    await devices.type(text, delay)


async def press(devices: Devices, target: Target, chord: str, hold: float = 0) -> None:
    keys = parse_chord(chord)

    async def ready() -> tuple[Element, JSON]:
        element = await target.find_in_view()
        answer = target.accept(await element.script.ready_for_keys())
        await target.witness.aimed(element)
        return element, answer

    element, answer = await retry(ready, target.seconds)
    await announce_chord(target.witness, chord, element)
    await devices.chord(keys, hold)
    if lost := answer.get("lost"):
        target.witness.had_no_effect(f"{target.name} {lost}, so it did not get the key.")


async def focus(target: Target) -> None:
    async def attempt() -> None:
        element = await target.find()
        if await element.script.focus():
            return
        why = f"not taking the focus: it is {await element.describe()}"
        if not as_playwright.get():
            raise target.not_yet(why)
        target.witness.had_no_effect(f"{target.name} is {why}.")

    await retry(attempt, target.seconds)


async def select_text(target: Target) -> None:
    async def attempt() -> None:
        element = await target.find()
        if not target.force and (why := await element.why_hidden()):
            raise target.not_yet(why, forcible=True, phrase="element is not visible")
        await element.script.select_text()

    await retry(attempt, target.seconds)


async def announce_chord(witness: Witness, chord: str, focused: Element | None) -> None:
    """A password can be typed key by key, too."""
    *held, key = parse_chord(chord)
    if (
        focused
        and key.text.isprintable()
        and key.text
        and all(each.key == "Shift" for each in held)
    ):
        with suppress(NotYet):
            if await focused.script.is_secret():
                text = with_shift(key).text if held else key.text
                before = await focused.script.value() or ""
                witness.typed(Typed(text, secret=True, before=before))
                return
    witness.typed(Typed(chord))


# Options and files


async def select_options(target: Target, wanted: Sequence[JSON]) -> list[str]:
    """Each wanted option is `{value}`, `{label}`, `{either}`, `{index}` or an element's `{key}`."""

    async def attempt() -> tuple[Element, JSON]:
        select = await target.find_in_view()
        await target.witness.aimed(select)
        answer = target.accept(await select.script.select_options(wanted, force=bool(target.force)))
        if "missing" in answer:
            raise _no_such_option(target, wanted[answer["missing"]], answer)
        return Element(select.document, answer["key"]), answer

    select, answer = await retry(attempt, target.seconds)
    asked: list[str] = answer["asked"]
    target.witness.typed(Typed(", ".join(asked)))
    try:
        now = await select.script.selected_values()
        shown = not answer["mirror"] or await select.script.is_mirrored_by(answer["mirror"])
    except (DocumentGone, TargetClosedError):
        return asked
    if now is not None and now != asked:
        held = ", ".join(map(quote, now)) or "nothing"
        target.witness.had_no_effect(f"{target.name} did not keep the choice: it now has {held}.")
    if not shown:
        raise NotActionableError(
            f"{target.name} took the choice, but the widget that stands for it does not show it. "
            f"Click the widget and its option.{target.way_out}"
        )
    return asked


def _no_such_option(target: Target, wanted: JSON, answer: JSON) -> NotYet:
    lines = [
        f"{quote(label)} value={quote(value)}{' disabled' * disabled}"
        for label, value, disabled in answer["choices"]
    ]

    async def choices() -> str:
        return f" Its options:\n{listing(lines, most=40)}"

    (asked,) = wanted.values()
    name = quote(asked) if isinstance(asked, str) else f"at index {asked}"
    if "key" in wanted:
        name = "that is the given element"
    if answer["disabled"]:
        return NotYet(f"The option {name} of {target.name} is disabled", detail=choices)
    return NotYet(f"{target.name} has no option {name}", NotFoundError, choices)


async def set_files(devices: Devices, target: Target, upload: Upload, *, borrowed: bool) -> None:
    """Give files to a file input, or to the chooser that a click on the target opens.

    In a `borrowed` tab, which is a person's own, we take over choosers only for that click.
    """
    contents = upload.contents() if upload.payloads else []

    async def ready(chooser: Element) -> JSON:
        answer = await chooser.script.ready_files(upload.count, folder=bool(upload.folder))
        if upload.folder and "why" in answer and not as_playwright.get():
            raise MissingFileError(f"Cannot upload {upload.folder}: it is not a readable file.")
        return answer

    async def find_input() -> tuple[Element, bool]:
        element = await target.find()
        key = await element.script.file_input()
        if key:
            await target.witness.aimed(element)
            target.accept(await ready(Element(element.document, key)))
        elif as_playwright.get():
            raise refusal(f"{target.name} is no file input.", "Node is not an HTMLInputElement")
        return element, bool(key)

    element, is_input = await retry(find_input, target.seconds)
    document = element.document
    if not is_input:
        if borrowed:
            await document.send(_INTERCEPT_CHOOSERS, {"enabled": True})
        try:
            chooser = await _open_chooser(devices, target, element)
        finally:
            if borrowed:
                document.session.post(_INTERCEPT_CHOOSERS, {"enabled": False})
        target.accept(await ready(chooser) | {"never": True})

    async def listed() -> None:
        if document.alive and not await document.script.folder_arrived():
            raise NotYet(f"{target.name} got no files from {upload.folder}")

    try:
        if contents:
            await document.script.give_files(contents)
        elif upload.paths:
            handle = {"objectId": await document.script.upload_target()}
            paths = [str(path) for path in upload.paths]
            await document.send("DOM.setFileInputFiles", {"files": paths} | handle)
            document.session.post("Runtime.releaseObject", handle)
        if upload.folder:
            await retry(listed, target.seconds)
            return
        arrived = await document.script.files_arrived()
    except (DocumentGone, TargetClosedError):
        return
    if arrived != upload.count:
        target.witness.had_no_effect(f"{target.name} took {arrived} of the {upload.count} files.")


async def drop(target: Target, approach: Approach, upload: Upload, data: Mapping[str, str]) -> None:
    """Files and texts, as if they were dragged in from outside the browser."""
    if not (upload.count or data):
        raise ValueError("There is nothing to drop; give 'files', 'data' or both.")
    contents, aim = upload.contents(), aim_at(target, approach, enabled=False)

    async def attempt() -> bool:
        element = await target.find()
        spot, _ = await aim.spot(element)
        await target.witness.aimed(element)
        return await element.script.drop(spot, contents, dict(data))

    if not await retry(attempt, target.seconds):
        raise NotActionableError(
            f"{target.name} did not accept the drop: nothing called preventDefault() on dragover."
        )


async def _open_chooser(devices: Devices, target: Target, element: Element) -> Element:
    with element.document.session.collecting("Page.fileChooserOpened") as opened:
        await click(devices, target)

        async def chooser() -> Element:
            node = opened[0].get("backendNodeId") if opened else None
            if not (found := node and await adopt(element.document, node, "adoptChooser")):
                raise NotYet(f"{target.name} is no file input, and a click on it opened no chooser")
            return found

        return await retry(chooser, target.seconds)
