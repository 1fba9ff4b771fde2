"""A failure as the `error` of a reply."""

import logging

from pytest_cdp.base import errors as e

logger = logging.getLogger("pytest_cdp")


class NotAllowed(e.CDPError):
    """It is beyond what the user allowed when the server started."""


class NotOpen(e.CDPError):
    """There is no browser, or it has no tab."""


class AlreadyOpen(e.CDPError):
    """Other options would need another browser."""


class UnknownTool(e.CDPError):
    """The server has no tool of that name."""


# The first that fits counts.
CODES: dict[type[Exception], str] = {
    NotAllowed: "not_allowed",
    NotOpen: "not_open",
    AlreadyOpen: "already_open",
    UnknownTool: "unknown_tool",
    e.LaunchError: "launch_failed",
    e.NavigationError: "navigation_failed",
    e.EvaluationError: "script_failed",
    e.WaitTimeout: "timeout",
    e.NotFoundError: "not_found",
    e.AmbiguousError: "ambiguous",
    e.NotActionableError: "not_actionable",
    e.StaleRefError: "stale_ref",
    e.BrowserCrashed: "browser_crashed",
    e.TargetClosedError: "tab_closed",
    e.FileFormatError: "bad_file",
    ValueError: "bad_arguments",
    OSError: "file_error",
    e.CDPError: "failed",
    Exception: "internal_error",
}


def described(error: Exception) -> dict[str, str]:
    code = next(code for kind, code in CODES.items() if isinstance(error, kind))
    if code == "internal_error":
        logger.error("A tool failed", exc_info=error)
        return {"code": code, "message": f"{type(error).__name__}: {error}"}
    return {"code": code, "message": str(error)}
