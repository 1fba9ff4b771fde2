"""Where a test's snapshots are: snapshots/<module path>/<test>[.N or @name].ax.txt."""

import os
import re
from pathlib import Path

from pytest_cdp.base.files import file_name_for

FOLDER = "snapshots"
OUTLINE_SUFFIX = ".ax.txt"
VIEW_SUFFIX = ".view.txt"
SUFFIXES = (OUTLINE_SUFFIX, VIEW_SUFFIX)
OUTSIDE = "_outside"
"""Holds the folders of modules that are not under the root."""

BUNDLED = Path(__file__).parent.parent / "bundled"


def module_folder(root: Path, module: Path) -> Path:
    """The installed suite has its snapshots beside it, wherever it is run from."""
    home = BUNDLED if module.is_relative_to(BUNDLED) else root
    relative = Path(os.path.relpath(module, home))
    if relative.parts[0] == "..":
        return home / FOLDER / OUTSIDE / file_name_for(relative.as_posix())
    return home / FOLDER / relative.parent / relative.name.removesuffix(".py")


def file_name(test: str, index: int | str) -> str:
    """`index` is the snapshot's name, or how many came before it in the test."""
    ending = f"@{file_name_for(index)}" if isinstance(index, str) else f".{index}" if index else ""
    return file_name_for(test) + ending + OUTLINE_SUFFIX


def owner_of(file: Path) -> str:
    """The part of a file's name that stands for its test."""
    return re.sub(r"(@.*|\.\d+)$", "", file.name.removesuffix(OUTLINE_SUFFIX))
