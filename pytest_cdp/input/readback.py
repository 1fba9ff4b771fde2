"""Whether a field holds what it was given.

Formatting may add punctuation, a unit and a fixed prefix. It may not change the number or the
letters, other than their case.
"""

import re
import unicodedata
from decimal import Decimal

_SEPARATORS = re.compile(r"[\s\-().,/:+_\u200b-\u200f\ufeff]")
_SPACING = re.compile(r"[\s'’]")
# From the first digit to the last, without the 2 of "m2".
_FIGURES = re.compile(r"(\D*?)((?:(?<![^\W\d])[.,])?\d(?:.*?\d)??)(\D*|\s?[^\W\d]+[23])", re.DOTALL)
_BARE_AFFIX = re.compile(r"[\s$€£¥₹%\-−]*")
_DATE_PLACEHOLDER = re.compile(r"\b([^\W\d_])\1{1,3}\b")
_COUNTRY_CODE = re.compile(r"^\W*\+\d{1,4}")
_SHORTEST_PHONE_NUMBER = 7
# An editor scrolls to the caret, so it draws at least so much of the end of a text.
_TAIL = 20


def holds_exactly(given: str, value: str, before: str) -> bool:
    """After replacing `before` with `given`."""
    if value.split() == given.split():
        return True
    if not given.strip():
        return _is_blank(value, before) or _is_empty_amount(value, before)
    wanted, held, old = _essence(given), _essence(value), _essence(before)
    # What comes back in front of a number is its prefix, if it is letters or ends in a hyphen.
    prefix = wanted.isdigit() and (old.isalpha() or before.endswith("-"))
    fixed = prefix or _is_blank(before, before)
    if not fixed and held in (old + wanted, wanted + old):
        return False
    if (same := _is_same_amount(given, value)) is not None:
        return same
    if not wanted or given.startswith(value):
        return False
    if _lost_separators(given, value):
        return False
    around = _around(given, value)
    return (
        around is not None and _is_prefix(around[0], given, before) and _is_unit(around[1], given)
    )


def may_be_other_text(given: str, value: str) -> bool:
    """Whether `value` has more than punctuation and a unit of one word, as "Flat 12" has for "12".

    If the field held that before, the text alone cannot tell a mask from a refusal.
    """
    around = _around(given, value) if _essence(given) else None
    if around is None or _is_empty_amount(value, value):
        return False
    prefix, suffix = around
    is_unit = given.rstrip()[-1].isdigit() and re.fullmatch(r"[\d\W]*\w*\W*", suffix)
    return bool(_letters(prefix).strip("0") or (_letters(suffix) and not is_unit))


def gained(typed: str, value: str, before: str) -> bool:
    """After typing at the caret, which may have been anywhere, or on a selection."""
    if typed.strip() and value == before:
        return _essence(value) == _essence(typed) or holds_exactly(typed, value, "")
    if not _essence(typed) or holds_exactly(typed, value, before):
        return True
    if not before and (_is_same_amount(typed, value) is False or _lost_separators(typed, value)):
        return False
    return _essence(typed) in _essence(value)


def lost_words(before: str, value: str) -> bool:
    """After typing at the end. Masks rearrange digits as more come, so only words must stay."""
    old = _essence(before)
    return old.isalpha() and not _is_blank(before, before) and old not in _essence(value)


def shared_among_boxes(given: str, joined: str) -> bool:
    return _essence(given) == _essence(joined)


def draws_a_part(given: str, drawn: str, room_in_lines: float) -> bool:
    """For an editor that is tall enough for all lines, and draws only those that are in view."""
    lines = given.splitlines()
    remaining = (line.split() for line in lines)
    shown = [line.split() for line in drawn.splitlines() if line.strip()]
    return bool(shown) and room_in_lines >= len(lines) and all(each in remaining for each in shown)


def shows_the_end(given: str, drawn: str) -> bool:
    """For an editor whose text can only be seen, among line numbers and in any order of lines."""
    lines = [essence for line in given.splitlines() if (essence := _essence(line))]
    return not lines or lines[-1][-_TAIL:] in _essence(drawn)


def still_holds(before: str, given: str, value: str) -> bool:
    """Whether the text that was to be replaced is still there."""
    old = _essence(before)
    return bool(old) and old in _essence(value) and old not in _essence(given)


def _essence(text: str) -> str:
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", text)).casefold()


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _is_blank(value: str, before: str) -> bool:
    """Whether `value` is what a mask that held `before` shows for no text."""
    left = _DATE_PLACEHOLDER.sub("", value) if re.search(r"\w[-./:]\w", value) else value
    left = _letters(_COUNTRY_CODE.sub("", left))
    if not left:
        return not _COUNTRY_CODE.match(value) or len(_letters(value)) <= 3
    looks_fixed = "__" in value or value.startswith(" ") or value.rstrip()[-1] in "-:/#@"
    if looks_fixed and not any(map(str.isdigit, left)):
        return left in re.sub(r"\d", "", _letters(before))
    if looks_fixed:
        # One digit is a trunk prefix, as in "8 (___)". More are what is left of the old number.
        return len(left) == 1 and "__" in value and before.startswith(value.partition("_")[0])
    # The number has gone, and its unit has stayed.
    return left != _letters(before) and left == re.sub(r"\d", "", _letters(before))


