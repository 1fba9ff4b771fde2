"""Files that go into a page, and files that come out."""

from pathlib import Path

import pytest

from pytest_cdp import Driver
from pytest_cdp.harness.judging import is_refused, takes_effect
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs


async def upload_arrives(
    driver: Driver, site: PracticeSite, control: str, folder: Path, *names: str
) -> None:
    for name in names:
        (folder / name).write_text(f"inside {name}", "utf-8")
    await driver.navigate(site.url("/checks/files"))
    uploading = driver.upload(await driver.locate(None, control), [folder / name for name in names])
    await takes_effect(
        uploading, lambda: site.record.notes("file"), [f"{name}: inside {name}" for name in names]
    )


@needs("navigate", "upload")
async def test_upload(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """A file reaches the page with its content, and its name with spaces and accents."""
    await upload_arrives(cdp_driver, cdp_site, "Attachments", tmp_path, "my résumé.txt")


@needs("navigate", "upload")
async def test_upload_several(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """Several files reach the page together, in order."""
    await upload_arrives(cdp_driver, cdp_site, "Attachments", tmp_path, "one.txt", "two.txt")


@needs("navigate", "upload")
async def test_upload_by_a_button(
    cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path
) -> None:
    """A file reaches a hidden input through the button that opens its chooser."""
    await upload_arrives(cdp_driver, cdp_site, "Choose photo", tmp_path, "photo.txt")


@needs("navigate", "upload")
async def test_missing_file(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """A file that does not exist is refused."""
    await upload_arrives(cdp_driver, cdp_site, "Attachments", tmp_path, "real.txt")
    field = await cdp_driver.locate(None, "Attachments")
    await is_refused(cdp_driver.upload(field, [tmp_path / "absent.txt"]), cdp_site.record.values)


@needs("navigate", "click")
async def test_download_link(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click on a download link fetches the file, and the page stays usable."""
    await cdp_driver.navigate(cdp_site.url("/checks/files"))
    link = await cdp_driver.locate("link", "Report")
    await takes_effect(
        cdp_driver.click(link), lambda: cdp_site.record.statuses("/checks/report.csv"), [200]
    )
    button = await cdp_driver.locate("button", "Next")
    await takes_effect(cdp_driver.click(button), cdp_site.record.clicks, ["report", "next"])


@needs("navigate", "screenshot")
async def test_screenshot(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """A screenshot is a PNG of the page as it is now."""
    pictures = []
    for page in ("files", "table"):
        path = tmp_path / f"{page}.png"
        await cdp_driver.navigate(cdp_site.url(f"/checks/{page}"))
        await takes_effect(cdp_driver.screenshot(path), path.exists, True)
        pictures.append(path.read_bytes())
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)
    assert len(set(pictures)) == 2, "two pages gave the same picture"
