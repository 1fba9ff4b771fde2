"""Waiting for a browser that was just started, and explaining a start that failed."""

import re
import shlex
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from pytest_cdp.base import clock
from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.text import indent, printable, shorten

_LISTENING = re.compile(r"DevTools listening on (ws://(\S+):(\d+)/\S*)")
_NO_PORT = "Cannot start http server for devtools"
_NO_SANDBOX = r"No usable sandbox|SUID sandbox|Failed to move to new namespace"
_MOST_LINES = 30
_REMEDIES = {
    r"is not a snap cgroup": "A snap cannot run in a unit of ours. Use --cdp-launcher direct.",
    _NO_SANDBOX: (
        "This machine denies Chromium its sandbox. Allow user namespaces for it or, for pages "
        "that you trust, pass --cdp-arg=--no-sandbox."
    ),
    r"Missing X server|\$DISPLAY|platform failed to initialize": (
        "A headed browser needs a display. Set DISPLAY, use xvfb-run, or leave out --cdp-headed."
    ),
    r"error while loading shared libraries": (
        "Install the missing library, or your system's own Chromium package."
    ),
    r"SingletonLock|ProcessSingleton|profile appears to be in use": (
        "Another browser is using that profile folder. Close it, or choose another folder. "
        "Parallel workers cannot share one."
    ),
    r"": "Check that this command is a working Chromium, or name another with --cdp-chromium.",
}


class PortTaken(Exception):
    pass


class NotListening(Exception):
    """Says what the browser did instead, in words that can follow its command."""


class Address(NamedTuple):
    websocket_url: str
    port: int


class Starting(Protocol):
    """A browser's process, whether it is our child or not."""

    def next_lines(self, seconds: float) -> list[str]:
        """What it has printed since the last call. It waits this long if there is nothing yet."""

    def how_it_ended(self) -> str | None: ...


def await_address(browser: Starting, seconds: float) -> Address:
    """We connect only to the address that our own process prints.

    Whatever answers on the port could be another browser. If ours lost the port after our check,
    it has moved to [::1] or runs with no port at all.
    """
    deadline = clock.now() + seconds
    while True:
        for line in (lines := browser.next_lines(0.02)):
            listening = _LISTENING.search(line)
            if listening and listening[2] == "127.0.0.1":
                return Address(listening[1], int(listening[3]))
            if listening or _NO_PORT in line:
                raise PortTaken
        if not lines and (ending := browser.how_it_ended()):
            raise NotListening(f"{ending} at start")
        if clock.now() > deadline:
            raise NotListening(
                f"did not open its DevTools port in {seconds:g} s (--cdp-launch-timeout)"
            )


def start_failure(command: Sequence[str], what: str, stderr: str) -> LaunchError:
    lines = [printable(shorten(line, 500)) for line in stderr.splitlines()[-_MOST_LINES:]]
    said = "Its stderr:\n" + indent("\n".join(lines)) if lines else "Its stderr is empty."
    sign = next(sign for sign in _REMEDIES if re.search(sign, stderr))
    error = LaunchError(f"{shlex.join(command)} {what}. {said}\n{_REMEDIES[sign]}")
    error.sandbox_denied = sign == _NO_SANDBOX
    return error
