"""Whether what a page has is what an assertion was given."""

import functools
import math
import re
from dataclasses import dataclass
from datetime import datetime

from pytest_cdp.base.text import TextMatch, squash

_SPACE_IN_JAVASCRIPT = re.compile(r"(?:(?![\x1c-\x1f\x85])[\s\ufeff])+")
_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|.", re.DOTALL)


@dataclass(frozen=True)
class Comparison:
    as_playwright: bool
    """Playwright compares in the page, and so by JavaScript's idea of patterns and of space."""
    ignore_case: bool = False

    def exactly(self, wanted: TextMatch, now: str) -> bool:
        """A string is all of it, and a pattern is somewhere in it."""
        if isinstance(wanted, str):
            return wanted.lower() == now.lower() if self.ignore_case else wanted == now
        flags = wanted.flags | (re.IGNORECASE if self.ignore_case else 0)
        source = _as_in_javascript(wanted) if self.as_playwright else wanted.pattern
        return re.search(source, now, flags) is not None

    def as_text(self, wanted: TextMatch, now: str, *, whole: bool = True) -> bool:
        """With white space collapsed, though Playwright tries a pattern on the text as it is."""
        if not isinstance(wanted, str):
            spellings = [now] if self.as_playwright else [now, squash(now)]
            return any(self.exactly(wanted, each) for each in spellings)
        if self.as_playwright:
            wanted, now = self._normalised(wanted), self._normalised(now)
            return wanted == now if whole else wanted in now
        pattern = re.compile(re.escape(squash(wanted)), re.IGNORECASE if self.ignore_case else 0)
        return (pattern.fullmatch if whole else pattern.search)(squash(now)) is not None

    def _normalised(self, text: str) -> str:
        text = _SPACE_IN_JAVASCRIPT.sub(" ", re.sub("[\u00ad\u200b]", "", text)).strip(" ")
        return text.lower() if self.ignore_case else text


@functools.lru_cache(256)
def _as_in_javascript(pattern: re.Pattern[str]) -> str:
    """There, words and digits are ASCII, and `$` does not match before a final newline."""

    def respelt(found: re.Match[str]) -> str:
        token = found[0]
        if token == "$" and not pattern.flags & re.MULTILINE:
            return r"\Z"
        if token[0] == "[":
            members = {r"\w": "0-9A-Z_a-z", r"\d": "0-9"}
            return re.sub(r"\\.", lambda each: members.get(each[0], each[0]), token)
        return f"(?a:{token})" if re.fullmatch(r"\\[bBdDwW]", token) else token

    return _TOKEN.sub(respelt, pattern.pattern)


def same_value(wanted: object, now: object) -> bool:
    """Equal as JavaScript has it, where true is not 1 and a date is a moment."""
    if isinstance(wanted, dict) and isinstance(now, dict):
        return wanted.keys() == now.keys() and all(same_value(wanted[key], now[key]) for key in now)
    if isinstance(wanted, list | tuple) and isinstance(now, list):
        return len(wanted) == len(now) and all(map(same_value, wanted, now))
    if isinstance(wanted, datetime) and isinstance(now, datetime):
        return round(wanted.timestamp(), 3) == round(now.timestamp(), 3)
    if isinstance(wanted, float) and isinstance(now, float) and math.isnan(wanted):
        return math.isnan(now)
    return wanted == now and isinstance(wanted, bool) == isinstance(now, bool)
