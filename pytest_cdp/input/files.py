"""The files that a test gives to a page: from the disk, or from memory."""

import base64
import mimetypes
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from pytest_cdp.base.errors import MissingFileError
from pytest_cdp.base.files import StrPath
from pytest_cdp.cdp.connection import JSON

# They travel in one message of the protocol, and Chromium limits the size of that.
_MOST_MEGABYTES_IN_MEMORY = 50


class FilePayload(TypedDict):
    """A file that is only in memory."""

    name: str
    """The name that the page sees."""
    mimeType: str
    """Such as `text/csv`."""
    buffer: bytes
    """The content."""


Files = StrPath | FilePayload | Sequence[StrPath] | Sequence[FilePayload]


@dataclass(frozen=True)
class Upload:
    """Either paths, which the browser reads by itself, or payloads."""

    paths: list[Path]
    payloads: list[Mapping[str, Any]]

    @classmethod
    def of(cls, files: Files) -> "Upload":
        listed: list[Any] = [files] if isinstance(files, str | os.PathLike | Mapping) else [*files]
        payloads = [_checked(each) for each in listed if isinstance(each, Mapping)]
        paths = [_existing(each) for each in listed if not isinstance(each, Mapping)]
        folders = sum(path.is_dir() for path in paths)
        if paths and payloads:
            raise ValueError("File paths cannot be mixed with buffers; give one kind.")
        if folders > 1:
            raise ValueError("Multiple directories are not supported; give one.")
        if folders and len(paths) > 1:
            raise ValueError("File paths must be all files or a single directory.")
        return cls(paths, payloads)

    @property
    def count(self) -> int:
        return len(self.paths) + len(self.payloads)

    @property
    def folder(self) -> Path | None:
        return next((path for path in self.paths if path.is_dir()), None)

    def contents(self) -> list[JSON]:
        """The files as our script takes them."""
        if self.folder:
            raise ValueError(f"{self.folder} is a folder; give the files in it.")
        files = [(each["name"], each.get("mimeType"), each["buffer"]) for each in self.payloads]
        files += [(path.name, None, path.read_bytes()) for path in self.paths]
        if sum(len(content) for _, _, content in files) > _MOST_MEGABYTES_IN_MEMORY * 2**20:
            raise ValueError(
                f"More than {_MOST_MEGABYTES_IN_MEMORY} MB cannot be sent from memory. "
                "Give a path to set_input_files."
            )
        return [
            {
                "name": name,
                "type": kind or mimetypes.guess_type(name)[0] or "application/octet-stream",
                "content": base64.b64encode(content).decode(),
            }
            for name, kind, content in files
        ]


def _checked(payload: Mapping[str, Any]) -> Mapping[str, Any]:
    named = isinstance(payload.get("name"), str)
    if not (named and isinstance(payload.get("buffer"), bytes | bytearray)):
        raise ValueError("A file in memory needs a 'name', a 'mimeType' and bytes as its 'buffer'.")
    return payload


def _existing(file: StrPath) -> Path:
    path = Path(file).expanduser().absolute()
    if not ((path.is_file() or path.is_dir()) and os.access(path, os.R_OK)):
        problem = "is not a readable file" if path.exists() else "does not exist"
        raise MissingFileError(f"Cannot upload {path}: it {problem}.")
    # Chromium takes a path with ".." in it, but then does not let the page read the file.
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name
