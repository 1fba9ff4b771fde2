"""Whose rules the running step follows, for the layers that know no tab."""

from contextvars import ContextVar

from pytest_cdp.base.parsers import Seconds

as_playwright: ContextVar[bool] = ContextVar("as_playwright", default=False)
"""Each step sets it from its tab."""

# Every wait of the engine has a deadline, so "no limit" is one that no test lives to see.
NO_LIMIT = Seconds(20 * 24 * 3600)
