"""What the scripts that write the stub and the reference share: public members, from the source."""

import ast
import copy
import inspect
import itertools
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent

Function = ast.FunctionDef | ast.AsyncFunctionDef


class Member(NamedTuple):
    name: str
    node: Function | ast.AnnAssign
    docstring: str | None


def own_bases(cls: type) -> list[type]:
    return [base for base in cls.__mro__ if base.__module__.startswith("pytest_cdp")]


def definition(subject: object) -> ast.ClassDef | Function:
    module = ast.parse(inspect.getsource(sys.modules[subject.__module__]))
    # The last, since overloads come before their function.
    *_, node = (each for each in module.body if getattr(each, "name", "") == subject.__name__)
    return node


def members(cls: type) -> list[Member]:
    """The public methods, properties and annotated attributes that one class defines itself."""
    found = []
    for node, following in itertools.pairwise([*definition(cls).body, None]):
        if isinstance(node, Function):
            found.append(Member(node.name, node, ast.get_docstring(node)))
        elif isinstance(node, ast.Assign) and ast.unparse(node.value).startswith("negated("):
            name = node.targets[0].id
            opposite = copy.deepcopy(
                next(each.node for each in found if f"not_{each.name}" == name)
            )
            text = getattr(cls, name).__doc__
            opposite.name, opposite.body = name, [ast.Expr(ast.Constant(text))]
            found.append(Member(name, opposite, text))
        elif isinstance(node, ast.AnnAssign):
            # An attribute's docstring is the text that follows it.
            text = following.value.value if isinstance(following, ast.Expr) else None
            found.append(Member(node.target.id, node, text and inspect.cleandoc(text)))
    return [member for member in found if not member.name.startswith("_")]


def write_or_check(path: Path, text: str) -> None:
    """With --check, only compare."""
    if "--check" not in sys.argv:
        path.write_text(text)
    elif not path.exists() or path.read_text() != text:
        sys.exit(f"{path.relative_to(ROOT)} is out of date. Run `make generate`.")
