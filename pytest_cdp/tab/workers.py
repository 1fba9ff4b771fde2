"""Workers. A dedicated one is its tab's; service workers and shared ones belong to a context."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from pytest_cdp.base.errors import CDPError, WaitTimeout, anew
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.tab import emulation
from pytest_cdp.tab.configuration import Configuration
from pytest_cdp.tab.handlers import Handlers
from pytest_cdp.tab.worker_traffic import WorkerTraffic

KINDS = ("service_worker", "shared_worker")

# A worker in a long script answers late, but still gets the commands.
_SECONDS_TO_ANSWER = 2
# An older Chromium does not say when a worker's script has run.
_FIRST_TO_TELL_OF_LOADING = 143


class WorkerState:
    """What is behind a public Worker. It is in `listed` for as long as it lives."""

    def __init__(
        self,
        session: Session,
        url: str,
        owners: Handlers,
        listed: list["WorkerState"],
        version: str,
    ) -> None:
        """`version` is the browser's, and empty for a worker that was running before we came."""
        self.session = session
        self.url = url
        self.handlers = owners.for_part(("close", "console"))
        self.public: Any = None
        self._loaded = asyncio.Event()
        if int(version.partition(".")[0] or 0) < _FIRST_TO_TELL_OF_LOADING:
            self._loaded.set()
        self._listed = listed
        listed.append(self)
        session.on("Inspector.workerScriptLoaded", lambda _: self._loaded.set())
        session.on("ended", self.end)

    async def wait_until_loaded(self, seconds: float) -> None:
        try:
            await asyncio.wait_for(self._loaded.wait(), seconds)
        except TimeoutError:
            raise WaitTimeout(f"The worker's own script did not end in {seconds:g} s.") from None
        if ended := self.handlers.ended:
            raise anew(ended)

    def end(self, reason: CDPError) -> None:
        if not self.handlers.ended:
            self._listed.remove(self)
            self._loaded.set()
            self.handlers.end(reason)
            self.handlers.emit("close", self.public)


class ContextWorker:
    """It waits at its start until it has the settings, and so does a stopped one that restarts."""

    def __init__(self, session: Session, settings: Settings, traffic: WorkerTraffic | None) -> None:
        self._session = session
        self._traffic = traffic
        self._settings = settings
        self._is_running = True
        self._start()
        # The browser stops a service worker that is idle, and keeps its session.
        session.on("Inspector.targetCrashed", self._on_stopped)
        session.on("Inspector.targetReloadedAfterCrash", lambda _: self._start())

    async def reconfigure(self, settings: Settings) -> None:
        self._settings = settings
        with suppress(CDPError):
            if (answers := self._update()) and self._is_running:
                await asyncio.wait(answers, timeout=_SECONDS_TO_ANSWER)

    def _start(self) -> None:
        self._is_running = True
        self._configuration = Configuration(self._session)
        with suppress(CDPError):
            self._session.post("Network.enable", {} if self._traffic else {"maxTotalBufferSize": 0})
            self._update()
        if agent := self._settings.user_agent:
            # Chromium's override reaches such a worker's requests, but not its `navigator`.
            getter = f"{{get: () => {json.dumps(agent)}}}"
            script = f"void Object.defineProperty(WorkerNavigator.prototype, 'userAgent', {getter})"
            self._session.post("Runtime.evaluate", {"expression": script})
        self._session.post("Runtime.runIfWaitingForDebugger")

    def _update(self) -> list[asyncio.Future[JSON]]:
        commands = emulation.network_commands(self._settings)
        commands += self._traffic.commands() if self._traffic else []
        return self._configuration.update(commands + emulation.worker_commands(self._settings))

    def _on_stopped(self, _event: JSON) -> None:
        self._is_running = False
