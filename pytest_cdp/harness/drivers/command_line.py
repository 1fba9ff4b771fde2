"""A tool that is a command line: each call runs its program once."""

import asyncio
import shlex
import subprocess
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from pytest_cdp.base.files import append_text
from pytest_cdp.harness.drivers.replies import Answer
from pytest_cdp.harness.drivers.transport import Launch, Request

# The output goes to files, since a daemon that the command starts would hold a pipe open.
_TO_FILES = '"$@" >"$0/out" 2>"$0/err"; echo $?'
# The shell's statuses for a program that it could not run; above them are those for signals.
_NOT_RUN = 126


class CommandLine:
    """A status other than 0 is the tool's way to say no."""

    version = ""

    def __init__(self, launch: Launch) -> None:
        self.supervisors: list[subprocess.Popen[bytes]] = []
        self._launch = launch

    async def schemas(self) -> dict[str, Any]:
        return {}

    async def send(self, request: Request) -> Answer:
        launch, title = self._launch, shlex.join(request.run)
        files = Path(tempfile.mkdtemp(prefix=".call-", dir=launch.stage.folder))
        command = ["/bin/sh", "-c", _TO_FILES, str(files), *launch.command, *request.run]
        seconds = request.seconds or launch.seconds
        try:
            status = await asyncio.wait_for(asyncio.to_thread(self._run, command), seconds)
        except TimeoutError:
            status = None
        out, err = (_text_of(files / name) for name in ("out", "err"))
        append_text(launch.stage.stderr, err)
        if status is None:
            raise launch.broke(f"The tool did not answer {title} in {seconds:g} s.")
        if status >= _NOT_RUN:
            raise launch.broke(f"The tool exited with status {status}, at {title}.")
        # A refusal's reason may be on either stream. If stdout has any, it may be JSON to be read.
        return Answer((out or err if status else out).removesuffix("\n"), is_error=bool(status))

    def _run(self, command: list[str]) -> int:
        stage = self._launch.stage
        supervisor = subprocess.Popen(
            stage.reaper.watched(command, linger=True),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=self._launch.environment,
            cwd=stage.folder,
            start_new_session=True,
        )
        self.supervisors.append(supervisor)
        assert supervisor.stdout
        with supervisor.stdout as said:
            return int(said.readline() or _NOT_RUN)


def _text_of(path: Path) -> str:
    return path.read_text("utf-8", errors="replace") if path.exists() else ""


@asynccontextmanager
async def open_command_line(launch: Launch) -> AsyncIterator[CommandLine]:
    tool = CommandLine(launch)
    try:
        yield tool
    finally:
        launch.stage.reaper.reap()
        for supervisor in tool.supervisors:
            supervisor.wait()
