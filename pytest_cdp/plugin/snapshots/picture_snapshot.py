"""The file behind one call of `to_have_screenshot`, and what a mismatch says."""

import base64
import os
import re
from contextlib import suppress
from pathlib import Path

import pytest

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.files import file_name_for, write_atomically
from pytest_cdp.base.settings import Settings
from pytest_cdp.plugin.snapshots.unused import name_in_module
from pytest_cdp.plugin.snapshots.usage import can_be_reviewed, next_command, relative, usage_of
from pytest_cdp.plugin.xdist.places import arrived, controller
from pytest_cdp.snapshots import files
from pytest_cdp.snapshots.attribution import changed_elements
from pytest_cdp.snapshots.comparison import PictureComparison
from pytest_cdp.snapshots.kinds import PictureKind
from pytest_cdp.snapshots.pending import Pending
from pytest_cdp.snapshots.picture import Machine, Picture
from pytest_cdp.tab.picture_waits import Shot, Tolerance


class PictureFile:
    """A `PictureSnapshot`. A file that cannot be read raises at once, unless it is updated."""

    def __init__(
        self, item: pytest.Item, settings: Settings, name: str | None, tolerance: Tolerance
    ) -> None:
        self._item = item
        self._settings = settings
        self._usage = usage = usage_of(item)
        self._is_updating = usage.pictures.would_write("")
        self._kind = PictureKind(tolerance, is_updating=self._is_updating)
        if name is None:
            self._index: int | str = usage.unnamed_pictures
            usage.unnamed_pictures += 1
        else:
            self._index = re.sub(r"(?i)\.png$", "", str(name))
        root = item.config.rootpath
        file = files.file_name(name_in_module(item), self._index, files.PICTURE_SUFFIX)
        self._path = files.module_folder(root, item.path) / file
        self._name = relative(self._path, root)
        self._stored = self._read()
        self._matched: Shot | None = None

    @property
    def wants_a_new_picture(self) -> bool:
        return self._is_updating or self._stored is None

    def are_alike(self, first: Shot, second: Shot) -> bool:
        if first.png == second.png:
            return True
        difference = self._kind.difference(Picture.of(first), Picture.of(second))
        return self._kind.accepts(difference)

    def would_match(self, shot: Shot) -> bool:
        if self._stored and shot is not self._matched:
            difference = self._kind.difference(self._stored, Picture.of(shot))
            self._matched = shot if self._kind.accepts(difference) else None
        return shot is self._matched

    async def changed_elements(self, first: Shot, second: Shot) -> list[str]:
        difference = self._kind.difference(Picture.of(first), picture := Picture.of(second))
        return await changed_elements(second, picture, difference.changed)

    async def assert_match(self, shot: Shot, prefix: str) -> None:
        __tracebackhide__ = True
        # A picture that matches is not written again, so an update changes only what has changed.
        matches = self._stored and self.would_match(shot)
        now = self._stored if matches else None
        now = now or Picture.of(shot).to_store(await _machine_of(shot))
        seen = self._usage.pictures.check(self._kind, self._path, now)
        if seen.state in ("same", "written"):
            return
        if seen.state == "taken":
            raise AssertionError(
                f"{prefix}{self._name} cannot hold two pictures. Give each a name of its own."
            )
        message = "\n".join(await self._explain(shot, now, prefix))
        if not self._settings.soft_snapshots:
            raise AssertionError(message)
        self._usage.put_off.append(message)

    def _read(self) -> Picture | None:
        try:
            picture = Picture.read(self._path, self._name)
            picture.image.load()
        except FileNotFoundError:
            return None
        except FileFormatError:
            if self._is_updating:
                return None
            raise
        except OSError as error:
            raise FileFormatError(f"Cannot read {self._name}: {error.strerror}.") from None
        return picture

    async def _explain(self, shot: Shot, now: Picture, prefix: str) -> list[str]:
        config, stored = self._item.config, self._stored
        change, pictures = None, {"new": now.png}
        lines = [f"{prefix}{self._name} does not exist yet."]
        if stored:
            difference = self._kind.difference(stored, now)
            pictures = {"old": stored.png, "new": now.png, "diff": difference.as_png()}
            change = PictureComparison(
                difference.summary,
                await changed_elements(shot, now, difference.changed),
                difference.digest,
                _other_machine(stored.machine, now.machine),
                base64.b64encode(pictures["diff"]).decode(),
            )
            lines = [change.other_machine] if change.other_machine else []
            lines += [f"{prefix}{self._name} differs: {change.summary}", *change.lines()]
        lines += self._keep(pictures)

        def illustrate(pending: Pending) -> None:
            pending.compared, pending.picture = "", change._asdict() if change else None

        self._usage.illustrate[self._path] = illustrate
        return lines + [next_command(config)] * can_be_reviewed(self._path, config.rootpath)

    def _keep(self, pictures: dict[str, bytes]) -> list[str]:
        """Write them to the test's output folder, and say where they are."""
        index = self._index
        stem = file_name_for(index) if isinstance(index, str) else index + 1
        start, lines = controller(self._item.config).places.start, []
        for role, png in pictures.items():
            path = self._settings.output / f"picture-{stem}-{role}.png"
            # The mismatch is what the test has to report, also with nowhere to write.
            with suppress(OSError):
                there = arrived(self._item, write_atomically(path, png))
                self._item.user_properties.append(("cdp_file", str(there)))
                label = "Difference" if role == "diff" else role.capitalize()
                lines.append(f"{label}: {_short(there, start)}")
        return lines


def _short(path: Path, start: Path) -> str:
    return os.fspath(path.relative_to(start) if path.is_relative_to(start) else path)


async def _machine_of(shot: Shot) -> Machine:
    """As the browser tells it, since that may run on another machine than the test."""
    targets = shot.tab.context.targets
    platform = re.search(r"\((?:X11; )?(.*?)\)", targets.user_agent)
    return Machine(
        f"Chromium {targets.version}",
        platform[1] if platform else "",
        await shot.tab.main.document.script.measure_fonts(),
    )


def _other_machine(then: Machine, now: Machine) -> str:
    if differences := then.differences(now):
        return (
            f"The stored picture was taken {' and '.join(differences)}. That alone can change its "
            "pixels: store and compare pictures on one kind of machine."
        )
    return ""
