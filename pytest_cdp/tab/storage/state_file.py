"""The storage state file: Playwright's format, with `sessionStorage` beside `localStorage`."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from pytest_cdp.base.errors import FileFormatError, MissingFileError
from pytest_cdp.base.files import StrPath, parse_json, read_text, write_atomically
from pytest_cdp.cdp.connection import JSON
from pytest_cdp.network.urls import origin_of
from pytest_cdp.tab.storage import cookies

AREAS = ("localStorage", "sessionStorage")


class State(NamedTuple):
    """Checked, and ready to be applied."""

    cookies: list[JSON]
    origins: list[JSON]


def write_state(path: StrPath, state: JSON) -> None:
    # It holds live sessions, so it is for its owner alone.
    write_atomically(path, json.dumps(state, indent=2) + "\n", private=True)


def read_state(path: StrPath) -> State:
    """The whole file is checked before any of it is used."""
    try:
        data = parse_json(read_text(path))
    except FileNotFoundError:
        raise MissingFileError(
            f"There is no storage state at {path}. Write one with page.save_storage_state()."
        ) from None
    except OSError as error:
        raise FileFormatError(f"Cannot read the storage state {path}: {error.strerror}.") from None
    except FileFormatError:
        raise
    except ValueError as error:
        raise _bad(path, str(error)) from None
    return checked_state(data, path)


def checked_state(data: Any, path: StrPath = "The dict") -> State:
    if not isinstance(data, Mapping) or not data.keys() & {"cookies", "origins"}:
        raise _bad(path, 'expected an object with "cookies" and "origins"')
    for key in ("cookies", "origins"):
        if not isinstance(data.get(key, []), list):
            raise _bad(path, f'"{key}" must be a list')
    origins = [_origin(path, entry) for entry in data.get("origins", [])]
    return State(cookies.checked(data.get("cookies", []), f"in {path}"), origins)


def _origin(path: StrPath, entry: Any) -> JSON:
    given = entry.get("origin") if isinstance(entry, dict) else None
    origin = origin_of(given.strip()) if isinstance(given, str) else None
    if origin is None:
        raise _bad(path, f'each origin needs an "origin" like https://example.com, not {given!r}')
    saved: JSON = {"origin": origin, "indexedDB": entry.get("indexedDB") or []}
    if not isinstance(saved["indexedDB"], list) or not all(map(_is_database, saved["indexedDB"])):
        raise _bad(path, f'indexedDB of {origin} must be a list of {{"name", "version", "stores"}}')
    for area in AREAS:
        items = saved[area] = entry.get(area) or []
        if not isinstance(items, list) or not all(map(_is_item, items)):
            raise _bad(path, f'{area} of {origin} must be a list of {{"name", "value"}} texts')
    return saved


def _is_database(item: Any) -> bool:
    kinds = {"name": str, "version": int, "stores": list}
    return isinstance(item, dict) and all(isinstance(item.get(k), t) for k, t in kinds.items())


def _is_item(item: Any) -> bool:
    return isinstance(item, dict) and all(isinstance(item.get(k), str) for k in ("name", "value"))


def _bad(path: StrPath, problem: str) -> FileFormatError:
    return FileFormatError(
        f"{path} is not a storage state file: {problem}. Mend it, or save it anew."
    )
