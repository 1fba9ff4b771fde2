"""Cookies, web storage and saved state."""

from pathlib import Path

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import is_refused, takes_effect
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


COOKIES = {"theme": "dark", "token": "t-4711"}


async def cookies_sent(driver: Driver, site: PracticeSite) -> dict[str, str]:
    await driver.navigate(site.url("/checks/landing"))
    return site.record.requests("/checks/landing")[-1].cookies


async def user_found(driver: Driver, site: PracticeSite) -> str | None:
    """Who the page finds in its localStorage when it starts."""
    await driver.navigate(site.url("/checks/storage"))
    return site.record.notes("found")[-1]


async def press(driver: Driver, site: PracticeSite, button: str, stored: str) -> None:
    target = await driver.locate("button", button)
    await takes_effect(driver.click(target), lambda: site.record.notes("stored")[-1:], [stored])


async def save_forget_and_load(driver: Driver, site: PracticeSite, state: Path) -> None:
    await driver.navigate(site.url("/checks/storage"))
    await press(driver, site, "Remember", "ada")
    await takes_effect(driver.save_state(state), state.exists, True)
    await press(driver, site, "Forget", "nobody")
    await driver.load_state(state)


@needs("navigate", "cookies")
async def test_lists_cookies(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """The cookies that the server gets are listed, HttpOnly ones too."""
    await cdp_driver.navigate(cdp_site.url("/checks/cookies"))
    assert await cookies_sent(cdp_driver, cdp_site) == COOKIES
    assert await cdp_driver.cookies() == COOKIES


@needs("navigate", "clear_cookies")
async def test_clears_cookies(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """After cookies are cleared the server gets none, not even HttpOnly ones."""
    await cdp_driver.navigate(cdp_site.url("/checks/cookies"))
    assert await cookies_sent(cdp_driver, cdp_site) == COOKIES
    await cdp_driver.clear_cookies()
    assert await cookies_sent(cdp_driver, cdp_site) == {}


@needs("navigate", "clear_cookies", "save_state", "load_state")
async def test_restores_cookies(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """A saved state brings back its cookies, HttpOnly ones too."""
    await cdp_driver.navigate(cdp_site.url("/checks/cookies"))
    await cdp_driver.save_state(tmp_path / "state.json")
    await cdp_driver.clear_cookies()
    assert await cookies_sent(cdp_driver, cdp_site) == {}
    await cdp_driver.load_state(tmp_path / "state.json")
    assert await cookies_sent(cdp_driver, cdp_site) == COOKIES


@needs("navigate", "click", "save_state", "load_state")
async def test_restores_local_storage(
    cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path
) -> None:
    """A saved state's localStorage is there before the page's first script."""
    await save_forget_and_load(cdp_driver, cdp_site, tmp_path / "state.json")
    assert await user_found(cdp_driver, cdp_site) == "ada"


@needs("navigate", "click", "save_state", "load_state")
async def test_logout_lasts(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """A loaded state is not applied again after the page has cleared it."""
    await save_forget_and_load(cdp_driver, cdp_site, tmp_path / "state.json")
    assert await user_found(cdp_driver, cdp_site) == "ada"
    await press(cdp_driver, cdp_site, "Remember", "ada")
    await press(cdp_driver, cdp_site, "Forget", "nobody")
    assert await user_found(cdp_driver, cdp_site) == "nobody"


@needs("navigate", "save_state", "load_state")
async def test_broken_state_file(
    cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path
) -> None:
    """A state file that was cut short is refused."""
    whole, broken = tmp_path / "whole.json", tmp_path / "broken.json"
    await cdp_driver.navigate(cdp_site.url("/checks/cookies"))
    await takes_effect(cdp_driver.save_state(whole), whole.exists, True)
    broken.write_bytes(whole.read_bytes()[:40])
    await is_refused(cdp_driver.load_state(broken))
    await cdp_driver.load_state(whole)
    assert await cookies_sent(cdp_driver, cdp_site) == COOKIES