def _is_empty_amount(value: str, before: str) -> bool:
    """Some masks show "$ 0.00" for no text. A bare 0 is a number that the page has put there."""
    now, old = _FIGURES.fullmatch(value), _FIGURES.fullmatch(before)
    if not (now and old and (now[1] + now[3]).strip()):
        return False
    return _amounts(now[2]) == {0} and now.group(1, 3) == old.group(1, 3)


def _around(given: str, value: str) -> tuple[str, str] | None:
    """What `value` has before and after `given`, which it may have punctuated."""
    text = unicodedata.normalize("NFKC", value).casefold()
    places = [index for index, each in enumerate(text) if not _SEPARATORS.match(each)]
    wanted = _essence(given)
    if wanted.isalnum():
        places = [index for index in places if text[index].isalnum()]
    start = "".join(text[index] for index in places).rfind(wanted)
    if start < 0:
        return None
    return text[: places[start]], text[places[start + len(wanted) - 1] + 1 :]


def _is_prefix(prefix: str, given: str, before: str) -> bool:
    if not _letters(prefix):
        return True
    numeric = _letters(given)[:1].isdigit()
    if not any(map(str.isdigit, prefix)):
        return numeric or not prefix.rstrip()[-1].isalnum()
    if _COUNTRY_CODE.match(prefix) and len(_letters(prefix)) <= 4:
        return True
    # Digits are a prefix only if they stand apart, and not as thousands or a whole part do.
    apart = not prefix[-1].isalnum() and prefix[-1] not in ".,"
    known = before.casefold().startswith(prefix.rstrip(" (")) or prefix[0].isalpha()
    return apart and (known or len(_letters(given)) >= _SHORTEST_PHONE_NUMBER)


def _is_unit(suffix: str, given: str) -> bool:
    if not _letters(suffix):
        return True
    after_a_number = given.rstrip()[-1].isdigit()
    return not any(map(str.isdigit, suffix)) and (after_a_number or suffix[0] in "@./")


def _lost_separators(given: str, value: str) -> bool:
    """Separators only decorate a phone or card number. In words they count."""
    mostly_digits = 2 * sum(map(str.isdigit, given)) >= len(_essence(given))
    had, has = (len(_SEPARATORS.findall(" ".join(text.split()))) for text in (given, value))
    return has < had and not mostly_digits


def _is_same_amount(given: str, value: str) -> bool | None:
    """None if the two are to be compared as text, as codes, dates and phone numbers are."""
    ours, theirs = _FIGURES.fullmatch(given.strip()), _FIGURES.fullmatch(value.strip())
    if not (ours and _BARE_AFFIX.fullmatch(ours[1] + ours[3]) and (asked := _amounts(ours[2]))):
        return None
    whole = bool(re.fullmatch(r"[\d\s]+", ours[2]))
    if not (theirs and (held := _amounts(theirs[2]))):
        return None if whole and not _is_negative(ours[1]) else False
    dialled = _COUNTRY_CODE.match(value) or re.fullmatch(r"\d+( \d+)+", theirs[2])
    if whole and dialled and not asked & held:
        return None if len(_letters(given)) >= _SHORTEST_PHONE_NUMBER else False
    if whole and re.match(r"0\d", ours[2]) and _letters(ours[2]) != _letters(theirs[2]):
        return False  # The zeros at the start of a code count.
    if re.fullmatch(r"\d*\.\d+", ours[2]) and ours[2] != theirs[2]:
        asked = {Decimal(ours[2])}
    return bool(asked & held) and _is_negative(ours[1]) == _is_negative(theirs[1])


def _is_negative(prefix: str) -> bool:
    """A hyphen after letters, as in "INV-12", is no sign."""
    return bool(re.search(r"(?<![^\W\d])[-−]", prefix))


def _amounts(figures: str) -> set[Decimal]:
    """What it can mean as an amount, with a point or with a comma before the fraction."""
    found = set()
    for point, comma in (".,", ",."):
        grouped = _SPACING.sub(comma, figures)
        thousands = rf"[1-9]\d{{0,2}}(?:[{comma}]\d{{2,3}})*[{comma}]\d{{3}}"
        if re.fullmatch(rf"(?:{thousands}|\d*)(?:[{point}]\d+)?", grouped):
            found.add(Decimal(grouped.replace(comma, "").replace(point, ".")))
    return found
