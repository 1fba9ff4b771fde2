"""URL globs, by Playwright's rules.

`*` stops at a slash and `**` does not, `{a,b}` is either, and a backslash escapes. `?`, `[` and `]`
stand for themselves. A glob is first resolved and normalised as a browser would a URL.
"""

import functools
import re
from contextlib import suppress
from urllib.parse import quote, urljoin

_TOKEN = re.compile(r"\\.|(?<=/)\*{2,}/|\*+|%[0-9A-Fa-f]{2}|.", re.DOTALL)
_WHOLE = re.compile(r"([^/?#]*)://([^/?#]*)(.*)", re.DOTALL)
_OPAQUE = re.compile(r"(about|blob|chrome|data|file):", re.IGNORECASE)
_DEFAULT_PORTS = {"http": ":80", "ws": ":80", "https": ":443", "wss": ":443"}


@functools.lru_cache
def glob_pattern(glob: str, base_url: str | None) -> re.Pattern[str]:
    """Raises ValueError for braces that do not pair up."""
    parts, in_group = [], False
    for token in _TOKEN.findall(_resolved(glob, base_url)):
        if token in "{}":
            if in_group == (token == "{"):
                raise ValueError(f"The braces of the glob {glob!r} are nested or unmatched.")
            in_group = not in_group
            parts.append("(?:" if in_group else ")")
        else:
            parts.append("|" if token == "," and in_group else _pattern_of(token))
    if in_group:
        raise ValueError(f"The glob {glob!r} has a {{ that is never closed.")
    return re.compile("".join(parts), re.DOTALL)


def _pattern_of(token: str) -> str:
    if token.startswith("*"):
        return "[^/]*" if token == "*" else "(?:.+/)?" if token.endswith("/") else ".*"
    if token.startswith("%") and len(token) == 3:
        return f"(?i:{token})"
    character = token[-1]
    # A browser encodes these in some parts of a URL, and leaves them in others.
    if not character.isascii() or character in " \"'<>`{}^|":
        return f"(?:{re.escape(character)}|(?i:{quote(character, errors='replace')}))"
    return re.escape(character)


def _resolved(glob: str, base_url: str | None) -> str:
    if glob.startswith("*") or _OPAQUE.match(glob):
        return glob
    if re.match(r"[\w.-]+:\d+(/|$)", glob):
        glob = f"http://{glob}"
    elif base_url and not _WHOLE.fullmatch(glob):
        # urljoin would drop a "?" or a "#" that nothing follows.
        glob = (
            urljoin(base_url, glob + "_")[:-1]
            if glob.endswith(("?", "#"))
            else urljoin(base_url, glob)
        )
    if not (whole := _WHOLE.fullmatch(glob)):
        return glob
    scheme, host, rest = whole[1].lower(), whole[2].lower(), whole[3]
    if not host.isascii():
        with suppress(UnicodeError):
            host = host.encode("idna").decode()
    host = host.removesuffix(_DEFAULT_PORTS.get(scheme, ""))
    # An empty path is "/", unless the host ends in a wildcard that can cover any path.
    has_path = rest.startswith("/") or host.endswith("**")
    path, *tail = re.split(r"(?=[?#])", rest if has_path else "/" + rest, maxsplit=1)
    if {".", ".."} & set(path.split("/")):
        path = urljoin("/", path)
    return f"{scheme}://{host}{path}{''.join(tail)}"
