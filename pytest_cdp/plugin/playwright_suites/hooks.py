"""pytest-playwright's markers, its parameter for the browser, and soft assertions."""

import inspect
from collections.abc import Generator

import pytest

from pytest_cdp.playwright.soft import soft_scope
from pytest_cdp.plugin import compat
from pytest_cdp.plugin.playwright_suites import flags

_WITH_A_BROWSER = frozenset({"page", "context", "new_context", "browser", "browser_type"})


@pytest.hookimpl(trylast=True)
def pytest_configure(config: pytest.Config) -> None:
    for marker in (
        "skip_browser(name): skip the test in this browser",
        "only_browser(name): skip the test in every other browser",
        "browser_context_args(**options): more options for the test's context",
    ):
        config.addinivalue_line("markers", marker)
    flags.apply(config)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    names = metafunc.fixturenames
    if "_cdp_is_async" in names and inspect.iscoroutinefunction(inspect.unwrap(metafunc.function)):
        hidden = [pytest.HIDDEN_PARAM]
        metafunc.parametrize("_cdp_is_async", [True], indirect=True, scope="session", ids=hidden)
    if "browser_name" not in names and not _WITH_A_BROWSER.isdisjoint(names):
        names.append("browser_name")
    # A suite with fixtures of its own may have given the browsers itself.
    if "browser_name" in names and "browser_name" not in compat.parametrized(metafunc):
        browsers = flags.browsers(metafunc.config)
        metafunc.parametrize("browser_name", browsers, indirect=True, scope="session")


def pytest_runtest_setup(item: pytest.Item) -> None:
    callspec = getattr(item, "callspec", None)
    name = callspec.params.get("browser_name") if callspec else None
    only, skip = item.get_closest_marker("only_browser"), item.get_closest_marker("skip_browser")
    if name and ((only and only.args[0] != name) or (skip and skip.args[0] == name)):
        pytest.skip(f"skipped for this browser: {name}")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_call() -> Generator[None, None, None]:
    __tracebackhide__ = True
    with soft_scope() as failures:
        try:
            yield
        except (Exception, pytest.fail.Exception) as error:
            if not failures:
                raise
            raise BaseExceptionGroup(
                "The test and soft assertions failed", [error, *failures]
            ) from None
    if len(failures) > 1:
        raise BaseExceptionGroup("Soft assertions failed", failures)
    if failures:
        raise failures[0]


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Suites read `item.rep_call` in their fixtures, since pytest-playwright leaves it there."""
    report = yield
    if report.when == "setup":
        for stale in ("rep_call", "rep_teardown"):
            vars(item).pop(stale, None)
    setattr(item, f"rep_{report.when}", report)
    return report
