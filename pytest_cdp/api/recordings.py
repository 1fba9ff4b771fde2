"""Traces and videos that a test asks for itself."""

import shutil
from pathlib import Path

from pytest_cdp.api.wrapper import Wrapper
from pytest_cdp.base import callers
from pytest_cdp.base.errors import CDPError
from pytest_cdp.base.files import StrPath
from pytest_cdp.evidence.trace import Trace
from pytest_cdp.evidence.trace_page import write_trace
from pytest_cdp.evidence.video import Film
from pytest_cdp.tab.context_state import ContextState
from pytest_cdp.tab.tab import Tab


class Tracing(Wrapper[ContextState]):
    """`context.tracing`: a trace like that of `--cdp-trace`, of the steps that you choose."""

    def __init__(self, state: ContextState) -> None:
        super().__init__(state)
        self._trace: Trace | None = None
        self._title = ""

    async def start(self, *, title: str | None = None) -> None:
        """Record each step in the context's tabs from now on."""
        if self._trace:
            raise CDPError("Tracing has been already started. Call tracing.stop() first.")
        self._trace, self._title = Trace(self._state.journal), title or "Trace"
        targets = self._state.targets
        for tab in targets.tabs_of(self._state):
            self._follow(tab)
        targets.events.on("tab", self._follow)

    async def stop(self, *, path: StrPath | None = None) -> None:
        """Stop, and write the trace to `path` if that is given.

        It is one HTML file. A path that ends in `.zip` gets an archive with `trace.html` in it.
        """
        trace, self._trace = self._trace, None
        if trace is None:
            if path is not None:
                raise CDPError("Must start tracing before stopping: call tracing.start().")
            return
        self._state.targets.events.off("tab", self._follow)
        trace.stop()
        if path is not None:
            await write_trace(Path(path), self._title, trace, self._state.journal)

    def _follow(self, tab: Tab) -> None:
        if self._trace and tab.context is self._state and not tab.hidden:
            self._trace.follow(tab)


class Video(Wrapper[Film]):
    """`page.video`, in a context that has the `record_video_dir` setting."""

    async def path(self) -> Path:
        """Where the WebM file will be once the context has closed."""
        return self._state.path

    async def save_as(self, path: StrPath) -> None:
        """Copy the video to `path` once the page has closed. In the plain API, close it first."""
        written = await self._written("save_as")
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(written, path)

    async def delete(self) -> None:
        """Remove the file once the page has closed. In the plain API, close it first."""
        (await self._written("delete")).unlink(missing_ok=True)

    async def _written(self, member: str) -> Path:
        # A plain call blocks the very thread that would have to close the page.
        if callers.from_other_thread.get() and not self._state.tab.closed:
            raise CDPError(f"The page is still being filmed. Close it before you call {member}().")
        return await self._state.wait()
