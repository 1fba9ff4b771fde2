"""Where a test's snapshots are: snapshots/<module path>/<test>[.N or @name]<suffix>."""

import os
import re
from pathlib import Path

from pytest_cdp.base.files import file_name_for

FOLDER = "snapshots"
OUTLINE_SUFFIX = ".ax.txt"
VIEW_SUFFIX = ".view.txt"
# Not a bare .png, or an update would delete pictures that others keep in the folder.
PICTURE_SUFFIX = ".shot.png"
TEST_SUFFIXES = (OUTLINE_SUFFIX, PICTURE_SUFFIX)
"""Such a file belongs to one test."""
SUFFIXES = (*TEST_SUFFIXES, VIEW_SUFFIX)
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


def file_name(test: str, index: int | str, suffix: str) -> str:
    """`index` is the snapshot's name, or how many of its kind came before it in the test."""
    ending = f"@{file_name_for(index)}" if isinstance(index, str) else f".{index}" if index else ""
    return file_name_for(test) + ending + suffix


def owner_of(file: Path) -> str:
    """The part of a file's name that stands for its test."""
    return re.sub(r"(@.*|\.\d+)$", "", file.name.rsplit(".", 2)[0])
