"""The plugin's entry point. pytest loads it in every run, so it imports little."""

from collections.abc import Generator
from pathlib import Path

import pytest

from pytest_cdp import fixtures
from pytest_cdp.plugin import (
    failures,
    ineffective,
    look_ahead,
    loops,
    options,
    runner,
    shared_browsers,
    spaced_flags,
    user_fixtures,
)
from pytest_cdp.plugin.checks import hooks as checks
from pytest_cdp.snapshots import files


def pytest_addoption(parser: pytest.Parser, pluginmanager: pytest.PytestPluginManager) -> None:
    # Not through `pytest_plugins`, for each name in which pytest reads every installed package.
    for module in (
        spaced_flags,
        loops,
        user_fixtures,
        look_ahead,
        runner,
        failures,
        shared_browsers,
        ineffective,
        checks,
        fixtures,
    ):
        pluginmanager.register(module)
    options.add_options(parser)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser
) -> Generator[None, None, None]:
    if not options.is_playwright_run(early_config):
        return (yield)
    from pytest_cdp.plugin.playwright_suites import flags, takeover

    takeover.take_over(early_config)
    yield
    flags.add_missing(parser)


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """pytest would run a snapshot as a doctest, and a downloaded test_x.py as a test."""
    if collection_path.name.endswith(files.SUFFIXES) or options.is_test_folder(
        collection_path, config
    ):
        return True
    return None


def pytest_configure(config: pytest.Config) -> None:
    from pytest_cdp.plugin.announce import Announcer
    from pytest_cdp.plugin.snapshots.run import SnapshotRun

    config.addinivalue_line("markers", "cdp(**settings): pytest-cdp settings for this test")
    config.addinivalue_line("markers", "cdp_needs(*operations): what a check asks of cdp_driver")
    config.addinivalue_line("markers", "cdp_live: with --cdp-live, cdp_site is the public sites")
    options.read_options(config)
    config.pluginmanager.register(Announcer(config))
    config.pluginmanager.register(SnapshotRun(config))
    if options.run_settings(config).server:
        from pytest_cdp.plugin.server.hooks import ServerRun

        config.pluginmanager.register(ServerRun(config))
    if options.is_worker(config):
        from pytest_cdp.plugin.xdist.sending import Sender

        config.pluginmanager.register(Sender(config))
        # pytest-base-url reads its ini key in the main process only.
        if config.pluginmanager.hasplugin("base_url") and not config.option.base_url:
            config.option.base_url = config.getini("base_url") or None


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(config: pytest.Config) -> None:
    from pytest_cdp.plugin.xdist.receiving import Receiver

    config.pluginmanager.register(Receiver(config))
