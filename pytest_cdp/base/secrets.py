"""Passwords and other credentials, and taking them out of whatever we write."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any
from urllib.parse import quote_from_bytes

from pytest_cdp.base.text import shorten

MASK = "***"

# A shorter one counts only as a word of its own, or it would eat parts of other words.
_SAFE_ANYWHERE = 6
# This much of a secret's start is recognised where a text was cut in the middle of it.
_SHORTEST_START = 2
_CUT = r"(?:[%\\&][\w#%]{0,8})?(?=…)"

_TOKEN_NAME = (
    r"(?:[\w.-]*[_.-])?(?:(?:access|auth|id|refresh|session|api|csrf)?token|(?:client)?secret"
    r"|pass(?:word|wd)|pwd|api[_-]?key|(?:access|secret|private)[_-]?key|sig(?:nature)?|jwt"
    r"|credentials?|j?sessionid|sid)|key|code|auth|authorization|pass|pw|otp"
)
# A space, a quote or a backslash ends a URL that stands in a message or in JSON.
_URL_PASSWORD = re.compile(r"""(://[^/\s:?#"'\\]*:)[^/\s?#"\\]+(?=@)""")
_VALUE = r"""[^&#\s"'<>\\]"""
# %26 is a part of an ordinary value, but ends one in a URL that is itself a parameter of another.
_URL_TOKEN = re.compile(
    rf"([?&#;](?:{_TOKEN_NAME})=){_VALUE}+"
    rf"|((?:[?&#;]|%3F|%26)(?:{_TOKEN_NAME})(?:=|%3D))(?:(?!%26){_VALUE})+",
    re.IGNORECASE,
)
_JSON_TOKEN = re.compile(
    rf"""("(?!(?:key|code)")(?:{_TOKEN_NAME})"\s*:\s*")(?:[^"\\]|\\.)+""", re.IGNORECASE
)


def masked_url(url: str, limit: int | None = None) -> str:
    """With no password and no token. Give `limit` here: once it is cut, they may not be found."""
    masked = _URL_TOKEN.sub(rf"\1\2{MASK}", _URL_PASSWORD.sub(rf"\1{MASK}", url))
    return masked if limit is None else shorten(masked, limit)


def masked_body(text: str) -> str:
    """A request's or a response's, with no value in a form or in JSON that is named as a secret."""
    return _JSON_TOKEN.sub(rf"\1{MASK}", masked_url(f"?{text}")[1:])


def names_a_token(name: str) -> bool:
    """Whether a parameter or a header of this name usually holds a credential."""
    return bool(re.fullmatch(_TOKEN_NAME, name, re.IGNORECASE))


def is_ordinary(text: str) -> bool:
    """Whether any page might say this of its own accord: it is one word, or a short number."""
    is_word = text.isalpha() and (text.islower() or text.isupper() or text.istitle())
    return (is_word and len(text) < 16) or (text.isdecimal() and len(text) < 7)


class Secrets:
    """`browser.secrets`: the passwords that were typed, and a way to take them out of a text."""

    def __init__(self) -> None:
        self._is_public: dict[str, bool] = {}
        self._credentials: set[str] = set()
        self._patterns: dict[tuple[bool, bool], re.Pattern[str] | None] = {}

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

    def add_credentials(self, values: Iterable[str]) -> None:
        """Mask these too, such as an API key from a setting, but never in an outline."""
        self._credentials.update(filter(str.strip, values))
        self._patterns.clear()

    def scrub(self, text: str, *, keep_public: bool = False, keep_credentials: bool = False) -> str:
        """The text with `***` for each password, also where that is URL-, JSON- or HTML-encoded.

        `keep_public` is for a page's own text. It leaves what pages may well say anyway: a password
        that is public, or is an ordinary word. `keep_credentials` leaves all that was not typed:
        what `add_credentials` was given, and the passwords and tokens in URLs.
        """
        keep_credentials |= keep_public
        if (mode := (keep_public, keep_credentials)) not in self._patterns:
            self._patterns[mode] = self._pattern(*mode)
        if pattern := self._patterns[mode]:
            text = pattern.sub(MASK, text)
        return text if keep_credentials else masked_url(text)

    def scrub_json(self, data: Any, **how: bool) -> Any:
        """A copy of JSON data with every string scrubbed."""
        if isinstance(data, dict):
            return {key: self.scrub_json(value, **how) for key, value in data.items()}
        if isinstance(data, list | tuple):
            return [self.scrub_json(each, **how) for each in data]
        return self.scrub(data, **how) if isinstance(data, str) else data

    def _pattern(self, keep_public: bool, keep_credentials: bool) -> re.Pattern[str] | None:
        hidden = set() if keep_credentials else set(self._credentials)
        for password, public in self._is_public.items():
            if not (keep_public and (public or is_ordinary(password))):
                hidden.add(password)
        longest_first = sorted(hidden, key=len, reverse=True)
        sources = [_spellings(each, may_be_cut=not keep_public) for each in longest_first]
        return re.compile("|".join(sources)) if sources else None


def _spellings(secret: str, *, may_be_cut: bool) -> str:
    """Many texts are cut as they arrive, which can be before the password in them is typed."""
    characters = list(map(_spellings_of_character, secret))
    if may_be_cut:
        characters[_SHORTEST_START:] = [f"(?:{c}|{_CUT})" for c in characters[_SHORTEST_START:]]
    source = "".join(characters)
    if len(secret) >= _SAFE_ANYWHERE and not is_ordinary(secret):
        return source
    return rf"(?:(?<![^\W_])|(?<=%[0-9A-F]{{2}})|(?<=\\[nrt])){source}(?![^\W_])"


def _spellings_of_character(character: str) -> str:
    if character.isascii() and character.isalnum():
        return character
    utf8, utf16 = (character.encode(name, "surrogatepass") for name in ("utf-8", "utf-16-be"))
    # A form on a page that names no encoding is sent in this one.
    legacy = character.encode("cp1252", "xmlcharrefreplace")
    ways = [
        re.escape(escape(character)),
        "(?i:" + "".join(f"%(?:25)?{byte:02x}" for byte in utf8) + ")",
        f"(?i:{quote_from_bytes(legacy, safe='')})" if not character.isascii() else "",
        "(?i:" + "".join(rf"\\+u{unit}" for unit in utf16.hex(" ", 2).split()) + ")",
        f"&#{ord(character)};",
        {" ": r"\+|%2[Bb]|\s", "\t": r"\\+t", "\n": r"\\+n"}.get(character, ""),
        rf"\\{{0,3}}{re.escape(character)}",
    ]
    return f"(?:{'|'.join(filter(None, ways))})"
