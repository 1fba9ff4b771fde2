"""Writes pytest_cdp/sync/__init__.pyi from the async classes. With --check, only compares."""

import ast
import inspect
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from pytest_cdp.sync.facade import PLAIN_CLASSES

STUB = Path(__file__).parent.parent / "pytest_cdp" / "sync" / "__init__.pyi"

HEAD = """\
# Written by scripts/write_sync_stub.py. Change the async classes, and run `make stub`.
{imports}
from contextlib import AbstractContextManager
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
RouteHandler: TypeAlias = Callable[[Route], object]

def launch(**settings: Any) -> AbstractContextManager[Browser]: ...
def connect(
    url: str, *, existing_tabs: bool = False, **settings: Any
) -> AbstractContextManager[Browser]: ...
"""


def definition(cls: type) -> ast.ClassDef:
    (node,) = ast.parse(inspect.getsource(cls)).body
    assert isinstance(node, ast.ClassDef)
    return node


def own_bases(cls: type) -> list[type]:
    return [base for base in reversed(cls.__mro__) if base.__module__.startswith("pytest_cdp")]


def without_waiting(code: str) -> str:
    code = code.replace("async def", "def").replace("AbstractAsync", "Abstract")
    return re.sub(r"Awaitable\[(\w+)\]", r"\1", code)


def members(cls: type) -> Iterator[str]:
    """Methods, and the attributes that __init__ annotates."""
    for node in (node for base in own_bases(cls) for node in definition(base).body):
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            continue
        if node.name == "__init__":
            yield from attributes(cls, node)
        elif not node.name.startswith("_"):
            node.body = node.body[:1] if ast.get_docstring(node) else [ast.Expr(ast.Constant(...))]
            yield without_waiting(ast.unparse(node))


def attributes(cls: type, init: ast.AST) -> Iterator[str]:
    for node in ast.walk(init):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Attribute) and not target.attr.startswith("_"):
                if isinstance(node, ast.Assign):
                    sys.exit(f"{cls.__name__}.{target.attr} is public, so it needs an annotation.")
                yield f"{target.attr}: {ast.unparse(node.annotation)}"


def imports(body: str) -> Iterator[str]:
    """For each name that the stub uses, the import that the async side has it by."""
    own = {cls.__name__ for cls in PLAIN_CLASSES} | {"RouteHandler", "T"}
    wanted = set(re.findall(r"\w+", body)) - own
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
        body += textwrap.indent("\n".join(members(cls)), "    ") + "\n"
    text = HEAD.format(imports="\n".join(imports(body + "Generic"))) + body
    for command in (["check", "--fix-only", "--select", "I,F401,F811,UP037"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "-q", "--stdin-filename", str(STUB), "-"]
        text = subprocess.run(ruff, input=text, capture_output=True, text=True, check=True).stdout
    return text


if "--check" not in sys.argv:
    STUB.write_text(stub())
elif STUB.read_text() != stub():
    sys.exit(f"{STUB.name} is out of date. Run `make stub`.")
