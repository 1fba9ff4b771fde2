"""A driver that is written in Python: in a package that registers it, or in a file."""

import inspect
import sys
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cached_property
from importlib.metadata import EntryPoint
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from pytest_cdp.base.errors import LaunchError
from pytest_cdp.base.files import composed
from pytest_cdp.base.settings import Settings
from pytest_cdp.base.text import printable, shorten
from pytest_cdp.harness.driver import Driver, ProtocolError
from pytest_cdp.harness.drivers.tool import Stage, Tool
from pytest_cdp.harness.results.summary import ToolFacts

Opener = Callable[[Stage], AbstractAsyncContextManager[object]]

_OPENER = "open_driver"


class PythonTool(Tool):
    """Its source gives a function from a Stage to an async context manager for the driver."""

    def __init__(self, source: EntryPoint | Path) -> None:
        if isinstance(source, Path):
            name, version = composed(source.stem), ""
        else:
            name, version = source.name, source.dist.version if source.dist else ""
        super().__init__(ToolFacts(name, name, version))
        self._source = source

    def verify_installed(self) -> None:
        _ = self._opener

    @asynccontextmanager
    async def open(
        self, settings: Settings, worker: int, needs: Collection[str]
    ) -> AsyncIterator[Driver]:
        opener = self._opener
        if inspect.isasyncgenfunction(opener) or inspect.iscoroutinefunction(opener):
            raise ProtocolError(
                f"{self.facts.profile}'s {opener.__name__} must yield its driver, and have "
                "@contextlib.asynccontextmanager above it."
            )
        async with self._stage(settings, worker) as stage, opener(stage) as driver:
            if not isinstance(driver, Driver):
                raise ProtocolError(f"{self.facts.profile} gave {driver!r}, which is no Driver.")
            driver.name = self.facts.profile
            self.facts.version = printable(shorten(str(driver.version), 40)) or self.facts.version
            yield driver

    @cached_property
    def _opener(self) -> Opener:
        source = self._source
        return _from_file(source) if isinstance(source, Path) else _from_package(source)


def _from_package(entry: EntryPoint) -> Opener:
    try:
        opener: Opener = entry.load()
    except (ImportError, AttributeError) as error:
        raise LaunchError(
            f"The driver {entry.name} ({entry.value}) cannot be loaded: {error}. "
            "Install its package again, with what that needs."
        ) from None
    return opener


def _from_file(path: Path) -> Opener:
    spec = spec_from_file_location(f"_cdp_driver_{path.stem}", path)
    assert spec and spec.loader, "Its name ends in .py."
    module = sys.modules[spec.name] = module_from_spec(spec)
    # As for a script, the modules beside it can be imported.
    sys.path.append(str(path.parent))
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise LaunchError(f"The driver {path} cannot be loaded: {error!r}") from None
    if not callable(opener := getattr(module, _OPENER, None)):
        raise LaunchError(
            f"{path} has no function {_OPENER}(stage). `pytest-cdp docs own-checks` shows one."
        )
    return opener  # type: ignore[no-any-return]
