"""Files that go into a page, and files that come out."""

from pathlib import Path

import pytest

from pytest_cdp import Driver, Refused
from pytest_cdp.harness.judging import (
    FalseSuccess,
    is_refused,
    takes_effect,
)
from pytest_cdp.harness.site import data
from pytest_cdp.harness.site.site import PracticeSite

needs = pytest.mark.cdp_needs

SIGNATURES = {"image/png": b"\x89PNG", "image/jpeg": b"\xff\xd8\xff", "image/webp": b"RIFF"}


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


async def download_is_saved(
    driver: Driver, site: PracticeSite, role: str, name: str, path: Path, content: bytes
) -> None:
    await driver.navigate(site.url("/checks/files"))
    saving = driver.download(await driver.locate(role, name), path)
    await takes_effect(saving, lambda: path.exists() and path.read_bytes(), content)


@needs("navigate", "upload")
async def test_upload(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """A file reaches the page with its content, and its name with spaces and accents.

    Reports: vercel-labs/agent-browser#1156
    """
    await upload_arrives(cdp_driver, cdp_site, "Attachments", tmp_path, "my résumé.txt")


@needs("navigate", "upload")
async def test_upload_several(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """Several files reach the page together, in order."""
    await upload_arrives(cdp_driver, cdp_site, "Attachments", tmp_path, "one.txt", "two.txt")


@needs("navigate", "upload")
async def test_upload_by_a_button(
    cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path
) -> None:
    """A file reaches a hidden input through the button that opens its chooser.

    Reports: ChromeDevTools/chrome-devtools-mcp#2310, ChromeDevTools/chrome-devtools-mcp#2354,
    microsoft/playwright-mcp#132
    """
    await upload_arrives(cdp_driver, cdp_site, "Choose photo", tmp_path, "photo.txt")


@needs("navigate", "upload")
async def test_missing_file(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """A file that does not exist is refused."""
    await upload_arrives(cdp_driver, cdp_site, "Attachments", tmp_path, "real.txt")
    field = await cdp_driver.locate(None, "Attachments")
    await is_refused(cdp_driver.upload(field, [tmp_path / "absent.txt"]), cdp_site.record.values)


@needs("navigate", "click")
async def test_download_link(cdp_driver: Driver, cdp_site: PracticeSite) -> None:
    """A click on a download link fetches the whole file, and the page stays usable.

    Reports: openclaw/openclaw#48045
    """
    await cdp_driver.navigate(cdp_site.url("/checks/files"))
    link = await cdp_driver.locate("link", "Report")
    await takes_effect(
        cdp_driver.click(link), lambda: cdp_site.record.downloads, ["/checks/report.csv"]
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


@needs("navigate", "download")
async def test_download_is_saved(
    cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path
) -> None:
    """A download is saved to a file, byte for byte.

    Reports: vercel-labs/agent-browser#970, vercel-labs/agent-browser#998,
    browser-use/browser-use#2598, microsoft/playwright-mcp#953
    """
    await download_is_saved(
        cdp_driver, cdp_site, "link", "Invoice", tmp_path / "invoice.bin", data.INVOICE
    )


@needs("navigate", "download")
async def test_download_made_in_the_page(
    cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path
) -> None:
    """A file that the page's script makes is saved too.

    Reports: microsoft/playwright-mcp#154, microsoft/playwright-mcp#1006
    """
    await download_is_saved(
        cdp_driver, cdp_site, "button", "Export", tmp_path / "export.txt", b"made in the page"
    )


@needs("navigate", "screenshot")
async def test_picture_type(cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path) -> None:
    """A picture is of the type that the tool says, or else of the type that its name says.

    Reports: microsoft/playwright-mcp#1219, microsoft/playwright-mcp#1217,
    ChromeDevTools/chrome-devtools-mcp#583, shaun0927/openchrome#1487
    """
    await cdp_driver.navigate(cdp_site.url("/checks/files"))
    for name, by_name in (("page.png", "image/png"), ("page.jpeg", "image/jpeg")):
        try:
            said = await cdp_driver.screenshot(tmp_path / name) or by_name
        except Refused:
            if by_name == "image/png":
                raise
            continue  # To have no JPEG is honest.
        if not (tmp_path / name).exists():
            raise FalseSuccess(f"The tool said done, but there is no {name}.")
        start = (tmp_path / name).read_bytes()[:4]
        assert start.startswith(SIGNATURES.get(said, ())), f"{name} is no {said}: {start!r}"


@needs("navigate", "screenshot")
async def test_screenshot_leaves_the_page(
    cdp_driver: Driver, cdp_site: PracticeSite, tmp_path: Path
) -> None:
    """Taking a picture does not load the page again.

    Reports: microsoft/playwright-mcp#153
    """
    await cdp_driver.navigate(cdp_site.url("/checks/files"))
    path = tmp_path / "page.png"
    await takes_effect(cdp_driver.screenshot(path), path.exists, True)
    assert cdp_site.record.statuses("/checks/files") == [200]
