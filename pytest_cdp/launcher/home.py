"""What a browser's scratch HOME gets from the user's real one, and what its new profile holds."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

_XDG_DEFAULTS = {
    "XDG_CACHE_HOME": ".cache",
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
}
# With the cache, or every start would read all of those fonts again.
_FONTS = (
    ("HOME", ".fonts"),
    ("HOME", ".fonts.conf"),
    ("XDG_DATA_HOME", "fonts"),
    ("XDG_CONFIG_HOME", "fontconfig"),
    ("XDG_CACHE_HOME", "fontconfig"),
)
_CERTIFICATES = (("HOME", ".pki/nssdb"), ("XDG_DATA_HOME", "pki/nssdb"))
# Debian's full Chromium blocks third-party cookies, and the headless shell does not.
_PREFERENCES = {"profile": {"cookie_controls_mode": 0}}


def furnish(home: Path) -> None:
    """The browser has no XDG variables, so it looks in their default places under `home`."""
    for variable, name in (*_FONTS, *_CERTIFICATES):
        default = _XDG_DEFAULTS.get(variable, "")
        theirs = Path(os.environ.get(variable) or os.path.expanduser(f"~/{default}"), name)
        ours = home / default / name
        # What we may not read, the user's own browser could not read either.
        with suppress(OSError):
            if theirs.exists():
                ours.parent.mkdir(parents=True, exist_ok=True)
                if (variable, name) in _CERTIFICATES:
                    # A copy, since Chromium writes to that database.
                    shutil.copytree(theirs, ours)
                else:
                    ours.symlink_to(theirs.absolute())
    preferences = home / "profile" / "Default" / "Preferences"
    preferences.parent.mkdir(parents=True, exist_ok=True)
    preferences.write_text(json.dumps(_PREFERENCES))
