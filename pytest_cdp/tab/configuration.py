"""Keeping a session's state in step with the settings, by sending only what has changed."""

import asyncio
from collections.abc import Iterable

from pytest_cdp.base.errors import CommandError, SettingError
from pytest_cdp.base.settings import Settings
from pytest_cdp.cdp.connection import JSON, Session
from pytest_cdp.network.interception import interception_commands
from pytest_cdp.tab.emulation import Command, network_commands


def _subject(method: str) -> str:
    return "Fetch.enable" if method == "Fetch.disable" else method


# A new session is in this state without being told.
_AS_IT_STARTS = {
    _subject(command[0]): command
    for command in (*interception_commands(Settings()), *network_commands(Settings()))
}


class Configuration:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._sent = dict(_AS_IT_STARTS)

    def update(self, commands: Iterable[Command]) -> list[asyncio.Future[JSON]]:
        """Gives the answers to await."""
        news = [command for command in commands if self._sent.get(_subject(command[0])) != command]
        self._sent |= {_subject(command[0]): command for command in news}
        return [self._session.send(*command) for command in news]


async def accepted(answer: asyncio.Future[JSON]) -> None:
    try:
        await answer
    except CommandError as error:
        # Tabs that share a process share these overrides, and one of them has set ours already.
        if "already in effect" in str(error):
            return
        if "Invalid timezone" in str(error):
            raise SettingError(
                "Bad value for timezone_id: expected an IANA zone, as Europe/Berlin."
            ) from None
        raise
