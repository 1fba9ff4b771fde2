"""Passwords that were typed, and taking them out of whatever we write."""

import re
from html import escape
from typing import Any

MASK = "***"

# A shorter one counts only as a word of its own, or it would eat parts of other words.
_SAFE_ANYWHERE = 6


class Secrets:
    """`browser.secrets`: the passwords that were typed, and a way to take them out of a text."""

    def __init__(self) -> None:
        self._is_public: dict[str, bool] = {}
        self._patterns: dict[bool, re.Pattern[str] | None] = {}

    def __bool__(self) -> bool:
        return bool(self._is_public)

    @property
    def known(self) -> dict[str, bool]:
        """Each password, and whether it is public: the page showed it before it was typed."""
        return dict(self._is_public)

    def add(self, password: str, *, public: bool = False, grown_from: str = "") -> None:
        """Mask this password from now on. `grown_from` is what the field held before."""
        if grown_from and password.startswith(grown_from) and len(grown_from) < _SAFE_ANYWHERE:
            self._is_public.pop(grown_from, None)
        if password.strip():
            self._is_public[password] = public or self._is_public.get(password, False)
        self._patterns.clear()

    def scrub(self, text: str, *, keep_public: bool = False) -> str:
        """The text with `***` for each password, also where that is URL-, JSON- or HTML-encoded."""
        if keep_public not in self._patterns:
            hidden = [
                key for key, public in self._is_public.items() if not (public and keep_public)
            ]
            sources = [_spellings(key) for key in sorted(hidden, key=len, reverse=True)]
            self._patterns[keep_public] = re.compile("|".join(sources)) if sources else None
        pattern = self._patterns[keep_public]
        return pattern.sub(MASK, text) if pattern else text

    def scrub_json(self, data: Any) -> Any:
        """A copy of JSON data with every string scrubbed."""
        if isinstance(data, dict):
            return {key: self.scrub_json(value) for key, value in data.items()}
        if isinstance(data, list | tuple):
            return [self.scrub_json(each) for each in data]
        return self.scrub(data) if isinstance(data, str) else data


def _spellings(password: str) -> str:
    source = "".join(map(_spellings_of_character, password))
    if len(password) >= _SAFE_ANYWHERE:
        return source
    return rf"(?:(?<![^\W_])|(?<=%[0-9A-F]{{2}})){source}(?![^\W_])"


def _spellings_of_character(character: str) -> str:
    if character.isascii() and character.isalnum():
        return character
    utf8, utf16 = (character.encode(name, "surrogatepass") for name in ("utf-8", "utf-16-be"))
    ways = [
        re.escape(escape(character)),
        "(?i:" + "".join(f"%(?:25)?{byte:02x}" for byte in utf8) + ")",
        "(?i:" + "".join(rf"\\+u{unit}" for unit in utf16.hex(" ", 2).split()) + ")",
        f"&#{ord(character)};",
        {" ": r"\+|%2[Bb]|\s", "\t": r"\\+t", "\n": r"\\+n"}.get(character, ""),
        rf"\\{{0,3}}{re.escape(character)}",
    ]
    return f"(?:{'|'.join(filter(None, ways))})"
