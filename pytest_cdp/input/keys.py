"""The keys of a US keyboard, as pages see them."""

import string
import sys
from typing import NamedTuple

from pytest_cdp.base.rules import as_playwright
from pytest_cdp.base.terms import terms
from pytest_cdp.base.text import did_you_mean


class Key(NamedTuple):
    key: str
    code: str
    key_code: int
    text: str = ""
    location: int = 0
    literal: bool = False
    """Shift does not change its character."""


MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}

_NAMED = {
    "Backspace": 8,
    "Tab": 9,
    "Pause": 19,
    "CapsLock": 20,
    "Escape": 27,
    "PageUp": 33,
    "PageDown": 34,
    "End": 35,
    "Home": 36,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
    "Insert": 45,
    "Delete": 46,
    "ContextMenu": 93,
    "PrintScreen": 44,
    "NumLock": 144,
    "ScrollLock": 145,
    "BrowserBack": 166,
    "BrowserForward": 167,
    "BrowserRefresh": 168,
    "AudioVolumeMute": 173,
    "AudioVolumeDown": 174,
    "AudioVolumeUp": 175,
    "MediaTrackNext": 176,
    "MediaTrackPrevious": 177,
    "MediaStop": 178,
    "MediaPlayPause": 179,
    **{f"F{number}": 111 + number for number in range(1, 25)},
}
# With NumLock on: the end of the code, the virtual key code, and the character.
_NUMBER_PAD = [
    *((str(digit), 96 + digit, str(digit)) for digit in range(10)),
    ("Multiply", 106, "*"),
    ("Add", 107, "+"),
    ("Subtract", 109, "-"),
    ("Decimal", 110, "."),
    ("Divide", 111, "/"),
    ("Equal", 187, "="),
]
_WITHOUT_NUM_LOCK = {
    "Numpad0": "Insert",
    "Numpad1": "End",
    "Numpad2": "ArrowDown",
    "Numpad3": "PageDown",
    "Numpad4": "ArrowLeft",
    "Numpad5": "Clear",
    "Numpad6": "ArrowRight",
    "Numpad7": "Home",
    "Numpad8": "ArrowUp",
    "Numpad9": "PageUp",
    "NumpadDecimal": "Delete",
}
# The code, the virtual key code, and the characters without and with Shift.
_PRINTING = [
    *((f"Key{up}", ord(up), up.lower() + up) for up in string.ascii_uppercase),
    *((f"Digit{digit}", 48 + digit, f"{digit}{up}") for digit, up in enumerate(")!@#$%^&*(")),
    ("Space", 32, "  "),
    ("Semicolon", 186, ";:"),
    ("Equal", 187, "=+"),
    ("Comma", 188, ",<"),
    ("Minus", 189, "-_"),
    ("Period", 190, ".>"),
    ("Slash", 191, "/?"),
    ("Backquote", 192, "`~"),
    ("BracketLeft", 219, "[{"),
    ("Backslash", 220, "\\|"),
    ("BracketRight", 221, "]}"),
    ("Quote", 222, "'\""),
]
_SHIFTED = {pair[0]: pair[1] for _, _, pair in _PRINTING}


def _table() -> dict[str, Key]:
    keys = {name: Key(name, name, key_code) for name, key_code in _NAMED.items()}
    # Without its text, Enter submits no form.
    keys["Enter"] = keys["\n"] = Key("Enter", "Enter", 13, "\r")
    keys["NumpadEnter"] = Key("Enter", "NumpadEnter", 13, "\r", 3)
    for name, key_code, character in _NUMBER_PAD:
        keys[f"Numpad{name}"] = Key(character, f"Numpad{name}", key_code, character, 3)
    keys["AltGraph"] = Key("AltGraph", "AltRight", 225, location=2)
    for name, key_code in (("Shift", 16), ("Control", 17), ("Alt", 18), ("Meta", 91)):
        keys[name] = keys[f"{name}Left"] = Key(name, f"{name}Left", key_code, location=1)
        keys[f"{name}Right"] = Key(name, f"{name}Right", key_code, location=2)
    keys["MetaRight"] = keys["MetaRight"]._replace(key_code=92)
    keys["ControlOrMeta"] = keys["Meta" if sys.platform == "darwin" else "Control"]
    for code, key_code, characters in _PRINTING:
        for character in characters:
            keys[character] = Key(character, code, key_code, character)
        keys[code] = keys[characters[0]]
    return keys


KEYS = _table()


def key_named(name: str) -> Key:
    if as_playwright.get():
        return _playwrights_key(name)
    if name in KEYS:
        return KEYS[name]
    if len(name) == 1 and name.isprintable():
        return Key(name, "", 0, name)
    usual = {"ctrl": "Control", "cmd": "Meta", "esc": "Escape", "return": "Enter"}
    hint = did_you_mean(
        usual.get(name.lower(), name), KEYS, f" Use {terms.get().type} for text.", quoted=True
    )
    raise ValueError(f"{name!r} is not a key.{hint}")


def _playwrights_key(name: str) -> Key:
    """Its keyboard has NumLock off, and shifts only a key that is named by its code."""
    if (key := KEYS.get("\n" if name == "\r" else name)) is None:
        raise ValueError(f'Unknown key: "{name}"')
    if name in _WITHOUT_NUM_LOCK:
        meaning = _WITHOUT_NUM_LOCK[name]
        return key._replace(key=meaning, key_code=_NAMED.get(meaning, 12), text="")
    return key._replace(literal=len(name) == 1)


def with_shift(key: Key) -> Key:
    if key.literal:
        return key
    if key.code in _WITHOUT_NUM_LOCK:
        return KEYS[key.code]
    return KEYS[_SHIFTED[key.key]] if key.key in _SHIFTED and not key.location else key


def parse_chord(chord: str) -> list[Key]:
    """The keys of `Control+Shift+a`, in order. The last may itself be `+`."""
    if chord == "+" or chord.endswith("++"):
        return [*(parse_chord(chord[:-2]) if chord != "+" else []), KEYS["+"]]
    return [key_named(name) for name in chord.split("+")]
