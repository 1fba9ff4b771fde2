"""Drivers that are broken on purpose, each with the checks that must catch it."""

from suite.faults import acting, seeing, state, waiting  # noqa: F401
from suite.faults.table import FAULTS

__all__ = ["FAULTS"]
