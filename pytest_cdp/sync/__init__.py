"""The same API for plain `def` code: every name of `pytest_cdp`, with nothing to await.

The classes are made from the async ones; see facade.py.
"""

import pytest_cdp
from pytest_cdp.sync.expect import expect as expect
from pytest_cdp.sync.facade import PLAIN_CLASSES
from pytest_cdp.sync.opening import connect as connect
from pytest_cdp.sync.opening import launch as launch

globals().update({wrapper.__name__: wrapper for wrapper in PLAIN_CLASSES.values()})

__all__ = pytest_cdp.__all__


def __getattr__(name: str) -> object:
    """What has nothing to wait for, such as the errors and `Outline`, is the same in both APIs."""
    if name in __all__:
        return getattr(pytest_cdp, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
