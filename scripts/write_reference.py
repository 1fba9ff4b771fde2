"""Writes docs/reference.md from the docstrings. With --check, only compares.

It fails if a public class, function or member has no docstring.
"""

import ast
import inspect
import sys
from collections.abc import Iterator

from generated import ROOT, Function, definition, members, own_bases, write_or_check

import pytest_cdp
from pytest_cdp.api.finders import Finders
from pytest_cdp.harness import driver, judging
from pytest_cdp.harness.site.record import Record
from pytest_cdp.harness.views import ToolViews
from pytest_cdp.sync.discovery import reachable
from pytest_cdp.sync.facade import ROOTS

HEAD = """\
<!-- Written by scripts/write_reference.py. Change the docstrings, and run `make generate`. -->
# API reference

Every name here is importable from `pytest_cdp`, unless its entry names another module. The same
names are in `pytest_cdp.sync`, where nothing is `async`. [Using the API](api.md) explains timeouts,
URL matches, script values and limits.

| Type | Stands for |
|---|---|
| `TextMatch` | A string, or a compiled regular expression |
| `Texts` | A `TextMatch`, or a list of them |
| `UrlMatch` | A glob, a compiled regular expression, or a function of the URL |
| `Ref` | A `Node`, or its ref as a string or a number |
| `Handler[X]`, `Predicate[X]` | A function that is given an `X` |
| `Position` | A dict of `x` and `y` |
| `Mask` | `"date"`, `"time"`, `"ago"`, `"uuid"` or a regular expression |
| `OutlineSnapshot` | The `ax_snapshot` fixture |
| `Cookie`, `JSON`, `Record` | A dict with string keys |
| `StrPath` | A path, as a string or a `Path` |
"""

# Users get these from other objects and never name them, so they are not in a public module.
UNNAMED = {Finders, Record, *reachable(ROOTS)}
# A type for what `ax_snapshot` already describes.
LEFT_OUT = {"OutlineSnapshot"}

undocumented: list[str] = []


def signature(owner: str, node: Function | ast.AnnAssign) -> str:
    if isinstance(node, ast.AnnAssign):
        return f"{owner}{node.target.id}: {written(node.annotation)}"
    if any(ast.unparse(each) == "property" for each in node.decorator_list):
        return f"{owner}{node.name}: {written(node.returns)}"
    node.args.args = [each for each in node.args.args if each.arg not in ("self", "cls")]
    for each in ast.walk(node.args):
        if isinstance(each, ast.arg) and each.annotation:
            each.annotation = ast.Name(written(each.annotation))
    waits = "async " * isinstance(node, ast.AsyncFunctionDef)
    parameters = ast.unparse(node.args).replace("DEFAULT_BUDGET", "20000")
    return f"{waits}{owner}{node.name}({parameters}) -> {written(node.returns)}"


def written(annotation: ast.expr) -> str:
    return ast.unparse(annotation).replace("'", "").replace("AbstractAsync", "Async")


def text_of(name: str, docstring: str | None) -> str:
    if not docstring:
        undocumented.append(name)
    return " ".join((docstring or "").split())


def section(subject: object) -> Iterator[str]:
    name, node = subject.__name__, definition(subject)
    yield f"\n### {name}\n"
    if isinstance(node, Function):
        yield f"`{signature('', node)}`\n"
    yield text_of(name, ast.get_docstring(node))
    if name not in pytest_cdp.__all__ and subject not in UNNAMED:
        yield f"Import it from `{subject.__module__}`."
    if not inspect.isclass(subject):
        return
    if issubclass(subject, BaseException):
        yield f"Derives from {' and '.join(f'`{base.__name__}`' for base in subject.__bases__)}."
    if Finders in subject.__bases__:
        yield "It also has the methods of [Finders](#finders)."
    bases = [base for base in own_bases(subject) if base is subject or base is not Finders]
    for number, member in enumerate(each for base in bases for each in members(base)):
        text = text_of(f"{name}.{member.name}", member.docstring)
        yield "\n" * (number == 0) + f"- `{signature(f'{name}.', member.node)}`\\\n  {text}"


def defined_in(module: object) -> set[object]:
    own = (each for each in vars(module).values() if inspect.getmodule(each) is module)
    return {each for each in own if callable(each) and not each.__name__.startswith("_")}


def reference() -> str:
    exported = {getattr(pytest_cdp, name) for name in pytest_cdp.__all__} - {pytest_cdp.selectors}
    checking = defined_in(driver) | defined_in(judging) | {pytest_cdp.Site, Record, ToolViews}
    rest = {each for each in (exported | UNNAMED) - checking if each.__name__ not in LEFT_OUT}
    classes = set(filter(inspect.isclass, rest))
    errors = {each for each in classes if issubclass(each, BaseException)}
    chapters = {
        "Functions": rest - classes,
        "Classes": classes - errors,
        "Errors": errors,
        "For checks and drivers": checking,
    }
    contents, lines = [], []
    for title, subjects in chapters.items():
        ordered = sorted(subjects, key=lambda each: each.__name__)
        links = (f"[{each.__name__}](#{each.__name__.lower()})" for each in ordered)
        contents.append(f"- **{title}:** {', '.join(links)}")
        lines += [f"\n## {title}", *(line for each in ordered for line in section(each))]
    return "\n".join([HEAD, *contents, *lines]) + "\n"


page = reference()
if undocumented:
    sys.exit(f"These are public, so they need a docstring: {', '.join(undocumented)}.")
write_or_check(ROOT / "docs" / "reference.md", page)
