"""Reading what people saved, and writing without losing anything."""

import codecs
import hashlib
import json
import os
import re
import secrets
import stat
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from pytest_cdp.base.errors import FileFormatError

StrPath = str | os.PathLike[str]

_MAX_NAME = 100
_TRIES = 20
_UNSAFE = r"[^A-Za-z0-9_.,=+\[\]-]+"
_WINDOWS_DEVICE = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)"


def read_text(path: StrPath, origin: str | None = None) -> str:
    """Read a file as editors save it: UTF-8, or UTF-16 with a BOM, with any line ends.

    Errors call it `origin`, if that is given.
    """
    name = origin or path
    data = Path(path).read_bytes()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        at_end = error.reason in ("unexpected end of data", "truncated data")
        problem = "not UTF-8, or cut short" if at_end else "not UTF-8"
        raise FileFormatError(f"{name}, line {line}: {problem}. Save the file as UTF-8.") from None
    if "\0" in text:
        raise FileFormatError(f"{name} is not UTF-8 text. Save the file as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str) -> Any:
    """Raises ValueError with the cause, in words that can follow a file's name."""
    if not text.strip():
        raise ValueError("it is empty")
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except json.JSONDecodeError as error:
        before, rest = text[: error.pos].rstrip(), text[error.pos :].strip()
        cause = error.msg.removesuffix(" at")
        if rest.startswith(("//", "/*", "#")):
            cause = "JSON has no comments"
        elif rest.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            cause = "a merge conflict is left here"
        elif re.match(r",\s*[]}]", before[-1:] + rest) or re.match(r",\s*[]}]", rest):
            cause = "JSON allows no comma after the last item"
        elif before.lstrip().startswith(("{", "[")) and _is_last_word(rest, cause):
            cause = "it is cut short"
        raise ValueError(f"line {error.lineno}, column {error.colno}: {cause}") from None


def _is_last_word(rest: str, cause: str) -> bool:
    if cause == "Extra data":
        return False
    return cause.startswith("Unterminated") or bool(re.fullmatch(r"[\w.+-]*", rest))


def composed(text: str) -> str:
    """For comparing: some systems save an accent apart from its letter, which looks the same."""
    return unicodedata.normalize("NFC", text)


def spelled_like(stored: str, now: str) -> str:
    """`stored`, with no line that differs from one of `now` only in how accents are encoded."""
    if composed(stored) == composed(now):
        return now
    spellings = {composed(line): line for line in now.split("\n")}
    return "\n".join(spellings.get(composed(line), line) for line in stored.split("\n"))


def write_atomically(path: StrPath, content: str | bytes, *, private: bool = False) -> Path:
    """Replace a file in one step, so that a reader or a crash never finds half of it.

    A symbolic link stays, and the file that it leads to is replaced.
    """
    data = content.encode() if isinstance(content, str) else content
    if _must_stay(Path(path)):
        with open(path, "wb") as file:
            if private and os.path.isfile(path):
                os.chmod(path, 0o600)
            file.write(data)
    else:
        target = Path(os.path.realpath(path))
        _with_folder(target, lambda: _replace(target, data, private))
    return Path(path)


def _must_stay(path: Path) -> bool:
    """A pipe, a device, a descriptor's name and a hard link would not survive being replaced."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return False
    names_a_descriptor = re.match(r"/dev/(fd/|std)|/proc/", os.path.abspath(path))
    return bool(names_a_descriptor) or not stat.S_ISREG(status.st_mode) or status.st_nlink > 1


def append_text(path: Path, text: str) -> None:
    """In one write, so that two processes' entries do not mix."""

    def append() -> None:
        with path.open("ab") as file:
            file.write(text.encode())

    _with_folder(path, append)


def _with_folder(file: Path, write: Callable[[], None]) -> None:
    """Another run that tidies up may remove the folder between our making and using it."""
    for _ in range(_TRIES):
        with suppress(FileNotFoundError, FileExistsError):
            file.parent.mkdir(parents=True, exist_ok=True)
            return write()
    file.parent.mkdir(parents=True, exist_ok=True)
    return write()


def _replace(target: Path, data: bytes, private: bool) -> None:
    draft = target.with_name(f".pytest-cdp-{secrets.token_hex(6)}.tmp")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666)
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def file_name_for(name: str) -> str:
    """A name that every file system takes, and that no other input gives.

    Capitals get a digest too, since macOS and Windows would take `A` and `a` for one file.
    """
    safe = re.sub(_UNSAFE, "_", name)[:_MAX_NAME].strip(".")
    if re.match(_WINDOWS_DEVICE, safe):
        safe = "_" + safe
    if safe and safe.lower() == name:
        return safe
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()
    return f"{safe}~{digest[:10]}"
