"""Scripts and functions for every document, which pages and contexts both have."""

from typing import Any

from pytest_cdp.api.disposable import Disposable
from pytest_cdp.api.js_handle import described, without_handles
from pytest_cdp.base.callbacks import Callback, settled
from pytest_cdp.base.errors import anew
from pytest_cdp.base.files import StrPath
from pytest_cdp.dom.frame import Frame
from pytest_cdp.dom.tags import script_in
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.preloads import Preload
from pytest_cdp.tab.tab import Tab


class Scripting:
    """The methods that `Page` and `BrowserContext` have for preparing each new document.

    What a context is given holds for all of its tabs, and so for popups too.
    """

    _state: Tab | ContextState

    async def add_init_script(
        self, script: str | None = None, *, path: StrPath | None = None
    ) -> Disposable:
        """Run a script, or a file's, in each new document of every frame, before the page's own.

        It runs as the body of a function, so it makes a global by assigning to `window`.
        """
        if path is not None and script is None:
            script = script_in(path)
        elif path is not None or not isinstance(script, str):
            raise ValueError("Give either the script, as a string, or its path.")
        return await self._preload(Preload(script), at_once=False)

    async def expose_function(self, name: str, callback: Callback) -> Disposable:
        """Give every frame, now and later, a global function that calls `callback`.

        In the page it returns a promise, which is rejected if the callback raises.
        """
        return await self._expose(name, callback, with_source=False, handle=False)

    async def expose_binding(
        self, name: str, callback: Callback, *, handle: bool = False
    ) -> Disposable:
        """Like `expose_function`, with a first argument that tells who called.

        That is a dict of `context`, `page` and `frame`. With `handle`, the page passes one
        argument, which comes as a `JSHandle`.
        """
        return await self._expose(name, callback, with_source=True, handle=handle)

    async def _expose(
        self, name: str, callback: Callback, *, with_source: bool, handle: bool
    ) -> Disposable:
        if not (isinstance(name, str) and name and callable(callback)):
            raise TypeError("Give the name that the page will use, and then a function.")

        async def answer(tab: Tab, frame: Frame, given: list[Any]) -> object:
            if handle:
                given = [await described(tab, given[0])]
            if with_source:
                source = {"context": tab.context.public, "page": tab.public, "frame": frame.public}
                given = [source, *given]
            return without_handles(await settled(callback(*given)))

        rules = self._context.targets.as_playwright
        preload = Preload.exposing(name, answer, handle=handle, as_playwright=rules)
        return await self._preload(preload, at_once=True)

    @property
    def _context(self) -> ContextState:
        return self._state.context if isinstance(self._state, Tab) else self._state

    async def _preload(self, preload: Preload, *, at_once: bool) -> Disposable:
        if ended := self._state.handlers.ended:
            raise anew(ended)
        preloads = self._state.preloads
        await preloads.add(preload, at_once=at_once)
        return Disposable(lambda: preloads.remove(preload))
