"""Reading a profile, with what it extends, and saying what is wrong with it."""

import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError

from pytest_cdp.base.errors import FileFormatError
from pytest_cdp.base.files import composed, read_text
from pytest_cdp.base.text import did_you_mean, printable
from pytest_cdp.harness.drivers import profile as schema
from pytest_cdp.harness.drivers.placeholders import names_in
from pytest_cdp.harness.drivers.profile import EVERYWHERE, PLACEHOLDERS, POINTS, Profile

_TABLES = (
    Profile,
    schema.Operation,
    schema.CallTemplate,
    schema.Limits,
    schema.Read,
    schema.PageFormat,
    schema.Failure,
)
_ROW_GROUPS = {"tabs": {"url"}, "cookies": {"name", "value"}}


def read_profile(path: Path, shipped: Path) -> Profile:
    try:
        profile = Profile.model_validate(_merged(path.resolve(), shipped, ()))
        problems = list(_problems(profile))
    except ValidationError as error:
        problems = [_explained(each) for each in error.errors()]
    if problems:
        listed = "".join(f"\n  {printable(problem)}" for problem in problems)
        raise FileFormatError(
            f"{path} is not a valid profile (`pytest-cdp docs profiles` has the format):{listed}"
        )
    return profile


def anchored(words: Iterable[str], folder: Path) -> list[str]:
    """A tool runs in a folder of its own, so the files that its command names get whole paths."""
    return [str(folder / word) if _names_a_file(word, folder) else word for word in words]


def _names_a_file(word: str, folder: Path) -> bool:
    try:
        return ("/" in word or "." in word) and (folder / word).is_file()
    except OSError:  # Too long for a name.
        return False


def _merged(path: Path, shipped: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    if path in children:
        raise FileFormatError(f"{path} extends itself. Change its `extends`.")
    try:
        own = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        hint = " It may be cut short." if "end of document" in str(error) else ""
        raise FileFormatError(f"{path} is not TOML: {error}.{hint}") from None
    except OSError as error:
        raise FileFormatError(f"Cannot read {path}: {error.strerror}.") from None
    if not own:
        raise FileFormatError(
            f"{path} is empty. `pytest-cdp docs profiles` says what a profile holds."
        )
    if "tool" in own:
        raise FileFormatError(f"{path}: `tool` belongs in an operation. Did you mean `name`?")
    if isinstance(name := own.get("name", path.stem), str):
        own["name"] = composed(name)
    for key in ("command", "args"):
        if isinstance(words := own.get(key), list) and all(isinstance(w, str) for w in words):
            own[key] = anchored(words, path.parent)
    if (extends := own.pop("extends", None)) is None:
        return own | {"tool": str(own["name"])}
    places = (shipped / f"{extends}.toml", path.parent / str(extends))
    if (parent := next(filter(Path.is_file, places), None)) is None:
        raise FileFormatError(
            f"{path} extends {extends!r}, which is no file beside it and no shipped profile."
            + did_you_mean(str(extends), sorted(each.stem for each in shipped.glob("*.toml")))
        )
    base = _merged(parent.resolve(), shipped, (*children, path))
    tables = (k for k in own if isinstance(own[k], dict) and isinstance(base.get(k), dict))
    return base | own | {key: base[key] | own[key] for key in tables}


def _explained(error: Any) -> str:
    where = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        keys = ["extends", *(key for table in _TABLES for key in table.model_fields)]
        key = str(error["loc"][-1])
        return f"{where}: no such key here." + did_you_mean(key, sorted(set(keys) - {key}), "")
    return f"{where}: {error['msg'].removeprefix('Value error, ')}"


def _unknown(where: str, names: set[str], known: Iterable[str]) -> Iterator[str]:
    for name in sorted(names.difference(known := list(known))):
        yield f"{where}: {{{name}}} is no placeholder here.{did_you_mean(name, known)}"


def _problems(profile: Profile) -> Iterator[str]:
    for key in ("command", "args", "url", "env", "files"):
        yield from _unknown(key, names_in(getattr(profile, key)), EVERYWHERE)
    if launch := profile.own_browser:
        yield from _unknown("own_browser", names_in([launch.args, launch.env]), EVERYWHERE)
        for name in sorted({*launch.needed_for} - {*PLACEHOLDERS}):
            yield f"own_browser: {name} is no operation.{did_you_mean(name, PLACEHOLDERS)}"
    yield from _unknown("page.ref", names_in(profile.page.ref), ["ref"])
    for name in (*profile.files, *profile.pid_files):
        if PurePosixPath(name).is_absolute() or ".." in PurePosixPath(name).parts:
            yield f"{name}: give a path inside the tool's folder."
    for name, operation in profile.operations.items():
        if name not in PLACEHOLDERS:
            yield f"operations.{name}: no such operation.{did_you_mean(name, PLACEHOLDERS)}"
        elif operation.rows and not _ROW_GROUPS.get(name, set()) <= set(operation.rows.groupindex):
            groups = ", ".join(sorted(_ROW_GROUPS[name]))
            yield f"operations.{name}.rows: needs the groups {groups}."
    for name, call in profile.all_calls():
        if name in (*PLACEHOLDERS, "start", "stop"):
            own = PLACEHOLDERS.get(name, ())
            if "point" in profile.targets:
                own += tuple(each for target in own for each in POINTS.get(target, ()))
            known = (*own, *EVERYWHERE, *profile.remember, *(["item"] if call.each else []))
            yield from _unknown(name, call.placeholders, known)
            yield from _unknown(name, set(filter(None, (call.when, call.unless, call.each))), own)
        if profile.is_command_line and call.run is None:
            yield f"{name}: a tool is a command line (`run`) or an MCP server, and not both."
    if profile.url and (profile.is_command_line or "server_port" not in names_in(profile.url)):
        yield 'url: it is for an MCP server that we start, as "http://127.0.0.1:{server_port}/mcp".'
    for name, pattern in profile.remember.items():
        if pattern.groups != 1:
            yield f"remember.{name}: needs one group, for the value."
    if reason := profile.lacks("navigate"):
        yield f"operations.navigate: every check needs it, and {reason}."
    if "ref" in profile.targets and not profile.lacks("snapshot"):
        if not profile.page.nodes:
            yield 'page.nodes: give a pattern for the snapshot\'s lines, or set targets = "css".'
        elif not any("ref" in pattern.groupindex for pattern in profile.page.nodes):
            yield "page.nodes: needs the groups (?P<role>...), (?P<name>...) and (?P<ref>...)."
