"""A pytest plugin that gives Playwright the browser that we use, kept to this machine."""

import os

from playwright import async_api, sync_api
from support.machine import LOOPBACK_ONLY


def with_our_browser(launch):
    def launching(self, **options):
        options["executable_path"] = os.environ["PYTEST_CDP_CHROMIUM"]
        options["args"] = [*(options.get("args") or ()), LOOPBACK_ONLY]
        return launch(self, **options)

    return launching


for api in (async_api, sync_api):
    api.BrowserType.launch = with_our_browser(api.BrowserType.launch)
