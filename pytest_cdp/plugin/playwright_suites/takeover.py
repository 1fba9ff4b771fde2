"""Standing in for the `playwright` package and its pytest plugins, installed or not."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

import pytest

from pytest_cdp.playwright import async_api, errors, shapes, sync_api
from pytest_cdp.plugin.playwright_suites import fixtures, hooks

_PLUGINS = ("pytest_playwright", "pytest_playwright_asyncio")
_PACKAGES = ("playwright", *_PLUGINS)

# Suites also import from these private modules, which have what the public ones lack.
_MODULES = {
    "playwright.async_api": async_api,
    "playwright.async_api._generated": async_api,
    "playwright.sync_api": sync_api,
    "playwright.sync_api._generated": sync_api,
    "playwright._impl._api_structures": shapes,
    "playwright._impl._api_types": errors,
    "playwright._impl._errors": errors,
}


def take_over(config: pytest.Config) -> None:
    patch = pytest.MonkeyPatch()
    config.add_cleanup(patch.undo)
    theirs = {n: each for n, each in sys.modules.items() if n.partition(".")[0] in _PACKAGES}
    for name, module in theirs.items():
        patch.delitem(sys.modules, name)
        if config.pluginmanager.is_registered(module):
            _dismiss(module, config, patch)
    _rebind(theirs, patch)

    ours = {name: _package(name) for name in (*_PACKAGES, "playwright._impl")} | _MODULES
    for plugin in _PLUGINS:
        inner = ours[f"{plugin}.pytest_playwright"] = _package(f"{plugin}.pytest_playwright")
        for each in (inner, ours[plugin]):
            vars(each)["CreateContextCallback"] = fixtures.CreateContextCallback
    for name, module in ours.items():
        patch.setitem(sys.modules, name, module)
        if (parent := name.rpartition(".")[0]) and parent not in _MODULES:
            setattr(ours[parent], name.rpartition(".")[2], module)
    patch.setattr(sys, "meta_path", [_Refuser(), *sys.meta_path])

    # Before any conftest, whose fixtures then override these. Suites look for the plugin's name.
    manager = config.pluginmanager
    manager.register(fixtures, None if manager.is_blocked("playwright") else "playwright")
    manager.register(hooks)


def _dismiss(plugin: ModuleType, config: pytest.Config, patch: pytest.MonkeyPatch) -> None:
    """pytest collects the fixtures of every plugin that was ever registered, so they go too."""
    config.pluginmanager.unregister(plugin)
    for name, member in list(vars(plugin).items()):
        if type(member) is type(fixtures.page):
            patch.delattr(plugin, name)


def _rebind(theirs: dict[str, ModuleType], patch: pytest.MonkeyPatch) -> None:
    """A plugin that was loaded before this may have imported `expect` or `Page` already."""
    replacements = {
        id(member): getattr(ours, name)
        for package, ours in _MODULES.items()
        if package in theirs and package.endswith("_api")
        for name, member in vars(theirs[package]).items()
        if name in ours.__all__
    }
    for module in list(sys.modules.values()) if replacements else ():
        for name, member in list(vars(module).items()) if type(module) is ModuleType else ():
            if id(member) in replacements:
                patch.setattr(module, name, replacements[id(member)])


def _package(name: str) -> ModuleType:
    package = ModuleType(name)
    package.__spec__, package.__path__ = ModuleSpec(name, None, is_package=True), []
    return package


class _Refuser:
    """Says why another of Playwright's modules cannot be imported."""

    def find_spec(self, name: str, *_where: object) -> None:
        if name.partition(".")[0] in _PACKAGES:
            raise ModuleNotFoundError(
                f"With --cdp-playwright there is no module {name}. Import from playwright.sync_api "
                "or playwright.async_api, or run this test without the flag.",
                name=name,
            )
