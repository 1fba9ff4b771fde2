"""Writes the type stubs of both plain APIs from the async classes. With --check, only compares."""

import ast
import inspect
import re
import subprocess
import sys
import textwrap
from collections.abc import Collection, Iterator
from pathlib import Path
from types import ModuleType

from generated import ROOT, Function, members, own_bases, write_or_check

import pytest_cdp
from pytest_cdp.playwright import async_api
from pytest_cdp.playwright.translation import Translation
from pytest_cdp.sync.facade import PLAIN_CLASSES

HEAD = """\
# Written by scripts/write_sync_stub.py. Change the async classes, and run `make generate`.
{imports}
from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import Any, Generic, TypeAlias, TypeVar
"""

OWN = """\
from pytest_cdp.sync.expect import expect as expect

T = TypeVar("T")

def launch(**settings: Any) -> AbstractContextManager[Browser]: ...
def connect(
    url: str, *, existing_tabs: bool | Collection[str] = False, **settings: Any
) -> AbstractContextManager[Browser]: ...
"""

PLAYWRIGHTS = """\
Expecting = AbstractContextManager[EventInfo]
ChromiumBrowserContext: TypeAlias = BrowserContext

class PlaywrightContextManager(AbstractContextManager[Playwright]):
    def start(self) -> Playwright: ...
    def __exit__(self, *failure: object) -> None: ...

def sync_playwright() -> PlaywrightContextManager: ...
"""


def declarations(cls: type) -> Iterator[str]:
    found = {each.name: each for base in reversed(own_bases(cls)) for each in members(base)}
    for _, node, docstring in found.values():
        if isinstance(node, Function):
            node.body = node.body[:1] if docstring else [ast.Expr(ast.Constant(...))]
        code = ast.unparse(node).replace("async def", "def").replace("AbstractAsync", "Abstract")
        yield re.sub(r"Awaitable\[(\w+)\]", r"\1", code)


def imports(api: ModuleType, classes: Collection[type], own: set[str], body: str) -> Iterator[str]:
    """The names that the async API shares, and for the others the import that it has itself."""
    shared = set(api.__all__) - own
    yield from (f"from {api.__name__} import {name} as {name}" for name in sorted(shared))
    wanted = set(re.findall(r"\w+", body)) - own - shared
    for name in sorted({base.__module__ for cls in classes for base in own_bases(cls)}):
        module = sys.modules[name]
        homes = dict.fromkeys(vars(module), name)
        for node in ast.parse(inspect.getsource(module)).body:
            if isinstance(node, ast.ImportFrom):
                homes |= {alias.name: str(node.module) for alias in node.names if not alias.asname}
        for found in sorted(wanted & homes.keys()):
            wanted.remove(found)
            yield f"from {homes[found]} import {found}"


def write(path: Path, api: ModuleType, classes: Collection[type], start: str, own: str) -> None:
    """`start` is the part that is not generated, and `own` lists the names that it replaces."""
    body = ""
    for cls in classes:
        generic = "(Generic[T])" if getattr(cls, "__parameters__", ()) else ""
        body += f"\nclass {cls.__name__}{generic}:\n"
        body += textwrap.indent("\n".join(declarations(cls)), "    ") + "\n"
    names = {*own.split(), *(cls.__name__ for cls in classes)}
    text = HEAD.format(imports="\n".join(imports(api, classes, names, body))) + start + body
    for command in (["check", "--fix-only", "--select", "I,F401,F811,UP037"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "-q", "--stdin-filename", str(path), "-"]
        text = subprocess.run(ruff, input=text, capture_output=True, text=True, check=True).stdout
    write_or_check(path, text)


PACKAGE = ROOT / "pytest_cdp"
write(PACKAGE / "sync/__init__.pyi", pytest_cdp, PLAIN_CLASSES, OWN, "T connect expect launch")
write(
    PACKAGE / "playwright/sync_api.pyi",
    async_api,
    [cls for cls in Translation.subclasses if cls.__name__ in async_api.__all__],
    PLAYWRIGHTS,
    "ChromiumBrowserContext Expecting async_playwright",
)
