"""Reading what people saved, and writing without losing anything."""

import codecs
import hashlib
import os
import re
import secrets
from pathlib import Path

from pytest_cdp.base.errors import FileFormatError

StrPath = str | os.PathLike[str]

_MAX_NAME = 100
_UNSAFE = r"[^A-Za-z0-9_.,=+\[\]-]+"
_WINDOWS_DEVICE = r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)"


def read_text(path: StrPath) -> str:
    """Read a file as editors save it: UTF-8, or UTF-16 with a BOM, with any line ends."""
    data = Path(path).read_bytes()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileFormatError(f"{path}, line {line}: not UTF-8. Save the file as UTF-8.") from None
    if "\0" in text:
        raise FileFormatError(f"{path} is not UTF-8 text. Save the file as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: StrPath, content: str | bytes, *, private: bool = False) -> Path:
    """Replace a file in one step, so that a reader or a crash never finds half of it."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".pytest-cdp-{secrets.token_hex(6)}.tmp")
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666)
    try:
        with open(descriptor, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return target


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
