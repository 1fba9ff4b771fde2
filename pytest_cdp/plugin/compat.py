"""Every private name of another package that we use, each for want of a public one.

None is touched in a run that uses none of our fixtures or flags. If one goes away, the run says
which, and what to do about it.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_cdp.base.errors import CDPError

if TYPE_CHECKING:
    from socket import socket

    from syrupy.session import SnapshotSession


def fixture_arguments(item: pytest.Function) -> Mapping[str, Sequence[str]]:
    """For each fixture of a test, the fixtures that it asks for."""
    with _relying_on("pytest", "Function._fixtureinfo.name2fixturedefs"):
        definitions = item._fixtureinfo.name2fixturedefs
        return {name: [n for d in found for n in d.argnames] for name, found in definitions.items()}


def finalizers(item: pytest.Item) -> list[Callable[[], object]]:
    """The very list that the test's teardown will run."""
    with _relying_on("pytest", "Session._setupstate.stack"):
        return item.session._setupstate.stack.get(item, ([], None))[0]


def parameter_ids(item: pytest.Function) -> Sequence[str]:
    """One for each `parametrize`. The test's id joins them with a dash, which they may hold too."""
    with _relying_on("pytest", "CallSpec2._idlist"):
        return item.callspec._idlist


def parametrized(metafunc: pytest.Metafunc) -> set[str]:
    """The arguments that have been given values so far."""
    with _relying_on("pytest", "Metafunc._calls"):
        return {name for call in metafunc._calls for name in call.params}


def chosen_loop_scope(fixture_function: object) -> str | None:
    """What its author gave `pytest_asyncio.fixture` as `loop_scope`."""
    import pytest_asyncio

    # A function that was never decorated has no such attribute either, so ask one that was.
    async def probe() -> None: ...

    pytest_asyncio.fixture(probe, loop_scope="function")
    with _relying_on("pytest-asyncio", "_loop_scope of a fixture function"):
        _ = probe._loop_scope  # type: ignore[attr-defined]
    return getattr(fixture_function, "_loop_scope", None)


def syrupy_session(config: Any) -> SnapshotSession:
    """The `snapshot` fixture has it too, but other plugins and projects have one of that name."""
    with _relying_on("syrupy", "Config._syrupy"):
        session: SnapshotSession = config._syrupy
        return session


@contextmanager
def terminal_uncaptured(config: pytest.Config) -> Iterator[None]:
    """As pdb has it. `capsys.disabled()` gives back the output, but not the input."""
    if not (manager := config.pluginmanager.getplugin("capturemanager")):
        yield
        return
    with _relying_on("pytest", "_pytest.capture.CaptureManager.suspend"):
        suspend, resume = manager.suspend, manager.resume
    suspend(in_=True)
    try:
        yield
    finally:
        resume()


def bare_accept(listener: socket) -> Callable[[], tuple[int, object]]:
    """Gives a descriptor. `accept()` itself looks up `socket.socket`, which a test may mock."""
    with _relying_on("Python", "socket._accept"):
        accept: Callable[[], tuple[int, object]] = listener._accept  # type: ignore[attr-defined]
        return accept


def root_and_ini_file(config: pytest.Config, paths: Sequence[str]) -> tuple[Path, Path | None]:
    """What pytest would choose if it were given these paths."""
    with _relying_on("pytest", "_pytest.config.findpaths.determine_setup"):
        from _pytest.config.findpaths import determine_setup

        given: dict[str, Any] = {
            "inifile": config.known_args_namespace.inifilename,
            "args": paths,
            "rootdir_cmd_arg": config.known_args_namespace.rootdir or None,
            "invocation_dir": config.invocation_params.dir,
        }
        wanted = inspect.signature(determine_setup).parameters
        # Later versions take more arguments, none of which bears on the answer.
        given |= dict.fromkeys(wanted.keys() - given.keys())
        root, ini_file, *_ = determine_setup(**given)
        return root, ini_file


@contextmanager
def _relying_on(package: str, name: str) -> Iterator[None]:
    try:
        yield
    except (AttributeError, ImportError):
        raise CDPError(
            f"pytest-cdp relies on {name}, which this version of {package} does not have. "
            f"Upgrade pytest-cdp, or go back to an earlier {package}."
        ) from None
