"""Getting `localStorage` onto the disk, which a closing Chromium does not always wait for."""

import asyncio
import logging
from collections.abc import Collection

from pytest_cdp.base.errors import CDPError
from pytest_cdp.cdp.connection import Session
from pytest_cdp.tab.tab import Tab

logger = logging.getLogger("pytest_cdp")

_SECONDS = 5
_NO_MORE_TABS = {"autoAttach": False, "waitForDebuggerOnStart": False, "flatten": True}
_NOBODYS = {"origin": "http://nobody.invalid", "storageTypes": "local_storage"}


async def save_local_storage(root: Session, tabs: Collection[Tab]) -> None:
    """Closes the tabs. An origin's changes are queued for writing when its last tab has gone."""
    root.ensure_alive()
    try:
        async with asyncio.timeout(_SECONDS):
            await asyncio.gather(*(tab.remove() for tab in tabs))
            # Clearing goes through the same queue, and only a tab's session can ask for it.
            await root.send("Target.setAutoAttach", _NO_MORE_TABS)
            blank = await root.send("Target.createTarget", {"url": "about:blank"})
            session = await root.attach(blank["targetId"])
            await session.send("Storage.clearDataForOrigin", _NOBODYS)
    except (CDPError, TimeoutError) as error:
        why = str(error) or f"Chromium did not finish in {_SECONDS} s."
        logger.warning("The profile may lack the last changes to localStorage. %s", why)
