"""HTTP headers in their two shapes.

Chromium gives a dict in which line breaks join the values of a repeated header. HAR files, the
Fetch domain and users take a list of `{"name", "value"}`.
"""

from collections.abc import Iterable, Mapping

Entry = dict[str, str]

# A browser does not let a script set these.
_THE_BROWSERS_OWN = frozenset({
    "accept-charset", "accept-encoding", "access-control-request-headers",
    "access-control-request-method", "connection", "content-length", "cookie", "date", "dnt",
    "expect", "host", "keep-alive", "origin", "referer", "set-cookie", "te", "trailer",
    "transfer-encoding", "upgrade", "via",
})  # fmt: skip


def lower_keys(headers: Mapping[str, str]) -> dict[str, str]:
    return {name.lower(): value for name, value in headers.items()}


def without_none(headers: Mapping[str, object]) -> dict[str, str]:
    """With names in lower case, and without the headers whose value is None."""
    lower = {name.lower(): value for name, value in headers.items()}
    return {name: str(value) for name, value in lower.items() if value is not None}


def as_entries(headers: Mapping[str, str]) -> list[Entry]:
    return [
        {"name": name, "value": line}
        for name, value in headers.items()
        for line in value.split("\n")
    ]


def from_entries(entries: Iterable[Entry]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for entry in entries:
        values.setdefault(entry["name"].lower(), []).append(entry["value"])
    return {name: "\n".join(lines) for name, lines in values.items()}


def with_commas(headers: Mapping[str, str]) -> dict[str, str]:
    """Repeated headers joined as HTTP joins them. Cookies hold commas, so they keep their lines."""
    return {
        name: value if name == "set-cookie" else value.replace("\n", ", ")
        for name, value in headers.items()
    }


def is_the_browsers_own(name: str) -> bool:
    return name in _THE_BROWSERS_OWN or name.startswith(("proxy-", "sec-"))
