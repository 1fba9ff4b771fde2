"""Scripts that run at the start of every document, and the Python functions that they expose."""

import asyncio
import functools
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pytest_cdp.base.errors import CommandError, TargetClosedError
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.dom.evaluate import MOST_VALUES, evaluate, function_in, only_item_of
from pytest_cdp.dom.frame import Frame
from pytest_cdp.dom.realm import Realm
from pytest_cdp.dom.values import from_tagged
from pytest_cdp.network.log import STUB_PATH

if TYPE_CHECKING:
    from pytest_cdp.tab.tab import Tab

_CHANNEL = "__pytestCdpCall"
_WAITING = f"globalThis[Symbol.for('{_CHANNEL}')].waiting"
_SETTLE = f"(given) => {_WAITING}[given[0]]?.settle(given[1], given[2])"
# In an array, so that a promise is not awaited.
_FIRST_ARGUMENT = f"(number) => [{_WAITING}[number].first]"

Answer = Callable[["Tab", Frame, list[Any]], Awaitable[object]]
"""Is given the caller and the call's arguments."""


@dataclass(frozen=True, eq=False)
class Preload:
    source: str
    name: str | None = None
    """The global function that it makes, if it exposes one."""
    answer: Answer | None = None

    @classmethod
    def exposing(
        cls, name: str, answer: Answer, *, as_playwright: bool, handle: bool = False
    ) -> "Preload":
        """With `handle`, the answer is given a `Handle` of the call's one argument."""
        tagged = function_in("tagged.js")
        if handle:
            tagged = "null"
        elif not as_playwright:
            plain = f"({function_in('plain_data.js')})(given, {MOST_VALUES})"
            tagged = f"(given) => ({tagged})({plain}, true)"
        source = f"({function_in('expose.js')})('{_CHANNEL}', {json.dumps(name)}, {tagged})"
        return cls(source, name, answer)


class ContextPreloads:
    """Those of a context. They go to its open tabs, and to each new one."""

    def __init__(self) -> None:
        self.all: list[Preload] = []
        self.tabs: set[TabPreloads] = set()

    async def add(self, preload: Preload, *, at_once: bool) -> None:
        _refuse_twice(preload, self.all, "")
        for tab in self.tabs:
            _refuse_twice(preload, tab.all, " in one of the pages")
        self.all.append(preload)
        await asyncio.gather(*(tab.install(preload, at_once=at_once) for tab in self.tabs))

    async def remove(self, preload: Preload) -> None:
        self.all.remove(preload)
        await asyncio.gather(*(tab.remove(preload) for tab in self.tabs))


class TabPreloads:
    """Those of one tab, its context's among them, in each of its sessions."""

    def __init__(self, tab: "Tab", of_context: ContextPreloads) -> None:
        self.all = list(of_context.all)
        self._tab = tab
        self._of_context = of_context
        of_context.tabs.add(self)
        tab.session.on("ended", lambda _: of_context.tabs.discard(self))
        self._sent: dict[Session, dict[Preload, asyncio.Future[JSON]]] = {}

    def watch(self, session: Session) -> None:
        """For a tab or an out-of-process frame that is waiting at its start."""
        if self._tab.hidden:
            return
        self._sent[session] = {}
        session.on("ended", lambda _: self._sent.pop(session))
        session.on("Runtime.bindingCalled", functools.partial(self._on_call, session))
        for preload in self.all:
            self._send(session, preload, at_once=True)

    async def add(self, preload: Preload, *, at_once: bool) -> None:
        """With `at_once`, it also runs in the documents that are there."""
        _refuse_twice(preload, self._of_context.all, " in the browser context")
        _refuse_twice(preload, self.all, "")
        await self.install(preload, at_once=at_once)

    async def install(self, preload: Preload, *, at_once: bool) -> None:
        self.all.append(preload)
        for answer in [self._send(each, preload, at_once=at_once) for each in self._sent]:
            with suppress(TargetClosedError):
                await answer

    async def remove(self, preload: Preload) -> None:
        if preload not in self.all:
            return
        self.all.remove(preload)
        for session, sent in list(self._sent.items()):
            with suppress(TargetClosedError):
                script = await sent.pop(preload)
                await session.send("Page.removeScriptToEvaluateOnNewDocument", script)
        if preload.name:
            removal = f"delete globalThis[{json.dumps(preload.name)}]"
            for (session, _), context_id in list(self._tab.main.contexts.items()):
                with suppress(TargetClosedError, CommandError):
                    asked = {"expression": removal, "contextId": context_id}
                    await session.send("Runtime.evaluate", asked)

    def _send(self, session: Session, preload: Preload, *, at_once: bool) -> asyncio.Future[JSON]:
        if preload.name and not any(each.name for each in self._sent[session]):
            session.post("Runtime.addBinding", {"name": _CHANNEL})
        # The pages through which we read and write storage are none of the user's.
        source = f"if (location.pathname !== '{STUB_PATH}') (() => {{{preload.source}\n}})()"
        script = {"source": source, "runImmediately": at_once}
        answer = session.send("Page.addScriptToEvaluateOnNewDocument", script)
        self._sent[session][preload] = answer
        return answer

    def _on_call(self, session: Session, event: JSON) -> None:
        context_id = event["executionContextId"]
        try:
            call = json.loads(event["payload"]) if event["name"] == _CHANNEL else {}
            name, number, given = call["name"], int(call["number"]), from_tagged(call["given"])
        # The page can call the channel itself, with anything.
        except (ValueError, LookupError, TypeError):
            return
        frame = self._tab.frames.with_context(session, context_id) or self._tab.main
        realm = Realm(session, frame, self._tab.as_playwright, context_id)
        self._tab.handlers.background.start(self._answer(realm, frame, name, number, given))

    async def _answer(
        self, realm: Realm, frame: Frame, name: str, number: int, given: list[Any] | None
    ) -> None:
        seconds = self._tab.settings.timeout
        try:
            answer = next((each.answer for each in self.all if each.name == name), None)
            if answer is None:
                raise LookupError(f"The function {name} is no longer exposed.")
            if given is None:
                given = [await only_item_of(realm, _FIRST_ARGUMENT, [number], seconds)]
            result = await answer(self._tab, frame, given)
            await evaluate(realm, _SETTLE, [[number, True, result]], seconds)
        except Exception as error:
            await evaluate(realm, _SETTLE, [[number, False, error]], seconds)


class NameTaken(ValueError):
    """Another function is exposed under this name."""


def _refuse_twice(preload: Preload, others: list[Preload], where: str) -> None:
    if preload.name and any(each.name == preload.name for each in others):
        raise NameTaken(f'Function "{preload.name}" has been already registered{where}')
