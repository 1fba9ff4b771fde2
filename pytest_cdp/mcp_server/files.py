"""The files that one server writes, in a folder of its own."""

import itertools
import os
import time
from pathlib import Path

from pytest_cdp.base.files import write_atomically
from pytest_cdp.mcp_server.limits import Limits


class Files:
    def __init__(self, output: Path, limits: Limits) -> None:
        self._limits = limits
        self._folder = output.absolute() / f"mcp-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}"
        self._numbers = itertools.count(1)
        self._noted: dict[Path, None] = {}

    @property
    def written(self) -> list[Path]:
        return [path for path in self._noted if path.is_file()]

    def note(self, path: Path) -> Path:
        self._noted[path] = None
        return path

    def new(self, kind: str, suffix: str = "") -> Path:
        """A path that nothing has had."""
        return self.note(self._folder / f"{kind}-{next(self._numbers)}{suffix}")

    def chosen(self, given: str | None, kind: str, *suffixes: str) -> Path:
        """Where a call wants a file, if that is allowed; unnamed, a new one."""
        if given is None:
            return self.new(kind, suffixes[0])
        return self.note(self._limits.path(given, *suffixes))

    def write(self, kind: str, suffix: str, text: str) -> Path:
        return write_atomically(self.new(kind, suffix), text.encode(errors="replace"))
