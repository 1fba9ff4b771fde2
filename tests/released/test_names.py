"""Programs that were written against a release keep working. names.txt lists what they may use."""

import functools
import importlib
import re
from pathlib import Path

from support.signatures import parameters

import pytest_cdp

RELEASED = Path(__file__).with_name("names.txt").read_text().splitlines()


def test_every_released_name_is_there_and_takes_the_same_arguments():
    problems = []
    for line in RELEASED:
        module, name, given = re.fullmatch(r"(\S+):([\w.]+)(?:\((.*)\))?", line).groups()
        try:
            found = functools.reduce(getattr, name.split("."), importlib.import_module(module))
        except (ImportError, AttributeError) as error:
            problems.append(f"{line}: {error}")
            continue
        if given is not None and not still_takes(parameters(found), given.split(", ")):
            problems.append(f"{line} now takes {parameters(found)}")
    assert problems == []


def still_takes(now, before):
    """Parameters may be added, if they are optional and move no positional one."""
    before = list(filter(None, before))
    positional = [each for each in before if not each.startswith("*")]
    optional = all("=" in each or each.startswith("**") for each in set(now) - set(before))
    return now[: len(positional)] == positional and set(before) <= set(now) and optional


def test_a_changed_signature_is_noticed():
    assert still_takes(["url", "*timeout=None", "*more=1"], ["url", "*timeout=None"])
    assert not still_takes(["url", "*timeout=5"], ["url", "*timeout=None"])
    assert not still_takes(["how=1", "url"], ["url"])
    assert not still_takes(["url", "*needed"], ["url"])


def test_all_that_the_package_lists_can_be_imported():
    assert [name for name in pytest_cdp.__all__ if not hasattr(pytest_cdp, name)] == []


def test_the_documented_attributes_are_on_live_objects(cdp_browser_sync, cdp_page_sync, web):
    page = cdp_page_sync
    web.pages["/"] = "<a href=/ download>Save</a>"
    response = page.goto(web.url())
    page.evaluate("alert()")
    with page.expect_download() as download:
        page.get_by_role("link").click()
    documented = [
        (cdp_browser_sync, "port endpoint version pid launcher"),
        (page, "id context opener keyboard mouse window diagnostics"),
        (page.diagnostics, "console errors failed_requests dropped clear"),
        (response, "url status status_text headers request"),
        (response.request, "url method headers resource_type post_data_buffer response failure"),
        (response.request, "redirected_from started duration messages"),
        (page.dialogs[0], "type message default_value accepted"),
        (download.value, "url suggested_filename"),
    ]
    missing = [(it, n) for it, names in documented for n in names.split() if not hasattr(it, n)]
    assert missing == []
