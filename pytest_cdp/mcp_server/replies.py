"""The one shape of a reply, and keeping it within its budget."""

import json
from collections.abc import Callable
from typing import Any

from pytest_cdp.cdp.connection import JSON
from pytest_cdp.mcp_server.files import Files
from pytest_cdp.operations.result import OUTLINE_KEYS
from pytest_cdp.outline.budget import cut


def encoded(value: Any) -> str:
    """Paths become text, and a lone surrogate, which no client could decode, a question mark."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    return text.encode(errors="replace").decode()


def success(tool: str, data: JSON, state: JSON, budget: int, files: Files) -> JSON:
    """What does not fit goes whole to a file, named by `<key>_file`, and its start stays here."""
    shown = dict(data)
    reply = {"ok": True, "tool": tool, "data": shown, "state": state}

    def fits() -> bool:
        return len(encoded(reply)) <= budget

    largest_first = sorted(data, key=lambda key: -len(encoded(data[key])))
    spilled = []
    while not fits() and largest_first:
        key = largest_first.pop(0)
        shown[f"{key}_file"], shown[key] = _spill(key, data[key], files), None
        spilled.append(key)
    if not fits():
        return reply | {"data": {"data_file": _spill("data", data, files)}}
    for key in reversed(spilled):
        _fill(shown, key, data[key], fits, budget)
    return reply


def failure(tool: str, error: dict[str, str], state: JSON, budget: int) -> JSON:
    shown = dict(error)
    reply = {"ok": False, "tool": tool, "error": shown, "state": state}

    def fits() -> bool:
        return len(encoded(reply)) <= budget

    if not fits():
        _fill(shown, "message", error["message"], fits, budget)
    return reply


def _spill(key: str, value: Any, files: Files) -> str:
    if isinstance(value, str):
        return str(files.write(key, ".txt", value))
    return str(files.write(key, ".json", encoded(value)))


def _fill(holder: JSON, key: str, whole: Any, fits: Callable[[], bool], budget: int) -> None:
    """Put in the longest start of `whole` that fits. JSON's escapes make that a search."""
    if not isinstance(whole, str | list):
        return
    lines = whole.split("\n") if isinstance(whole, str) and key in OUTLINE_KEYS else None

    def start(size: int) -> Any:
        if lines and size:
            return cut(lines, size)
        return whole[:size] + "…" if isinstance(whole, str) else whole[:size]

    low, high = 0, min(len(whole), budget)
    while low < high:
        holder[key] = start(middle := (low + high + 1) // 2)
        low, high = (middle, high) if fits() else (low, middle - 1)
    holder[key] = start(low)
