"""Whose rules the running step follows, for the layers that know no tab."""

from contextvars import ContextVar

as_playwright: ContextVar[bool] = ContextVar("as_playwright", default=False)
"""Each step sets it from its tab."""
