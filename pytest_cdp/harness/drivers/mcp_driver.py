"""The driver contract, carried out by the calls that a profile names."""

import math
import mimetypes
import shutil
import tempfile
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pytest_cdp.base.text import counted
from pytest_cdp.harness.driver import (
    Call,
    Drift,
    Driver,
    ProtocolError,
    Reply,
    Selector,
    Snapshot,
    Unsupported,
)
from pytest_cdp.harness.drivers import replies
from pytest_cdp.harness.drivers.mcp_calls import Caller
from pytest_cdp.harness.drivers.placeholders import filled
from pytest_cdp.harness.drivers.profile import POINTS, Limits, Profile
from pytest_cdp.harness.drivers.replies import Answer, Extracted
from pytest_cdp.harness.site.positions import Positions


class McpDriver(Driver):
    timeout = math.inf  # Each of its calls has a deadline.

    def __init__(
        self,
        profile: Profile,
        caller: Caller,
        folder: Path,
        drift: Mapping[str, list[str]],
        restart: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self.name = profile.name
        self.calls = caller.calls
        self.ref_marks = profile.page.ref_marks or self.ref_marks
        self._profile = profile
        self._caller = caller
        self._folder = folder
        self._drift = drift
        self._restart = restart
        self.positions: Positions | None = None
        """Where the site's pages say that their elements are, for a tool that takes coordinates."""

    async def navigate(self, url: str) -> Reply:
        return await self._act("navigate", url=url)

    async def back(self) -> Reply:
        return await self._act("back")

    async def snapshot(self) -> Snapshot:
        return replies.parse_snapshot((await self._ask("snapshot")).text, self._profile.page)

    async def click(self, ref: str) -> Reply:
        return await self._act("click", ref=ref)

    async def hover(self, ref: str) -> Reply:
        return await self._act("hover", ref=ref)

    async def fill(self, ref: str, text: str) -> Reply:
        return await self._act("fill", ref=ref, text=text)

    async def type(self, ref: str | None, text: str) -> Reply:
        return await self._act("type", ref=ref, text=text)

    async def press(self, ref: str | None, key: str) -> Reply:
        return await self._act("press", ref=ref, key=self._profile.keys.get(key, key))

    async def select(self, ref: str, option: str) -> Reply:
        return await self._act("select", ref=ref, option=option)

    async def drag(self, ref: str, onto: str) -> Reply:
        return await self._act("drag", ref=ref, onto=onto)

    async def upload(self, ref: str, paths: Sequence[Path]) -> Reply:
        return await self._act("upload", ref=ref, paths=list(map(self._lend, paths)))

    async def download(self, ref: str, path: Path) -> None:
        await self._fetch("download", path, ref=ref)

    async def scroll(self, ref: str | None, dy: int) -> Reply:
        way = {"dy": dy, "direction": "up" if dy < 0 else "down", "distance": abs(dy)}
        return await self._act("scroll", ref=ref, **way)

    async def evaluate(self, function: str) -> Any:
        return (await self._ask("evaluate", function=function)).data

    async def find_text(self, text: str) -> str:
        return (await self._ask("find_text", text=text)).text

    async def wait_for_text(self, text: str) -> Reply:
        return await self._act("wait_for_text", text=text)

    async def answer_dialog(self, ref: str, accept: bool, text: str | None = None) -> Reply:
        how = {"accept": accept, "answer": "accept" if accept else "dismiss", "text": text}
        return await self._act("answer_dialog", ref=ref, **how)

    async def tabs(self) -> list[str]:
        return [tab["url"] for tab in await self._list("tabs", "url")]

    async def open_tab(self, url: str) -> Reply:
        return await self._act("open_tab", url=url)

    async def select_tab(self, index: int) -> Reply:
        return await self._act_on_tab("select_tab", index)

    async def close_tab(self, index: int) -> Reply:
        return await self._act_on_tab("close_tab", index)

    async def cookies(self) -> dict[str, str]:
        return {row["name"]: row["value"] for row in await self._list("cookies", "name", "value")}

    async def clear_cookies(self) -> None:
        await self._run("clear_cookies")

    async def save_state(self, path: Path) -> None:
        await self._fetch("save_state", path)

    async def load_state(self, path: Path) -> None:
        await self._run("load_state", path=self._lend(path))

    async def requests(self) -> str:
        return await self._listing("requests")

    async def block(self, glob: str) -> None:
        await self._run("block", glob=glob, pathname=glob.lstrip("*"))

    async def console(self) -> str:
        return await self._listing("console")

    async def screenshot(self, path: Path) -> str | None:
        return await self._fetch("screenshot", path)

    async def restart_browser(self) -> None:
        await (self._restart or super().restart_browser)()

    async def locate(self, role: str | None, name: str, css: str | None = None) -> str:
        if "ref" in self._profile.targets:
            seen = await self.snapshot()
            if seen.refs(role, name) or self._profile.targets == ["ref"]:
                return seen.ref(role, name)
        return Selector(css or "#" + name.lower().replace(" ", "-"))

    def lacks(self, need: str) -> str | None:
        return self._profile.lacks(need)

    async def _with_targets(self, given: dict[str, Any]) -> dict[str, Any]:
        """Each target as the tool takes it: a ref in its spelling, a selector, or coordinates."""
        values = dict(given)
        for name in POINTS.keys() & given.keys():
            target = given[name]
            if target is not None and not isinstance(target, Selector):
                values[name] = filled(self._profile.page.ref, {"ref": target})
            if "point" in self._profile.targets:
                known = isinstance(target, Selector) and self.positions
                point = await known.of(target) if known else (None, None)
                values |= zip(POINTS[name], point, strict=True)
        return values

    def _keep_to(self, limits: Limits, given: dict[str, Any]) -> None:
        if limits.files and len(given.get("paths", ())) > limits.files:
            raise Unsupported(f"{self.name} takes at most {counted(limits.files, 'file')} at once")
        if not limits.chords and "+" in given.get("key", "")[:-1]:
            raise Unsupported(f"{self.name} presses no chords")

    async def _run(self, name: str, **given: Any) -> list[Answer]:
        if reason := self.lacks(name):
            raise Unsupported(reason)
        if name in self._drift:
            raise Drift("\n".join(self._drift[name]))
        operation = self._profile.operations[name]
        self._keep_to(operation.limits, given)
        answers = await self._caller.run(operation.calls, **await self._with_targets(given))
        if not answers:
            how = "with" if given.get("ref") else "without"
            raise Unsupported(f"{self.name} has no {name} {how} a target")
        return answers

    async def _act(self, name: str, **given: Any) -> Reply:
        page, answers = self._profile.page, await self._run(name, **given)
        shown = self._counted(replies.find(answers[-1], page.after_action, self._folder))
        return Reply(replies.parse_snapshot(shown.text, page) if shown else None)

    async def _ask(self, name: str, **given: Any) -> Extracted:
        return self._read(name, (await self._run(name, **given))[-1])

    async def _listing(self, name: str) -> str:
        return "\n".join(self._read(name, answer).text for answer in await self._run(name))

    async def _list(self, name: str, *columns: str) -> list[dict[str, Any]]:
        return replies.rows(await self._ask(name), self._profile.operations[name], *columns)

    async def _act_on_tab(self, name: str, index: int) -> Reply:
        calls = [call for each, call in self._profile.all_calls() if each == name]
        if not any("tab" in call.placeholders for call in calls):
            return await self._act(name, index=index, tab=None)
        tabs = await self._list("tabs", "url")
        if index >= len(tabs) or "tab" not in tabs[index]:
            raise ProtocolError(f"operations.tabs gives no `tab` for number {index} of {tabs}.")
        return await self._act(name, index=index, tab=tabs[index]["tab"])

    def _read(self, name: str, answer: Answer) -> Extracted:
        found = replies.require(answer, name, self._profile.operations[name], self._folder)
        self._counted(found)
        return found

    def _counted(self, found: Extracted | None) -> Extracted | None:
        """A linked file is part of what the tool returned."""
        if found and found.file:
            self._caller.calls.append(Call("(linked file)", {"path": str(found.file)}, found.text))
        return found

    def _place_for(self, path: Path) -> Path:
        """Tools refuse files outside their folder."""
        return Path(tempfile.mkdtemp(prefix="file-", dir=self._folder)) / path.name

    def _lend(self, path: Path) -> str:
        place = self._place_for(path)
        if path.exists():  # That it does not is for the tool to notice.
            shutil.copy(path, place)
        return str(place)

    async def _fetch(self, name: str, path: Path, **given: Any) -> str | None:
        """The tool's file: where we asked for it, where it says, or sent as an image.

        Returns the media type that the tool gave it, outright or by a name of its own choice.
        """
        place = self._place_for(path)
        answers = await self._run(name, path=str(place), **given)
        operation, last = self._profile.operations[name], answers[-1]
        said = next(iter(last.image_types), None)
        if place.exists():
            shutil.move(place, path)
        elif last.images:
            path.write_bytes(last.images[0])
        else:
            naming = (it for it in answers[::-1] if replies.find(it, operation.read, self._folder))
            if linked := replies.require(next(naming, last), name, operation, self._folder).file:
                shutil.copy(linked, path)
                return mimetypes.guess_type(linked)[0]
        return said
