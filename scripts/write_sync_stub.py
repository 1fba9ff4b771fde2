"""Writes pytest_cdp/sync/__init__.pyi from the async classes. With --check, only compares."""

import ast
import inspect
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator

from generated import ROOT, Function, members, own_bases, write_or_check

import pytest_cdp
from pytest_cdp.sync.facade import PLAIN_CLASSES

STUB = ROOT / "pytest_cdp" / "sync" / "__init__.pyi"
WRAPPED = {cls.__name__ for cls in PLAIN_CLASSES}

HEAD = """\
# Written by scripts/write_sync_stub.py. Change the async classes, and run `make generate`.
{imports}
from collections.abc import Collection
from contextlib import AbstractContextManager
from typing import Any, Generic, TypeVar
from pytest_cdp.sync.expect import expect as expect

T = TypeVar("T")

def launch(**settings: Any) -> AbstractContextManager[Browser]: ...
def connect(
    url: str, *, existing_tabs: bool | Collection[str] = False, **settings: Any
) -> AbstractContextManager[Browser]: ...
"""


def declarations(cls: type) -> Iterator[str]:
    for _, node, docstring in (each for base in reversed(own_bases(cls)) for each in members(base)):
        if isinstance(node, Function):
            node.body = node.body[:1] if docstring else [ast.Expr(ast.Constant(...))]
        code = ast.unparse(node).replace("async def", "def").replace("AbstractAsync", "Abstract")
        yield re.sub(r"Awaitable\[(\w+)\]", r"\1", code)


def imports(body: str) -> Iterator[str]:
    """The names that both APIs share, and for the others the import that the async side has."""
    shared = set(pytest_cdp.__all__) - WRAPPED - {"connect", "expect", "launch"}
    yield from (f"from pytest_cdp import {name} as {name}" for name in sorted(shared))
    wanted = set(re.findall(r"\w+", body)) - WRAPPED - shared - {"T"}
    for name in sorted({base.__module__ for cls in PLAIN_CLASSES for base in own_bases(cls)}):
        module = sys.modules[name]
        homes = dict.fromkeys(vars(module), name)
        for node in ast.parse(inspect.getsource(module)).body:
            if isinstance(node, ast.ImportFrom):
                homes |= {alias.name: str(node.module) for alias in node.names}
        for found in sorted(wanted & homes.keys()):
            wanted.remove(found)
            yield f"from {homes[found]} import {found}"


def stub() -> str:
    body = ""
    for cls in PLAIN_CLASSES:
        generic = "(Generic[T])" if getattr(cls, "__parameters__", ()) else ""
        body += f"\nclass {cls.__name__}{generic}:\n"
        body += textwrap.indent("\n".join(declarations(cls)), "    ") + "\n"
    text = HEAD.format(imports="\n".join(imports(body))) + body
    for command in (["check", "--fix-only", "--select", "I,F401,F811,UP037"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "-q", "--stdin-filename", str(STUB), "-"]
        text = subprocess.run(ruff, input=text, capture_output=True, text=True, check=True).stdout
    return text


write_or_check(STUB, stub())
