"""Prints the command of a Chromium that can show a window, or fails."""

import shlex

from pytest_cdp.base.precedence import environment_settings
from pytest_cdp.base.settings import Settings
from pytest_cdp.launcher.find import find_browser

print(shlex.join(find_browser(Settings().updated(environment_settings() | {"headed": True}))))
