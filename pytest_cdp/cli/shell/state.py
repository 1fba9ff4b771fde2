"""What the page commands remember between calls, in a private folder for each port."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pytest_cdp.base import clock
from pytest_cdp.base.errors import FileFormatError, WaitTimeout
from pytest_cdp.base.files import read_text, write_atomically
from pytest_cdp.base.posix import require_posix, try_lock

_NONCE_BYTES = 16


class StateFolder:
    def __init__(self, port: int) -> None:
        require_posix()
        home = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
        self.path = Path(home, "pytest-cdp", str(port))

    @contextmanager
    def locked(self, seconds: float) -> Iterator[None]:
        """Two calls at once must not give one ref to two elements."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        deadline = clock.now() + seconds
        with (self.path / "lock").open("w") as lock:
            while not try_lock(lock.fileno()):
                if clock.now() > deadline:
                    raise WaitTimeout(
                        f"Another command has been using port {self.path.name} for "
                        f"{seconds:g} s. Try again once it has ended."
                    )
                time.sleep(0.02)
            yield

    def read(self, name: str) -> dict[str, Any]:
        try:
            data = json.loads(read_text(self.path / name))
        except FileNotFoundError:
            return {}
        except ValueError:
            data = None
        if not isinstance(data, dict):
            raise self.damaged(name)
        return data

    def write(self, name: str, data: dict[str, Any]) -> None:
        write_atomically(self.path / name, json.dumps(data), private=True)

    def remove(self, name: str) -> None:
        (self.path / name).unlink(missing_ok=True)

    def damaged(self, name: str) -> FileFormatError:
        return FileFormatError(f"{self.path / name} is damaged. Delete it, and try again.")


def obscure(passwords: dict[str, bool], key: str) -> str:
    """Typed passwords, obscured so that they do not lie in a file as text.

    A later call must know them to mask them. The key is the browser's socket URL, which is gone
    when the browser ends. Until then, anyone who can reach the DevTools port can ask for it.
    """
    nonce = os.urandom(_NONCE_BYTES)
    return (nonce + _masked(json.dumps(passwords).encode(), key, nonce)).hex()


def reveal(obscured: str, key: str) -> dict[str, bool]:
    """Empty for what was obscured in another browser's life."""
    data = bytes.fromhex(obscured)
    try:
        passwords = json.loads(_masked(data[_NONCE_BYTES:], key, data[:_NONCE_BYTES]))
    except ValueError:
        return {}
    return passwords if isinstance(passwords, dict) else {}


def _masked(data: bytes, key: str, nonce: bytes) -> bytes:
    stream = hashlib.shake_256(nonce + key.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, stream, strict=True))
