"""Recognising a CAPTCHA or a bot wall, and waiting for a person to pass it."""

from collections.abc import Awaitable

from pytest_cdp.base.errors import NotActionableError, WaitTimeout
from pytest_cdp.base.retry import NotYet, retry
from pytest_cdp.tab.tab import Tab


async def human_check(tab: Tab, wait: float | None) -> str | None:
    def look() -> Awaitable[str | None]:
        return tab.main.document.script.human_check()

    async def passed() -> None:
        if check := await look():
            raise NotYet(f"Nobody passed the check for a human ({check})", WaitTimeout)

    check = await retry(look, tab.settings.timeout)
    if check is None or wait is None:
        return check
    # An attached browser may well have a window; we cannot tell.
    if not (tab.settings.headed or tab.settings.endpoint):
        raise NotActionableError(
            f"The page shows a check for a human ({check}), and no person can see a headless "
            "browser. Run with --cdp-headed, or have the site let your tests through."
        )
    await retry(passed, tab.settings.deadline(wait))
    return None
