"""The stored form of an outline: no refs, no ports, and placeholders for what varies."""

import re
from collections.abc import Iterable, Sequence

from pytest_cdp.outline.node import Node, rebuild

Mask = str | re.Pattern[str]

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t(?:ember)?)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?"
)
_WEEKDAY = r"(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?,? )?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_HALF_OF_DAY = r"\s?(?:[AaPp][Mm]\b|[AaPp]\.\s?[Mm]\.)"
_UNIT = r"(?:second|sec|minute|min|hour|hr|day|week|wk|month|mo|year|yr|moment)s?"
_AMOUNT = rf"(?:(?:\d+(?:\.\d+)?\s?|(?:an?|one|a few|few|several|half an?) ){_UNIT}|\d+\s?[smhdwy])"
_SPAN = (
    rf"(?:(?:about|almost|over|less than|more than) )?{_AMOUNT}(?:\.?(?:,| and)? {_AMOUNT}){{0,3}}"
)
_READY = {
    "uuid": re.compile(r"(?<![0-9a-f])[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE),
    "date": re.compile(
        r"(?<![\d.])(?:\d{4}([-/])\d\d?\1\d\d?|\d\d?/\d\d?/(?:\d\d){1,2}|\d\d?([.-])\d\d?\2\d{4})"
        rf"(?!\d)|\b{_WEEKDAY}(?:{_MONTH} {_DAY},? \d{{4}}|{_DAY} {_MONTH},? \d{{4}})\b"
    ),
    "time": re.compile(
        r"(?<![\d:])(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?!\d)"
        rf"(?:{_HALF_OF_DAY}|Z\b|(?<=:\d\d:\d\d)[+-]\d\d:?\d\d)?"
        rf"|(?<![\w:.,])(?:1[0-2]|0?[1-9])(?:\.[0-5]\d)?{_HALF_OF_DAY}"
        r"|\b(?:12 )?(?:[Nn]oon|[Mm]idnight)\b"
    ),
    "ago": re.compile(
        rf"\b(?:{_SPAN}\.? (?:ago|from now)|in {_SPAN}|(?:just|right) now|moments ago"
        r"|yesterday|today|tomorrow|(?:last|next) (?:week|month|year))(?!\w)".replace(" ", r"\s"),
        re.IGNORECASE,
    ),
}
_PLACEHOLDER = re.compile(r"(<(?:date|time|ago|uuid|port|masked)>)")
_LOOPBACK = r"localhost|127(?:\.\d{1,3}){3}|0\.0\.0\.0|\[::1\]"


def compile_masks(masks: Mask | Iterable[Mask]) -> list[tuple[re.Pattern[str], str]]:
    """Each mask's pattern and placeholder."""
    compiled = []
    for mask in [masks] if isinstance(masks, str | re.Pattern) else masks:
        if isinstance(mask, str) and mask in _READY:
            compiled.append((_READY[mask], f"<{mask}>"))
            continue
        try:
            compiled.append((re.compile(mask), "<masked>"))
        except (re.error, TypeError) as error:
            raise ValueError(
                f"The mask {mask!r} is not date, time, ago, uuid or a regular expression: {error}."
            ) from None
    return compiled


def stored_nodes(
    roots: Sequence[Node], masks: Mask | Iterable[Mask] = (), host: str = ""
) -> list[Node]:
    """`host` is the page's own; its port goes as those of loopback addresses do."""
    hosts = f"{_LOOPBACK}|{re.escape(host)}" if host else _LOOPBACK
    ports = re.compile(rf"\b({hosts}):\d{{2,5}}\b|(\[::1\]):\d{{2,5}}\b")
    replacements = compile_masks(masks)

    def masked(text: str) -> str:
        text = ports.sub(lambda match: f"{match[1] or match[2]}:<port>", text)
        for pattern, placeholder in replacements:
            # Odd parts are placeholders, which stay, so that masking twice changes nothing.
            parts = _PLACEHOLDER.split(text)
            parts[::2] = [_replace(pattern, placeholder, part) for part in parts[::2]]
            text = "".join(parts)
        return text

    def store(_depth: int, node: Node) -> list[Node]:
        node.ref = None
        node.name = masked(node.name)
        node.value = node.value and masked(node.value)
        node.url = node.url and masked(node.url)
        return [node]

    return rebuild(roots, store)


def _replace(pattern: re.Pattern[str], placeholder: str, text: str) -> str:
    return pattern.sub(lambda match: match[0] and placeholder, text)
