"""Text on its way into one field: readying the field, sending the text, and judging the result."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, suppress
from typing import Literal, TypeVar

from pytest_cdp.base.errors import CDPError, NotActionableError, TargetClosedError
from pytest_cdp.base.retry import retry
from pytest_cdp.base.rules import as_playwright
from pytest_cdp.base.terms import terms
from pytest_cdp.base.text import printable, quote, shorten
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.dom.element import Element
from pytest_cdp.dom.frame import DocumentGone
from pytest_cdp.dom.script import readying_field
from pytest_cdp.input import readback
from pytest_cdp.input.devices import Devices, keystrokes
from pytest_cdp.input.keys import KEYS, Key, parse_chord
from pytest_cdp.input.target import Target, Typed

T = TypeVar("T")

Caret = Literal["all", "end", "keep"]

# A dialog that opens takes the focus once. What takes it more often than this means to keep it.
_MOST_RETURNS = 3


class Entry:
    """`caret` says whether the text replaces the content, follows it, or goes at the caret."""

    def __init__(
        self, devices: Devices, target: Target, text: str, caret: Caret, *, verify: bool = True
    ) -> None:
        if not isinstance(text, str):
            raise TypeError(f"The text for {target.name} must be a str, not {type(text).__name__}.")
        self._devices = devices
        self._target = target
        self._text = text
        self._caret = caret
        self._verify = verify
        self._was_emptied = False
        self._field: Element
        self.facts: JSON = {}
        """What our script has said about the field."""

    async def ready(self, *, by_key: bool) -> None:
        """One attempt to focus the field. From then on, our script keeps keys from straying."""
        target, text = self._target, self._text
        readying = readying_field(
            self._caret, text, by_key=by_key, verify=self._verify, force=bool(target.force)
        )
        element = await target.find_in_view(readying)
        answer = await element.script.finish(readying)
        if answer.get("unverified"):
            raise NotActionableError(f"{target.not_yet(answer['why'])}. {_unverified()}")
        announced, self.facts = bool(self.facts), target.accept(answer)
        self._field = Element(element.document, answer["key"])
        if not announced:
            await target.witness.aimed(element)
            before = "" if self._caret == "all" else answer["before"]
            line = text.partition("\n")[0] if answer["secret"] else text
            target.witness.typed(Typed(line, answer["secret"], answer["public"], before))

    @asynccontextmanager
    async def guarded(self) -> AsyncIterator[None]:
        """Around the sending, so that a failure leaves no guard to swallow later keys."""
        try:
            yield
        except BaseException:
            with suppress(CDPError):
                await self._field.script.stop_typing()
            raise

    async def set_value(self) -> None:
        """For an input with a picker, which keys would garble."""
        taken = await self._field.script.set_value(self._text)
        after = await _unless_gone(self._field.script.read_back())
        if self._verify and after and after["value"] != taken:
            self._not_kept(self._text, after["value"])

    async def insert(self) -> None:
        """All at once. Raises `NotYet`, with nothing changed, if the focus had left the field."""
        for chord in self._clearing(overwritten=bool(self._text)):
            await self._devices.chord(chord)
        if self._text:
            await self._devices.insert(self._text)
        after = await _unless_gone(self._field.script.read_back())
        if after and after["swallowed"]:
            raise self._target.not_yet(f"losing the focus to {after['swallowed']}")
        if await self._emptied_to_be_sure(self._text, after, by_key=False):
            await self.insert()
        else:
            await self._judge(self._text, self.facts["before"], after)

    async def type(self, text: str, delay: float = 0) -> None:
        """Key by key, going back to the field if the page takes the focus from it."""
        strokes: list[str | list[Key]] = [*self._clearing(overwritten=False), *keystrokes(text)]
        expected, before, returns = "", self.facts["before"], 0
        while strokes:
            stroke = strokes[0]
            character = stroke if isinstance(stroke, str) else ""
            if isinstance(stroke, str):
                await self._devices.type(stroke, delay)
            else:
                await self._devices.chord(stroke)
            seen = await _unless_gone(self._field.script.after_key(character, len(strokes) > 1))
            if not (seen and seen["swallowed"]):
                del strokes[0]
                expected += character
            if seen is None:
                if strokes and self._verify:
                    raise NotActionableError(
                        f"The page of {self._target.name} went away with {len(strokes)} keys "
                        f"still to type. {_unverified()}"
                    )
                return
            if seen["used"]:
                expected, before = "", ""
            if seen["thief"]:
                returns += 1
                await self._return_from(seen["thief"], returns)
        after = await _unless_gone(self._field.script.read_back())
        if await self._emptied_to_be_sure(expected, after, by_key=True):
            await self.type(text, delay)
        else:
            await self._judge(expected, before, after)

    def _is_in_doubt(self, text: str, value: str) -> bool:
        """A mask may have made the old content anew, or the page may have refused the text."""
        unchanged = self._caret == "all" and value == self.facts["before"]
        return unchanged and readback.may_be_other_text(text, value)

    async def _emptied_to_be_sure(self, text: str, after: JSON | None, *, by_key: bool) -> bool:
        """If so, the text is to be sent again. Only a field that refuses keeps its content."""
        if self._was_emptied or not (self._verify and after):
            return False
        value = after["value"]
        if not (self._is_in_doubt(text, value) and self._holds(text, value, after)):
            return False
        self._was_emptied = True
        await retry(lambda: self.ready(by_key=by_key), self._target.seconds)
        for chord in self._clearing(overwritten=False):
            await self._devices.chord(chord)
        await _unless_gone(self._field.script.read_back())
        await retry(lambda: self.ready(by_key=by_key), self._target.seconds)
        return True

    def _clearing(self, *, overwritten: bool) -> list[list[Key]]:
        """The keys that make room for a text that replaces the content."""
        if self._caret != "all":
            return []
        # Such an editor keeps a selection of its own, which only its own shortcut sets.
        relay = self.facts["kind"] == "relay"
        deletes = not overwritten and (relay or bool(self.facts["before"]))
        return [parse_chord("ControlOrMeta+a")] * relay + [[KEYS["Delete"]]] * deletes

    async def _return_from(self, thief: str, returns: int) -> None:
        # The keyboard has no target of its own that it could go back to.
        allowed = self._caret != "keep" and returns <= _MOST_RETURNS
        if not (allowed and await _unless_gone(self._field.script.resume_typing())):
            raise NotActionableError(
                f"{self._target.name} lost the focus to {printable(thief)} before all of the text "
                "was typed, and the rest was held back. Wait until the page is ready, or use "
                f"{terms.get().type_blindly} to follow the focus."
            )

    async def _judge(self, text: str, before: str, after: JSON | None) -> None:
        if not self._verify or after is None:
            return
        if self.facts["kind"] != "keys" and self._holds(text, before, after):
            return
        after = await _unless_gone(self._field.script.read_back_closely())
        if after is None:
            return
        if self.facts["kind"] == "keys":
            await self._judge_keys(text, after)
        elif not (self._holds(text, before, after) or self._shows(text, before, after)):
            self._not_kept(text, after["shared"] or after["value"])

    def _holds(self, text: str, before: str, after: JSON) -> bool:
        value, replacing = after["value"], self._caret == "all"
        if not (replacing or text.strip()):
            return True
        if self._was_emptied and self._is_in_doubt(text, value):
            return False
        if not replacing and value == before and not after["mayOverwrite"]:
            return False
        # A field that completes what is typed holds more than it was given.
        if text and after["completing"] and value.casefold().startswith(text.casefold()):
            return bool(value != before or value == text)
        # In a spin button, 03 is the number 3. In any other field it may be a code.
        if self.facts["counts"] and text.isdecimal() and value.strip() == text.lstrip("0"):
            return bool(value.strip())
        if replacing or (self.facts["single"] and not before):
            return readback.holds_exactly(text, value, before)
        if self.facts["appends"] and readback.lost_words(before, value):
            return False
        return readback.gained(text, value, before)

    def _shows(self, text: str, before: str, after: JSON) -> bool:
        """Whether the text is there although the field itself has only a part of it, or none."""
        replacing = self._caret == "all"
        if after["shared"] is not None:
            return readback.shared_among_boxes(
                ("" if replacing else before) + text, after["shared"]
            )
        if self.facts["kind"] == "relay":
            if replacing and readback.still_holds(before, text, after["value"]):
                return False
            # What is drawn on a canvas cannot be read.
            return after["drawn"] is None or readback.shows_the_end(text, after["drawn"])
        if not text.strip():
            return bool(after["hint"])
        return after["value"] != before and readback.draws_a_part(
            text, after["value"], after["lines"]
        )

    async def _judge_keys(self, text: str, after: JSON) -> None:
        # A grid's cell opens an editor at the first key.
        if after["opened"] is not None and "\n" not in text:
            if not readback.gained(text, after["opened"], ""):
                self._not_kept(text, after["opened"])
            return
        if after["answered"] or after["chosen"].casefold().startswith(text.casefold()):
            return
        for key in await self._field.script.key_takers():
            if await Element(self._field.document, key).listens_for_keys():
                return
        raise NotActionableError(
            f"{self._target.name} ignored the keys: nothing changed, and nothing listens for "
            f"them. {_unverified()}"
        )

    def _not_kept(self, text: str, value: str) -> None:
        what = f"the text: it was given {quote(shorten(text))} and holds {quote(shorten(value))}"
        if self.facts["appends"] and self.facts["before"]:
            what += f", having held {quote(shorten(self.facts['before']))}"
        if self.facts["secret"]:
            what = "the password that it was given"
        self._target.witness.had_no_effect(
            f"{self._target.name} did not keep {what}. {_unverified()}".rstrip()
        )


class WatchedEntry(Entry):
    """By Playwright's rules: all of the text is sent, wherever it goes, and judged after."""

    async def ready(self, *, by_key: bool) -> None:
        await super().ready(by_key=by_key)
        # An editor that draws its own text gives nothing sure to judge by.
        self._verify = self.facts["kind"] in ("text", "rich", "picked")

    async def insert(self) -> None:
        replacing = self._caret == "all"
        text = self._text.strip() if self.facts["number"] and replacing else self._text
        if text:
            await self._devices.insert(text)
        elif replacing:
            await self._devices.chord([KEYS["Delete"]])
        after = await _unless_gone(self._field.script.read_back())
        await self._conclude(
            text, self.facts["before"], after, after["swallowed"] if after else None
        )

    async def type(self, text: str, delay: float = 0) -> None:
        expected, before, thief = "", self.facts["before"], None
        for index, character in enumerate(text):
            await self._devices.type(character, delay)
            if not self._verify:
                continue
            expected += character
            seen = await _unless_gone(
                self._field.script.after_key(character, index < len(text) - 1)
            )
            if seen is None:
                self._verify = False
            elif seen["swallowed"]:
                thief = thief or seen["thief"]
            elif seen["used"]:
                expected, before = "", ""
        after = await _unless_gone(self._field.script.read_back())
        await self._conclude(expected, before, after, thief)

    async def _conclude(
        self, text: str, before: str, after: JSON | None, thief: str | None
    ) -> None:
        target = self._target
        if self.facts["lost"]:
            target.witness.had_no_effect(f"{target.name} {self.facts['lost']}, so it got no text.")
        elif not thief:
            await self._judge(text, before, after)
        # The keyboard is meant to follow the focus.
        elif self._caret != "keep":
            target.witness.had_no_effect(
                f"{target.name} lost the focus to {printable(thief)}, which got some of its text."
            )


def entry_into(
    devices: Devices, target: Target, text: str, caret: Caret, *, verify: bool = True
) -> Entry:
    kind = WatchedEntry if as_playwright.get() else Entry
    return kind(devices, target, text, caret, verify=verify)


def _unverified() -> str:
    return "" if as_playwright.get() else f"If that is expected, pass {terms.get().unverified}."


async def _unless_gone(answer: Awaitable[T]) -> T | None:
    """None if the input made the page leave or close, which shows that it arrived."""
    try:
        return await answer
    except (DocumentGone, TargetClosedError):
        return None
