"""A text or a Python pattern, as our script takes it."""

import re

from pytest_cdp.base.text import TextMatch
from pytest_cdp.cdp.connection import JSON

_WORD = r"\p{L}\p{N}_"
_EDGE = rf"(?:(?<=[{_WORD}])(?![{_WORD}])|(?<![{_WORD}])(?=[{_WORD}]))"
# In Python these know every alphabet, and in JavaScript only ASCII.
_UNICODE = {
    r"\w": f"[{_WORD}]",
    r"\W": f"[^{_WORD}]",
    r"\d": r"\p{Nd}",
    r"\D": r"\P{Nd}",
    r"\b": _EDGE,
    r"\B": f"(?!{_EDGE})",
}
_UNICODE_IN_SET = {r"\w": _WORD, r"\d": r"\p{Nd}", r"\D": r"\P{Nd}"}
_RESPELT = {r"\A": "(?<![^])", r"\Z": "(?![^])", "(?P<": "(?<", "{": r"\{", "}": r"\}", "]": r"\]"}
_TOKEN = re.compile(
    r"\\U\w{8}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?[aiLmsux]+\)|\(\?#[^)]*\)|\(\?P=\w+\)|\(\?P<"
    r"|\{(?:\d+|\d*,\d*)\}|.",
    re.DOTALL,
)
_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}


def script_matcher(wanted: TextMatch, exact: bool = False) -> JSON:
    if isinstance(wanted, str):
        return {"text": wanted, "exact": exact}
    if not isinstance(wanted, re.Pattern):
        raise TypeError(f"Give a string or a compiled pattern to match, not {wanted!r}.")
    flags = "".join(letter for letter, bit in _FLAGS.items() if wanted.flags & bit)
    source, written = _translated(wanted), wanted.pattern
    return {"source": source, "flags": f"{flags}u", "written": written, "translated": True}


def _translated(pattern: re.Pattern[str]) -> str:
    """What JavaScript has no form for is left as it is, and is then refused in the page."""
    unicode, verbose = not pattern.flags & re.ASCII, pattern.flags & re.VERBOSE
    parts, in_comment = [], False
    for token in _TOKEN.findall(pattern.pattern):
        in_comment = bool(verbose) and (token == "#" or (in_comment and token != "\n"))
        if in_comment or (verbose and token.isspace()) or re.match(r"\(\?(#|[a-zL]+\))", token):
            continue
        if token[0] == "[":
            parts.append(_translated_set(token, unicode))
        elif token.startswith("(?P="):
            parts.append(rf"\k<{token[4:-1]}>")
        elif token.startswith("{,"):
            parts.append("{0" + token[1:])
        else:
            parts.append((unicode and _UNICODE.get(token)) or _RESPELT.get(token) or _plain(token))
    return "".join(parts)


def _translated_set(token: str, unicode: bool) -> str:
    opening = "[^" if token.startswith("[^") else "["
    members = re.findall(r"\\U\w{8}|\\.|.", token[len(opening) : -1], re.DOTALL)
    known = {"]": r"\]"} | (_UNICODE_IN_SET if unicode else {})
    return opening + "".join(known.get(each) or _plain(each) for each in members) + "]"


def _plain(token: str) -> str:
    """Python lets any punctuation be escaped, and JavaScript only some."""
    if token.startswith(r"\U"):
        return rf"\u{{{token[2:]}}}"
    escaped = token[0] == "\\" and not (token[1].isascii() and token[1].isalnum())
    return rf"\u{{{ord(token[1]):x}}}" if escaped else token
