"""What a page has become and what a script gave, as plain data for those outside Python."""

import math
import re
from datetime import date
from typing import Any
from urllib.parse import urldefrag

from pytest_cdp.base.secrets import MASK, Secrets, is_ordinary
from pytest_cdp.operations.repeats import summed_up
from pytest_cdp.outline.outline import Outline

OUTLINE_KEYS = ("outline", "changes", "new_refs")


def aftermath(before: Outline | None, after: Outline) -> dict[str, str]:
    """The whole `outline` after a navigation, and else the `changes`. Neither is cut."""
    if before is None or _place(before) != _place(after):
        return {"outline": str(after.view(max_chars=0))}
    change = after.diff(before)
    told = {"summary": change.summary, "changes": "\n".join(summed_up(change.rows))}
    # A control that was built anew reads as it did, so it is no change, but its old ref is stale.
    known = {node.ref for node in before} | {row.new.ref for row in change.rows if row.new}
    if renewed := [str(node) for node in after if node.ref and node.ref not in known]:
        told["new_refs"] = "\n".join(renewed)
    return told


def briefly(result: dict[str, Any]) -> dict[str, Any]:
    """With a line in the place of the outline or the changes."""
    rest = {key: value for key, value in result.items() if key not in OUTLINE_KEYS}
    if "outline" in result:
        rest["summary"] = "now at " + result["outline"].partition("\n")[0]
    return rest


def _place(outline: Outline) -> tuple[str, list[object]]:
    """A reload keeps the URL and a router keeps the document, so both count."""
    url, fragment = urldefrag(outline.url)
    route = fragment if fragment.startswith(("/", "!")) else ""
    return url + route, [root.source for root in outline.roots]


def without_secrets(data: dict[str, Any], secrets: Secrets) -> dict[str, Any]:
    """Outlines are masked as they are taken. Doing it again could take a ref for a password."""
    masked = {
        k: v if k in (*OUTLINE_KEYS, "ref") else secrets.scrub_json(v) for k, v in data.items()
    }
    return masked | ({"value": _as_read(data["value"], secrets)} if "value" in data else {})


def _as_read(value: Any, secrets: Secrets) -> Any:
    """The caller asked for this, and needs it as the page has it, but for a typed password."""
    if isinstance(value, dict):
        return {key: _as_read(each, secrets) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_read(each, secrets) for each in value]
    if not isinstance(value, str):
        return value
    if value in secrets.known:
        return MASK
    # A password that is an ordinary word is left in a sentence, but not in a form or a query.
    for password in filter(is_ordinary, secrets.known):
        value = re.sub(rf'(?:(?<==)|(?<=:")|(?<=: ")|(?<==")){password}(?=[&"]|$)', MASK, value)
    return secrets.scrub(value, keep_public=True)


def jsonable(value: Any, secrets: Secrets, _around: tuple[int, ...] = ()) -> Any:
    """A script's value in the types that JSON has. What it lacks becomes text."""
    if id(value) in _around:
        return "<cycle>"
    around = (*_around, id(value))
    if isinstance(value, dict):
        return {secrets.scrub(str(k)): jsonable(v, secrets, around) for k, v in value.items()}
    if isinstance(value, list):
        return [jsonable(each, secrets, around) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, re.Pattern):
        return f"/{value.pattern}/"
    return value if value is None or isinstance(value, bool | int | float) else str(value)
