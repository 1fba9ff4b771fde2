"""The same API for plain `def` code. Its classes are made from the async ones; see facade.py."""

from pytest_cdp.sync.facade import PLAIN_CLASSES
from pytest_cdp.sync.opening import connect as connect
from pytest_cdp.sync.opening import launch as launch

globals().update({plain.__name__: plain for plain in PLAIN_CLASSES.values()})
