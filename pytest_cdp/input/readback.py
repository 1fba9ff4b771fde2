"""Whether a field holds what it was given. A mask may reformat text; it may not lose any."""

import re
import unicodedata

_SEPARATORS = re.compile(r"[\s\-().,/:+_\u200b\ufeff]")
_NUMBER = re.compile(r"-?\d*\.\d+|-\d+")
# A country code, a unit, or two decimals.
_MOST_THAT_A_MASK_ADDS = 4


def holds_exactly(given: str, value: str, before: str) -> bool:
    """After replacing `before` with `given`."""
    if value.split() == given.split():
        return True
    wanted, held, old = _essence(given), _essence(value), _essence(before)
    if not given.strip():
        return not any(character.isalnum() for character in held)
    if _same_amount(given, value):
        return True
    if not wanted or given.startswith(value) or _lost_meaning(given, value):
        return False
    if held == wanted:
        return True
    ignored = value == before
    appended = bool(old) and not before.startswith("+") and held in (old + wanted, wanted + old)
    added = len(held) - len(wanted)
    return wanted in held and added <= _MOST_THAT_A_MASK_ADDS and not (ignored or appended)


def gained(typed: str, value: str, before: str) -> bool:
    """After typing at the caret, which may have been anywhere, or on a selection."""
    if typed.strip() and value == before:
        return _essence(value) == _essence(typed)
    if not _essence(typed):
        return True
    if not before and _same_amount(typed, value):
        return True
    return _essence(typed) in _essence(value) and not (not before and _lost_meaning(typed, value))


def _essence(text: str) -> str:
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", text)).casefold()


def _lost_meaning(given: str, value: str) -> bool:
    """Separators only decorate a phone or card number. In an amount or in words they count."""
    if _NUMBER.fullmatch(given.strip()):
        return not _same_amount(given, value)
    mostly_digits = 2 * sum(map(str.isdigit, given)) >= len(_essence(given))
    had, has = (len(_SEPARATORS.findall(" ".join(text.split()))) for text in (given, value))
    return has < had and not mostly_digits


def _same_amount(given: str, value: str) -> bool:
    """With a fraction or a sign only: a whole number may be a code whose zeros count."""
    if not _NUMBER.fullmatch(given.strip()):
        return False
    digits = re.sub(r"[^\d.,-]", "", value)
    for spelling in (digits.replace(",", ""), digits.replace(".", "").replace(",", ".")):
        try:
            if float(spelling) == float(given):
                return True
        except ValueError:
            continue
    return False
