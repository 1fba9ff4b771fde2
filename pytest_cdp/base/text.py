"""Making text from pages safe to print, and matching it."""

import re
from collections.abc import Collection, Iterable

TextMatch = str | re.Pattern[str]

# Controls, line separators, lone surrogates, and the marks that reorder or hide text.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
_SHORT_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t"}


def printable(text: str) -> str:
    """Escape whatever could end a line, steer a terminal or fail to encode."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda m: _SHORT_ESCAPES.get(m[0]) or f"\\u{ord(m[0]):04x}", text)


def quote(text: str) -> str:
    """Write text as a JSON string that leaves readable characters as they are."""
    return '"' + printable(text.replace("\\", "\\\\").replace('"', '\\"')) + '"'


def shorten(text: str, limit: int = 80) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def squash(text: str) -> str:
    """Collapse white space, as a reader does."""
    return " ".join(text.replace("\u00ad", "").replace("\u200b", "").split())


def without_glyphs(text: str) -> str:
    """Drop the private use characters, with which an icon font draws and which read as nothing."""
    return text if text.isascii() else re.sub("[\ue000-\uf8ff\U000f0000-\U0010ffff]", "", text)


def indent(text: str) -> str:
    return "\n".join("  " + line for line in text.split("\n"))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def describe_match(wanted: TextMatch) -> str:
    return quote(wanted) if isinstance(wanted, str) else f"/{printable(wanted.pattern)}/"


def text_matches(wanted: TextMatch, text: str, *, exact: bool = False) -> bool:
    """A pattern is searched for. A string is a caseless part, or with `exact` the whole."""
    if not isinstance(wanted, str):
        return wanted.search(text) is not None
    if exact:
        return squash(wanted) == squash(text)
    return squash(wanted).lower() in squash(text).lower()


def nearest(given: str, known: Iterable[str]) -> str | None:
    """The known name that a misspelt one was most likely meant to be."""
    import difflib  # pytest loads this module in every run, and few need it.

    by_lower_case = {name.lower(): name for name in known}
    near = difflib.get_close_matches(given.lower(), by_lower_case, n=1)
    return by_lower_case[near[0]] if near else None


def did_you_mean(
    given: str, known: Collection[str], otherwise: str | None = None, *, quoted: bool = False
) -> str:
    """The end of a message about an unknown name: the nearest known one, or else all of them."""
    if near := nearest(given, known):
        return f" Did you mean {near!r}?" if quoted else f" Did you mean {near}?"
    return f" There are: {', '.join(known)}." if otherwise is None else otherwise
