"""Files that pages download."""

import asyncio
import itertools
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pytest_cdp.base.errors import CDPError, TargetClosedError, WaitTimeout
from pytest_cdp.base.files import StrPath
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import quote
from pytest_cdp.cdp.connection import JSON

if TYPE_CHECKING:
    from pytest_cdp.tab.context_state import ContextState

REFUSED = "Pass 'accept_downloads=True' when you are creating your browser context"
CANCELLED = "canceled"


def download_folder(settings: Settings) -> Path:
    return settings.downloads_path or settings.output.absolute() / "downloads"


class Download:
    """A file that a page downloads. It goes to `downloads/` in the output folder."""

    url: str
    """Where it comes from."""
    suggested_filename: str
    """The name that the server or the link gave it."""
    page: Any
    """The `Page` that started it."""

    def __init__(self, transfer: "Transfer", event: JSON, settings: Settings) -> None:
        self.url = event["url"]
        self.suggested_filename = event["suggestedFilename"]
        self.page = None
        self._transfer = transfer
        self._settings = settings

    async def failure(self, *, timeout: float | None = None) -> str | None:
        """Wait for the download to end. Return why it failed, or None if it did not."""
        seconds = self._settings.deadline(timeout)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._transfer.ended.wait(), seconds)
        if not self._transfer.ended.is_set():
            raise WaitTimeout(f"{self!r} did not end in {seconds:g} s.")
        return self._transfer.failure

    async def path(self, *, timeout: float | None = None) -> Path:
        """Wait for the download to end, and return its file. Raises if it failed."""
        if failure := await self.failure(timeout=timeout):
            raise CDPError(f"{self!r} failed: {failure}.")
        if self._transfer.is_deleted:
            raise TargetClosedError(f"{self!r} was deleted.")
        return self._transfer.file

    async def save_as(self, path: StrPath, *, timeout: float | None = None) -> Path:
        """Wait for the download to end, and copy its file to `path`."""
        source, target = await self.path(timeout=timeout), Path(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        # Not copyfile, which refuses a pipe.
        if not (target.exists() and target.samefile(source)):
            with source.open("rb") as reading, target.open("wb") as writing:
                shutil.copyfileobj(reading, writing)
        return target

    async def cancel(self) -> None:
        """Stop the download, unless it has ended. Its `failure()` is then `canceled`."""
        await self._transfer.cancel()

    async def delete(self, *, timeout: float | None = None) -> None:
        """Wait for the download to end, and delete its file."""
        await self.failure(timeout=timeout)
        self._transfer.delete()

    def __repr__(self) -> str:
        return f"<Download {quote(self.suggested_filename)}>"


class Transfer:
    """Chromium writes the file under its id; it gets its name once it is whole."""

    def __init__(self, event: JSON, context: "ContextState") -> None:
        self.download = Download(self, event, context.settings)
        self.file: Path = download_folder(context.settings) / event["guid"]
        self.is_deleted = False
        self._id = event["guid"]
        self._context = context
        self._is_cancelled = False
        self.failure: str | None = None
        self.ended = asyncio.Event()

    async def cancel(self) -> None:
        if not self.ended.is_set():
            self._is_cancelled = True
            await self._context.send("Browser.cancelDownload", {"guid": self._id})

    def delete(self) -> None:
        self.is_deleted = True
        self.file.unlink(missing_ok=True)

    def why_stopped(self) -> str:
        if not self._context.settings.accept_downloads:
            return REFUSED
        if self._is_cancelled or self._context.as_playwright:
            return CANCELLED
        return f"it was cut off, or {self.file.parent} cannot be written (--cdp-output)"

    def finish(self, failure: str | None) -> None:
        if self.ended.is_set():
            return
        self.failure = failure
        try:
            if failure:
                self.file.with_suffix(".crdownload").unlink(missing_ok=True)
            # In Playwright's dialect the file is a temporary one, which needs no name.
            elif not self._context.as_playwright:
                self.file = self.file.rename(self._free_name())
        except OSError as error:
            self.failure = failure or (
                f"{self.file.parent} has no such file ({error.strerror}). The browser is on "
                "another machine, or the folder of --cdp-output was moved"
            )
        self.ended.set()

    def _free_name(self) -> Path:
        plain = re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", self.download.suggested_filename)
        name = Path(plain.strip(". ") or "download")
        stem, suffix = name.stem.encode()[:200].decode(errors="ignore"), name.suffix[:12]
        names = (f"{stem} ({n}){suffix}" if n else stem + suffix for n in itertools.count())
        return next(path for path in map(self.file.with_name, names) if not path.exists())
