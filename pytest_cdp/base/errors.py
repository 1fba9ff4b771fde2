"""An error type for each cause."""


class CDPError(Exception):
    """The base of every error that pytest-cdp raises about a browser or a page."""

    timed_out: bool = False
    """Whether it was raised because the time to try again had run out."""


class LaunchError(CDPError):
    """The browser could not be found, started or reached."""

    sandbox_denied: bool = False
    """Whether the cause is that the machine denies Chromium its sandbox."""


class NavigationError(CDPError):
    """The page could not be opened."""


class EvaluationError(CDPError):
    """A script threw in the page."""


class NotFoundError(CDPError):
    """Nothing matches."""


class MissingFileError(NotFoundError, FileNotFoundError):
    """A file to upload or to load does not exist."""


class AmbiguousError(CDPError):
    """Several things match where one was meant."""


class NotActionableError(CDPError):
    """The target exists, but the action could not or did not take effect on it."""


class StaleRefError(CDPError):
    """The node that a ref named is gone, or is no longer what it was."""


class WaitTimeout(CDPError):
    """A condition or an answer did not come before its deadline."""

    timed_out = True
    unanswered: bool = False
    """Whether Chromium itself gave no answer, as when a dialog or a script loop stops the tab."""


class NeverAppeared(WaitTimeout, NotFoundError):
    """A wait for an element ended with nothing that matches."""


class BrowserCrashed(CDPError):
    """The tab or the whole browser died."""


class TargetClosedError(CDPError):
    """The tab, frame or browser was closed."""


class TooLargeError(CDPError):
    """A page or an answer is past a limit that keeps memory and time bounded."""


class CommandError(CDPError):
    """Chromium refused a DevTools command."""


class FileFormatError(CDPError, ValueError):
    """A file or a stored text is not what it should be."""


class SettingError(CDPError, ValueError):
    """A setting is unknown, or has a value that it cannot take."""


def anew(error: CDPError) -> CDPError:
    """The same error for another caller, since one object would gather every caller's traceback."""
    return type(error)(*error.args)
